// The revisions of a record that only Waypost sees: those that are not committed.
import path from "node:path";
import { type Content, contentOf } from "../discovery/scan.ts";
import { RevisionFeed } from "../history/revision-feed.ts";
import { type StepInput, type Trace, Tracer } from "../history/trace.ts";
import { decode } from "../records/decode.ts";
import type { SeenRevision } from "../store/history-store.ts";
import { stateWhenWritten } from "../world/git/first-seen.ts";
import type { RepoView } from "../world/git/repo-view.ts";
import { type RunFile, readAs } from "./readings.ts";
import type { RunSource } from "./run-source.ts";
import type { Services } from "./services.ts";
import type { Survey } from "./survey.ts";
import { keptTrace, shownOf } from "./tracing.ts";

export interface Setting {
  source: RunSource;
  survey: Survey;
  /** The repository that the run is judged against. */
  view: RepoView | null;
  services: Services;
}

export const seenRevisionNumber = (id: string): number | null => (/^s\d+$/.test(id) ? Number(id.slice(1)) : null);

/** What was seen of a tracked file on another branch is not this file's past. */
function revisionsOf(file: string, tracked: boolean, { source, view, services }: Setting): SeenRevision[] {
  const all = services.seen.revisions(file);
  return source.place === "deleted"
    ? all
    : all.filter((revision) => revision.branch === (view?.branch ?? null) || (!tracked && !revision.tracked));
}

async function see(
  file: string,
  { reading }: RunFile,
  content: Content,
  tracked: boolean,
  { source, survey, view, services }: Setting,
) {
  const { blob, modifiedAt, readAt, bytes } = content;
  services.seen.see({
    file,
    root: source.root,
    path: reading.path,
    runId: source.id,
    repository: survey.site.checkout?.commonDir ?? null,
    blob,
    tracked,
    branch: view?.branch ?? null,
    text: decode(bytes).text ?? "",
    modifiedAt: new Date(Math.min(modifiedAt, readAt)).toISOString(),
    readAt,
    state: view && (await stateWhenWritten(view, modifiedAt)),
  });
}

const stepFrom = ({ id, blob, modifiedAt }: SeenRevision, file: string): StepInput => ({
  id: `s${id}`,
  path: file,
  at: modifiedAt,
  commit: null,
  blob,
  parents: [],
  follows: true,
});

/** Saves the file as it is now if that is news, and traces all that has been seen of it. */
export async function seenTrace(
  runFile: RunFile,
  tracked: boolean,
  committed: boolean,
  setting: Setting,
): Promise<{ trace: Trace; revisions: SeenRevision[] } | null> {
  const { source, survey, services } = setting;
  const { reading, blob } = runFile;
  const file = path.join(source.root, reading.path);
  let revisions = revisionsOf(file, tracked, setting);
  const last = revisions.at(-1);
  // Once a file has been seen uncommitted its committed states are saved too, or the trace would have gaps.
  if (source.place !== "deleted" && last?.blob !== blob && (!committed || last)) {
    const content = runFile.content ?? contentOf(file, services.home);
    if (content.blob === blob) await see(file, runFile, content, tracked, setting);
    revisions = revisionsOf(file, tracked, setting);
  } else if (last && tracked && !last.tracked) services.seen.update(file, { tracked });
  if (!revisions.length) return null;

  const steps = new Map(revisions.map((revision) => [revision.id, stepFrom(revision, reading.path)]));
  const signature = JSON.stringify([reading.path, survey.selection.rules.headings]);
  const kept = keptTrace(
    services.index,
    `seen:${file}`,
    signature,
    [...steps.values()].map(({ id }) => id),
  );
  const [first, ...more] = revisions.slice(kept.steps.length);
  if (!first) return { trace: kept, revisions };
  const tracer = new Tracer(kept);
  if (!more.length && first.blob === blob) tracer.add(stepFrom(first, reading.path), shownOf(reading));
  else {
    const feed = new RevisionFeed(tracer, (step, bytes) =>
      shownOf(step.blob === blob ? reading : readAs(step.path, bytes.toString(), survey)),
    );
    services.seen.eachText(file, first.id, more.at(-1)?.id ?? first.id, (id, text) => {
      const step = steps.get(id);
      if (step) feed.push(step, Buffer.from(text));
    });
    feed.flush();
  }
  const { trace } = tracer;
  services.index.set(`seen:${file}`, signature, trace);
  return { trace, revisions };
}
