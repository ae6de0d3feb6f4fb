import { FolderSearch, Hourglass } from "lucide-react";
import { useMemo } from "react";
import { groupBy } from "../../../shared/collections.ts";
import type { Problem, Run } from "../../../shared/run.ts";
import { RUN_STATES } from "../../../shared/statuses.ts";
import { useHealth, useRuns } from "../../data/queries.ts";
import { idOf } from "../../lib/entries.ts";
import { count, number } from "../../lib/format.ts";
import { keyOf } from "../../lib/lists.ts";
import { refine, useRoute } from "../../lib/route.ts";
import { Chip, FilterBox, Select } from "../../parts/controls.tsx";
import { Empty, Loaded, NoMatches } from "../../parts/empty.tsx";
import { CommandLine, Path } from "../../parts/facts.tsx";
import { FirstFew } from "../../parts/fold.tsx";
import { useHeld } from "../../parts/held.tsx";
import { Page } from "../../parts/page.tsx";
import { Rows } from "../../parts/rows.tsx";
import { StatusMark } from "../../parts/status.tsx";
import { chooseRuns, groupRuns } from "./arrange.ts";
import { RunColumns, RunRow } from "./run-row.tsx";
import "./runs-view.css";

const GROUPS = [
  ["project", "By repository"],
  ["state", "By state"],
] as const;
const SORTS = [
  ["updated", "Latest first"],
  ["lag", "Most lag first"],
  ["title", "By title"],
] as const;

function summarize(runs: Run[]): string {
  const projects = new Set(runs.map(({ project }) => project)).size;
  const needy = runs.filter(({ attention }) => attention.score > 0).length;
  const need = needy === 0 ? "None needs" : count(needy, "needs", "need");
  return `${count(runs.length, "run")} in ${count(projects, "project")}. ${need} attention.`;
}

export function RunsView() {
  const query = useRuns();
  return (
    <Page title="Runs" summary={query.data?.runs.length ? summarize(query.data.runs) : undefined}>
      <Loaded query={query}>
        {({ runs, problems }) => (
          <>
            {problems.length > 0 && <Problems problems={problems} open={runs.length === 0} />}
            {runs.length > 0 ? <RunList runs={runs} /> : <NoRuns />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function RunList({ runs }: { runs: Run[] }) {
  const { q, state, sort, group } = useRoute();
  const ready = useHealth().data?.ready;
  const chosen = useMemo(() => chooseRuns(runs, { q, state, sort }), [runs, q, state, sort]);
  const { shown, waiting } = useHeld(chosen, idOf, [q, state, sort, group, ready]);
  const rows = useMemo(() => groupRuns(shown, group), [shown, group]);
  const byState = useMemo(() => groupBy(runs, (run) => run.state), [runs]);
  return (
    <>
      <div className="toolbar">
        <FilterBox label="Filter runs" />
        <div className="chips">
          <Chip change={{ state: undefined }} total={runs.length}>
            all
          </Chip>
          {RUN_STATES.filter((known) => byState.has(known) || known === state).map((known) => (
            <Chip key={known} change={{ state: known }} total={byState.get(known)?.length ?? 0}>
              {known}
            </Chip>
          ))}
        </div>
        <span className="line push">
          <Select
            label="Group"
            none="No groups"
            options={GROUPS}
            value={group}
            onChange={(group) => refine({ group })}
          />
          <Select
            label="Sort"
            none="Most in need first"
            options={SORTS}
            value={sort}
            onChange={(sort) => refine({ sort })}
          />
        </span>
      </div>
      {waiting}
      {rows.length > 0 ? <RunColumns /> : <NoMatches what="runs" />}
      <Rows rows={rows} keyOf={keyOf} height={57}>
        {(row) =>
          "run" in row ? (
            <RunRow run={row.run} />
          ) : (
            <h2 className="group-head">
              <bdi className="cut">{row.heading}</bdi> <span className="muted">{number(row.total)}</span>
            </h2>
          )
        }
      </Rows>
    </>
  );
}

function Problems({ problems, open }: { problems: Problem[]; open: boolean }) {
  return (
    <details className="problems" open={open}>
      <summary>
        <StatusMark status="stale">{count(problems.length, "problem")} while reading</StatusMark>
      </summary>
      <FirstFew of={problems} few={20}>
        {(shown) => (
          <ul>
            {shown.map(({ path, message }) => (
              <li key={`${path} ${message}`}>
                <Path path={path} /> <span className="muted">{message}</span>
              </li>
            ))}
          </ul>
        )}
      </FirstFew>
    </details>
  );
}

function NoRuns() {
  const health = useHealth().data;
  if (!health?.ready) return <Empty icon={Hourglass} title="Still indexing" />;
  return (
    <Empty icon={FolderSearch} title="No records found">
      <p>Waypost looked for files such as HANDOFF.md, progress.txt and LEDGER.md in:</p>
      {health.folders.map((folder) => (
        <Path key={folder} path={folder} />
      ))}
      <p>To see what it does with them, open the demo:</p>
      <CommandLine command="waypost demo" />
    </Empty>
  );
}
