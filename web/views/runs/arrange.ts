import { groupBy } from "../../../shared/collections.ts";
import type { Run } from "../../../shared/run.ts";
import type { Route } from "../../lib/address.ts";
import { includesWords } from "../../lib/format.ts";
import { runText } from "../../lib/runs.ts";

export type RunsRow = { key: string; run: Run } | { key: string; heading: string; total: number };

const ORDERS: Record<NonNullable<Route["sort"]>, (a: Run, b: Run) => number> = {
  updated: (a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt),
  lag: (a, b) => (b.lag?.commits ?? -1) - (a.lag?.commits ?? -1),
  title: (a, b) => a.title.localeCompare(b.title),
};

/** Without a `sort`, runs keep the server's order: most in need first. */
export function chooseRuns(runs: readonly Run[], { q, state, sort }: Pick<Route, "q" | "state" | "sort">): Run[] {
  const chosen = runs.filter((run) => (!state || run.state === state) && (!q || includesWords(runText(run), q)));
  return sort ? chosen.sort(ORDERS[sort]) : chosen;
}

/** Groups stand in the order of their first run. */
export function groupRuns(runs: readonly Run[], by: Route["group"]): RunsRow[] {
  const row = (run: Run) => ({ key: run.id, run });
  if (!by) return runs.map(row);
  return [...groupBy(runs, (run) => run[by])].flatMap(([heading, members]) => [
    { key: `group ${heading}`, heading, total: members.length },
    ...members.map(row),
  ]);
}
