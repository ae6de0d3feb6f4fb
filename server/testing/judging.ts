// The core run in this process on a sandbox, for tests that need no command line.
import type { Entry } from "../../shared/entry.ts";
import type { JudgedRun } from "../../shared/run.ts";
import { type Options, Waypost } from "../core/waypost.ts";
import type { Folder } from "./folder.ts";

export async function judgedRuns(folder: Folder, options: Partial<Options> = {}): Promise<JudgedRun[]> {
  const waypost = await Waypost.open({ paths: [folder.dir], home: folder.box.home, ...options });
  try {
    const failure = waypost.problems.find(({ message }) => message.startsWith("Could not be"));
    if (failure) throw new Error(`${failure.path}: ${failure.message}`);
    return await Promise.all(waypost.list().runs.map(({ id }) => waypost.judged(id)));
  } finally {
    await waypost.close();
  }
}

export async function judgedRun(folder: Folder, options?: Partial<Options>): Promise<JudgedRun> {
  const [run, ...others] = await judgedRuns(folder, options);
  if (!run || others.length) throw new Error(`Expected one run, found ${run ? others.length + 1 : 0}`);
  return run;
}

/** The newest entry that holds these words. */
export async function entryWith(folder: Folder, words: string, options?: Partial<Options>): Promise<Entry> {
  const entries = (await judgedRuns(folder, options)).flatMap((run) => run.entries);
  const entry = entries.findLast(({ title, text }) => `${title}\n${text}`.includes(words));
  if (!entry) throw new Error(`No entry holds "${words}" among: ${entries.map(({ title }) => title).join("; ")}`);
  return entry;
}

/** Its status and its reason codes, as "stale content-changed". */
export async function statusOf(folder: Folder, words: string, options?: Partial<Options>): Promise<string> {
  const { freshness } = await entryWith(folder, words, options);
  return [freshness?.status, ...(freshness?.reasons.map(({ code }) => code) ?? [])].join(" ");
}

/** A handoff in the plainest convention. */
export const handoff = (done: string, more = "", header = ""): string =>
  `# Handoff\n${header}\n## Goal\nSync field notes without duplicates\n\n## Done\n${done}\n\n## Next steps\n- Profile the upload\n\n${more}`;
