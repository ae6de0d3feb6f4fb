// What the page would ask a server, answered in advance. The keys are the paths that web/data/queries.ts asks for.
import type { Health } from "../../shared/api.ts";
import type { Entry } from "../../shared/entry.ts";
import type { RunDetail } from "../../shared/run.ts";
import { briefOf } from "../brief/brief.ts";
import { deadEndGroups } from "../core/dead-ends.ts";
import { entryDiff } from "../core/entry-diff.ts";
import { detailOf, openDocket } from "../core/inspect.ts";
import { pastRevision, sourceOf } from "../core/past.ts";
import type { Waypost } from "../core/waypost.ts";
import { Refusal } from "../model/errors.ts";
import { VERSION } from "../model/product.ts";

const BRIEF_BUDGETS = [500, 1000, 2000, 4000, 8000];
const MOST_REVISIONS = 20;

/** Bytes of sources, diffs and revisions: enough for most runs, and small enough to attach. */
const LIMITS = { each: 2_000_000, all: 12_000_000 };

/** A path, and how to work out its answer. */
type Question = [path: string, answer: () => Promise<unknown>];

const encode = encodeURIComponent;
const under = ({ run }: RunDetail, rest: string): string => `runs/${encode(run.id)}/${rest}`;

function sources(waypost: Waypost, detail: RunDetail): Question[] {
  const asked = detail.entries.map(({ source: { path }, lastIn }): Question => {
    const query = `source?path=${encode(path)}${lastIn ? `&revision=${encode(lastIn)}` : ""}`;
    return [under(detail, query), () => sourceOf(waypost, detail.run.id, path, lastIn)];
  });
  return [...new Map(asked)];
}

const hasDiff = ({ freshness }: Entry): boolean =>
  freshness?.reasons.some(({ code }) => code === "content-changed" || code === "path-renamed") ?? false;

function diffs(waypost: Waypost, detail: RunDetail): Question[] {
  let docket: ReturnType<typeof openDocket> | undefined;
  const diffOf = async (id: string) => {
    docket ??= openDocket(waypost, detail.run.id);
    return entryDiff(await docket, id);
  };
  return detail.entries
    .filter((entry) => entry.state === "active" && hasDiff(entry))
    .reverse()
    .map(({ id }) => [under(detail, `entries/${encode(id)}/diff`), () => diffOf(id)]);
}

/** The newest few, and any that dropped an entry. */
function revisions(waypost: Waypost, detail: RunDetail): Question[] {
  const dropping = new Set(detail.entries.map(({ lostIn }) => lostIn?.id));
  return detail.standing.revisions
    .toReversed()
    .filter(({ id }, age) => age < MOST_REVISIONS || dropping.has(id))
    .map(({ id }) => [under(detail, `revisions/${encode(id)}`), () => pastRevision(waypost, detail.run.id, id)]);
}

/** Every entry and brief, and as much of the evidence as the limits allow. `leftOut` counts the rest. */
export async function answersOf(waypost: Waypost, limits = LIMITS) {
  const list = waypost.list();
  const folders = waypost.targets.map(({ path }) => path);
  const health: Health = { ready: true, progress: waypost.progress, folders, pollSeconds: 0, version: VERSION };
  const answers: Record<string, unknown> = { health, runs: list, "dead-ends": { groups: deadEndGroups(waypost) } };

  const details: RunDetail[] = [];
  for (const { id } of list.runs) {
    const detail = await detailOf(waypost, id);
    details.push(detail);
    answers[under(detail, "detail")] = detail;
    answers[under(detail, "brief")] = briefOf(detail, {});
    for (const budget of BRIEF_BUDGETS) answers[under(detail, `brief?budget=${budget}`)] = briefOf(detail, { budget });
  }

  let room = limits.all;
  let leftOut = 0;
  const evidence = [sources, diffs, revisions].flatMap((ask) => details.flatMap((detail) => ask(waypost, detail)));
  for (const [path, work] of evidence) {
    const answer = room > 0 ? await work().catch(unlessGone) : null;
    const bytes = answer === null ? Infinity : Buffer.byteLength(JSON.stringify(answer));
    if (bytes > limits.each) {
      leftOut++;
      continue;
    }
    answers[path] = answer;
    room -= bytes;
  }
  return { data: { exportedAt: new Date().toISOString(), briefBudgets: BRIEF_BUDGETS, answers }, leftOut };
}

/** An agent may rewrite its record while the export is made. */
function unlessGone(error: unknown): null {
  if (error instanceof Refusal && error.code === "not-found") return null;
  throw error;
}
