// Each file's past, and the files that a lost rule may have moved to.
import path from "node:path";
import { remember, unique } from "../../shared/collections.ts";
import type { FilePast } from "../history/claims.ts";
import { emptyTrace, type Trace, Tracer } from "../history/trace.ts";
import type { ReadEntry } from "../model/reading.ts";
import type { SavedState } from "../model/snapshot.ts";
import { settleOne } from "../world/batch.ts";
import { listIfPossible, readIfPossible, signatureOf, statOf } from "../world/files.ts";
import { MOST_TEXT_BYTES } from "../world/git/history.ts";
import type { Witness } from "../world/witness.ts";
import { type RunFile, readAs } from "./readings.ts";
import { type Setting, seenRevisionNumber, seenTrace } from "./seen-past.ts";
import { isCurrent, shownOf } from "./tracing.ts";

/** The id of a revision that is the file as it lies there, and was not saved. */
const NOW = "now";

const AGENT_FILES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude/CLAUDE.md"];
const MOST_SIBLINGS = 40;

function endingNow(trace: Trace, { reading, blob }: RunFile, at: string, id = NOW): Trace {
  if (isCurrent(trace, shownOf(reading))) return trace;
  const tracer = new Tracer(trace);
  tracer.add({ id, path: reading.path, at, commit: null, blob, parents: [], follows: true }, shownOf(reading));
  return tracer.trace;
}

export async function pastOf(file: RunFile, inGit: Trace | undefined, setting: Setting): Promise<FilePast> {
  const { source, survey, services } = setting;
  const { reading } = file;
  const committed =
    inGit !== undefined && isCurrent(inGit, shownOf(reading)) && !survey.git?.status.suspects.has(reading.path);
  const seen = source.onBranch ? null : await seenTrace(file, inGit !== undefined, committed, setting);
  const last = seen?.trace.steps.at(-1);
  const at = last?.at ?? statOf(path.join(source.root, reading.path))?.mtime.toISOString() ?? new Date().toISOString();
  const states = new Map<string, SavedState | null>();
  const stateIds = new Map(seen?.revisions.map(({ id, stateId }) => [id, stateId]));
  return {
    path: reading.path,
    transient: reading.transient,
    committed: inGit ? endingNow(inGit, file, at, last?.blob === file.blob ? last.id : NOW) : null,
    seen: seen || !inGit ? endingNow(seen?.trace ?? emptyTrace(), file, at) : null,
    stateOf(stepId) {
      // A file that changed while it was being saved is judged by the state last seen, until the next look.
      const stateId = stateIds.get(seenRevisionNumber(stepId) ?? seen?.revisions.at(-1)?.id ?? 0);
      return stateId ? remember(states, stateId, () => services.seen.state(stateId)) : null;
    },
  };
}

/** The entries of the agents' standing instructions, and of the text files beside the run's own. */
export async function entriesElsewhere(
  { source, survey, view, services }: Setting,
  witness: Witness,
): Promise<ReadEntry[]> {
  const own = source.files.map((file) => file.path);
  const folders = unique(own.map((file) => path.posix.dirname(file)));
  const chosen = (listed: string[]) => {
    const siblings = listed.filter(
      (file) => /\.(?:md|txt)$/i.test(file) && !own.includes(file) && !/changelog|licen[cs]e/i.test(file),
    );
    return unique([...AGENT_FILES, ...siblings.slice(0, MOST_SIBLINGS)]);
  };
  if (source.onBranch && view) {
    return settleOne(view.history.loaders, () => {
      const now = view.now();
      const files = chosen(now.under("").filter((file) => folders.includes(path.posix.dirname(file)))).filter((file) =>
        now.get(file),
      );
      const texts = view.texts(files.map((file) => now.get(file) ?? ""));
      return files.flatMap((file, at) => readAs(file, Buffer.from(texts[at] ?? ""), survey).entries);
    });
  }
  const listed = folders.flatMap((folder) => {
    const place = path.join(source.root, folder);
    witness.restsOn(place, signatureOf(statOf(place)));
    return listIfPossible(place).map(({ name }) => path.posix.join(folder, name));
  });
  return chosen(listed).flatMap((file) => {
    const place = path.join(AGENT_FILES.includes(file) ? (view?.root ?? source.root) : source.root, file);
    witness.restsOn(place, signatureOf(statOf(place)));
    const bytes = services.observer.mayRead(place) ? readIfPossible(place, MOST_TEXT_BYTES) : null;
    return bytes ? readAs(file, bytes, survey).entries : [];
  });
}
