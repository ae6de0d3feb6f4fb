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
      {["Run, and why it needs you", "State", "Activity", "Lag", "Claims", "Dropped", "Updated"].map((name) => (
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
        <span className="line run-name">
          <span className="cut">
            <Inline text={run.title} />
          </span>
          <bdi className="meta cut">
            {[run.project, run.branch, PLACE_NAMES[run.place]].filter(Boolean).join(" · ")}
          </bdi>
        </span>
        <span className="meta cut run-why" title={why.slice(0, 500)}>
          <Inline text={why.slice(0, 240)} />
        </span>
      </span>
      <RunState state={run.state} />
      <Sparkline activity={run.activity} />
      <span className="meta run-flags told-above" title={`Since the record last changed: ${describeLag(run)}`}>
        {lag && lag.commits > 0 && <span>{count(lag.commits, "commit")}</span>}
        {lag && lag.dirtyFiles > 0 && <span>{count(lag.dirtyFiles, "dirty file")}</span>}
      </span>
      <span className="run-flags told-above">
        {counts.broken > 0 && <StatusMark status="broken">{number(counts.broken)} broken</StatusMark>}
        {counts.stale > 0 && <StatusMark status="stale">{number(counts.stale)} stale</StatusMark>}
      </span>
      <span className="run-flags told-above">
        {counts.dropped > 0 && (
          <StatusMark status="stale">
            {number(counts.dropped)} <span className="unseen">dropped</span>
          </StatusMark>
        )}
      </span>
      <span className="meta">
        <Time at={run.updatedAt} />
      </span>
    </a>
  );
}
