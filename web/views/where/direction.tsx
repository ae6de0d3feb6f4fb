// The goal, the one next action, and what stands between them.
import type { Entry } from "../../../shared/entry.ts";
import type { Kind } from "../../../shared/kinds.ts";
import type { Run, RunDetail } from "../../../shared/run.ts";
import { canWrite } from "../../data/writes.ts";
import { href } from "../../lib/address.ts";
import { isFlagged, wording } from "../../lib/entries.ts";
import { count, number } from "../../lib/format.ts";
import { act } from "../../parts/act/acting.tsx";
import { blankDraft } from "../../parts/act/drafts.ts";
import { EntryLink, EntryMarks, EntryRow } from "../../parts/entry/entry-row.tsx";
import { FirstFew } from "../../parts/fold.tsx";
import { Inline } from "../../parts/inline.tsx";
import { Section } from "../../parts/section.tsx";
import { FieldNote } from "./field-note.tsx";

function Absent({ run, kind }: { run: Run; kind: Kind }) {
  return (
    <p className="wrap muted">
      None recorded.
      {canWrite(run) && run.state !== "closed" && (
        <button type="button" className="text-button" onClick={() => act(run.id, blankDraft(kind))}>
          {kind === "goal" ? "Add a goal" : "Add a next action"}
        </button>
      )}
    </p>
  );
}

/** The start of an entry's own words: its title, unless that is only a cut from its text. */
function opening(entry: Entry): string {
  const { title, body } = wording(entry);
  return title ?? body.replace(/^\s*(?:[-*+]|\d+[.)]|#+)\s+(?:\[.\]\s+)?/, "").slice(0, 600);
}

export function Goal({ detail: { run, standing, entries } }: { detail: RunDetail }) {
  const goal = entries.find(({ id }) => id === standing.goalId);
  return (
    <Section title="Goal">
      {goal ? (
        <EntryLink entry={goal}>
          <span className="row-main">
            <span className="clamp">
              <Inline text={opening(goal)} />
            </span>
            <FieldNote entry={goal} names={["success when"]} />
          </span>
        </EntryLink>
      ) : (
        <Absent run={run} kind="goal" />
      )}
    </Section>
  );
}

export function NextAction({ detail: { run, standing, entries } }: { detail: RunDetail }) {
  const next = entries.find(({ id }) => id === standing.nextId);
  const others = standing.openNext > 1 && (
    <a href={href({ view: "timeline", run: run.id, kind: "next" })}>{number(standing.openNext - 1)} more open</a>
  );
  const age = next?.freshness?.commitsOld;
  return (
    <Section title="Next action" aside={others}>
      {next ? (
        <EntryLink entry={next} className="row next-action">
          <span className="row-main">
            <span className="lead clamp">
              <Inline text={opening(next)} />
            </span>
            <span className="wrap meta">
              <EntryMarks entry={next} />
              {isFlagged(next) && <Inline text={next.freshness?.reasons[0]?.message ?? ""} />}
              {age !== undefined && (
                <span>{age ? `Written ${count(age, "commit")} ago` : "No commit since it was written"}</span>
              )}
            </span>
          </span>
        </EntryLink>
      ) : (
        <Absent run={run} kind="next" />
      )}
    </Section>
  );
}

export function Blockers({ active }: { active: Entry[] }) {
  const halts = active.filter(({ kind }) => kind === "blocker" || kind === "pause");
  if (halts.length === 0) return null;
  return (
    <Section title={halts.some(({ kind }) => kind === "blocker") ? "Blocked by" : "Paused"}>
      <FirstFew of={halts} few={3}>
        {(shown) =>
          shown.map((entry) => (
            <EntryRow key={entry.id} entry={entry} roomy>
              <FieldNote entry={entry} names={["waiting on", "resume at", "awaiting", "worktree"]} />
            </EntryRow>
          ))
        }
      </FirstFew>
    </Section>
  );
}
