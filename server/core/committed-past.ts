// The traces of records through git, for all the records of a view at once.
import { RevisionFeed } from "../history/revision-feed.ts";
import { type StepInput, type Trace, Tracer } from "../history/trace.ts";
import { memoized } from "../model/memo.ts";
import { MAX_BYTES } from "../records/limits.ts";
import { settleOne } from "../world/batch.ts";
import { readBlobs } from "../world/git/objects.ts";
import type { RepoView } from "../world/git/repo-view.ts";
import { type FileRevision, fileRevisions } from "../world/git/revisions.ts";
import { type RunFile, readAs } from "./readings.ts";
import type { Services } from "./services.ts";
import type { Survey } from "./survey.ts";
import { keptTrace, shownOf } from "./tracing.ts";
import { masked } from "./views.ts";

/** The id holds the blob, so that a revision's text can be had from its id alone. */
export const blobOfRevision = (id: string): string | undefined => /^g([0-9a-f]{40,64})-/.exec(id)?.[1];

function stepsFrom(revisions: FileRevision[], path: string): StepInput[] {
  return revisions.map(({ commit: { parents, ...commit }, blob, befores }, index) => ({
    id: `g${blob}-${commit.hash.slice(0, 12)}`,
    path,
    at: commit.at,
    commit: { ...commit, subject: masked(commit.subject) },
    blob,
    parents,
    follows: befores.length === 1 && (befores[0] === null || befores[0] === revisions[index - 1]?.blob),
  }));
}

async function stepsByPath(
  view: RepoView,
  tip: string,
  paths: string[],
  key: string,
  { index }: Services,
): Promise<Map<string, StepInput[]>> {
  const signature = `${tip} ${view.history.shallow} ${paths.join("\0")}`;
  const steps = await memoized(index, `revisions:${key}`, signature, async () => {
    const revisions = await fileRevisions(view.root, tip, paths);
    return paths.map((path) => stepsFrom(revisions.get(path) ?? [], path));
  });
  return new Map(paths.map((path, at) => [path, steps[at] ?? []]));
}

/** `records` are all of the view's, so that git is asked the same question whichever of them have changed. */
export async function committedTraces(
  view: RepoView,
  files: RunFile[],
  records: string[],
  survey: Survey,
  services: Services,
): Promise<Map<RunFile, Trace>> {
  const { tip, root, history } = view;
  const traces = new Map<RunFile, Trace>();
  if (!tip || !files.length) return traces;
  const tree = await settleOne(history.loaders, () => history.trees.get(tip));
  const place = tip === survey.git?.status.head ? "" : `@${view.branch}`;
  const steps = await stepsByPath(
    view,
    tip,
    records.filter((path) => tree.has(path)),
    root + place,
    services,
  );
  const signature = JSON.stringify(survey.selection.rules.headings);
  const jobs = files.flatMap((file) => {
    const { path } = file.reading;
    const all = steps.get(path) ?? [];
    // After a merge that took one side whole, the last revision listed may be the other side's.
    const atTip = all.findLast(({ blob }) => blob === tree.get(path));
    const ordered = atTip && atTip !== all.at(-1) ? [...all, { ...atTip, id: `${atTip.id}+`, follows: false }] : all;
    const key = `trace:${root}/${path}${place}`;
    const kept = keptTrace(
      services.index,
      key,
      signature,
      ordered.map(({ id }) => id),
    );
    return ordered.length ? [{ file, key, kept, todo: ordered.slice(kept.steps.length) }] : [];
  });
  const isAtHand = ({ file, todo }: (typeof jobs)[number]) => todo.length === 1 && todo[0]?.blob === file.blob;
  const blobs = readBlobs(
    root,
    jobs.flatMap((job) => (isAtHand(job) ? [] : job.todo.map(({ blob }) => blob))),
    MAX_BYTES,
  );
  try {
    for (const job of jobs) {
      const { file, key, kept, todo } = job;
      traces.set(file, kept);
      if (!todo.length) continue;
      const tracer = new Tracer(kept);
      const feed = new RevisionFeed(tracer, (step, bytes) =>
        shownOf(step.blob === file.blob ? file.reading : readAs(step.path, bytes, survey)),
      );
      for (const step of todo) {
        if (isAtHand(job)) tracer.add(step, shownOf(file.reading));
        else feed.push(step, (await blobs.next()).value ?? Buffer.alloc(0));
      }
      feed.flush();
      const { trace } = tracer;
      traces.set(file, trace);
      services.index.set(key, signature, trace);
    }
  } finally {
    await blobs.return(null);
  }
  return traces;
}
