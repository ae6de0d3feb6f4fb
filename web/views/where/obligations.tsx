import { isObligation } from "../../../shared/kinds.ts";
import { isActive } from "../../../shared/predicates.ts";
import type { RunDetail } from "../../../shared/run.ts";
import { DroppedRow } from "../../parts/entry/dropped-row.tsx";
import { EntryRow } from "../../parts/entry/entry-row.tsx";
import { FirstFew } from "../../parts/fold.tsx";
import { Inline } from "../../parts/inline.tsx";
import { Section } from "../../parts/section.tsx";
import { FieldNote } from "./field-note.tsx";

export function Obligations({ detail: { run, entries } }: { detail: RunDetail }) {
  const inForce = entries.filter((entry) => isObligation(entry.kind) && isActive(entry));
  const dropped = entries.filter((entry) => entry.state === "dropped" && entry.inBrief);
  return (
    <>
      <Section title="Obligations">
        {inForce.length === 0 && <p className="muted">None recorded.</p>}
        {inForce.map((entry) => (
          <EntryRow key={entry.id} entry={entry} marks={entry.kind === "stop" && <span className="tag">stop</span>}>
            <FieldNote entry={entry} names={["from", "until"]} />
            {entry.earlierWording && (
              <span className="meta hue-stale">
                Its force changed. It read: <Inline text={entry.earlierWording} />
              </span>
            )}
          </EntryRow>
        ))}
      </Section>
      {dropped.length > 0 && (
        <Section title="Dropped by a rewrite" aside="Confirm each one">
          <FirstFew of={dropped} few={4}>
            {(shown) => shown.map((entry) => <DroppedRow key={entry.id} entry={entry} run={run} />)}
          </FirstFew>
        </Section>
      )}
    </>
  );
}
