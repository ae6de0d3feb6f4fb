import type { Run } from "../../../shared/run.ts";
import { href } from "../../lib/address.ts";
import { count, number } from "../../lib/format.ts";
import { describeLag, PLACE_NAMES } from "../../lib/runs.ts";
import { Time } from "../../parts/facts.tsx";
import { Inline } from "../../parts/inline.tsx";
import { Sparkline } from "../../parts/sparkline.tsx";
import { RunState, StatusMark } from "../../parts/status.tsx";

export function RunColumns() {
  return (
    <div className="run-columns meta" aria-hidden>
      {["Run, and why it needs you", "Project", "State", "Flags", "Lag", "Activity"].map((name) => (
        <span key={name}>{name}</span>
      ))}
    </div>
  );
}

export function RunRow({ run }: { run: Run }) {
  const { counts, lag } = run;
  const why = run.attention.reasons.join(" · ") || (run.next ? `Next: ${run.next}` : "Nothing needs attention");
  return (
    <a className="row run-row" data-row="run" href={href({ view: "where", run: run.id })}>
      <span className="row-main">
        <strong className="cut">
          <Inline text={run.title} />
        </strong>
        <span className="meta cut run-why" title={why.slice(0, 500)}>
          <Inline text={why.slice(0, 240)} />
        </span>
      </span>
      <span className="meta run-cell">
        <span className="line">
          <bdi className="cut run-project">{run.project}</bdi>{" "}
          {PLACE_NAMES[run.place] && <span className="fixed">{PLACE_NAMES[run.place]}</span>}
        </span>
        <bdi className="cut">{run.branch}</bdi>
      </span>
      <RunState state={run.state} />
      <span className="run-cell told-above">
        {counts.broken > 0 && <StatusMark status="broken">{number(counts.broken)} broken</StatusMark>}
        {counts.stale > 0 && <StatusMark status="stale">{number(counts.stale)} stale</StatusMark>}
        {counts.dropped > 0 && <StatusMark status="stale">{number(counts.dropped)} dropped</StatusMark>}
      </span>
      <span className="meta run-cell told-above" title={`Since the record last changed: ${describeLag(run)}`}>
        {lag && lag.commits > 0 && <span>{count(lag.commits, "commit")}</span>}
        {lag && lag.dirtyFiles > 0 && <span>{count(lag.dirtyFiles, "dirty file")}</span>}
      </span>
      <span className="meta run-cell">
        <Sparkline activity={run.activity} />
        <Time at={run.updatedAt} />
      </span>
    </a>
  );
}
