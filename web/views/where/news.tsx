import type { Entry } from "../../../shared/entry.ts";
import { isActive } from "../../../shared/predicates.ts";
import type { RunDetail } from "../../../shared/run.ts";
import { backend } from "../../data/client.ts";
import { href } from "../../lib/address.ts";
import { EntryMarks, EntryRow } from "../../parts/entry/entry-row.tsx";
import { Time } from "../../parts/facts.tsx";
import { FirstFew } from "../../parts/fold.tsx";
import { Section } from "../../parts/section.tsx";
import { useLastLook } from "./last-look.ts";

const FEW = 3;

const row = (entry: Entry) => (
  <EntryRow
    key={entry.id}
    entry={entry}
    marks={
      <>
        {entry.freshness?.status !== "fresh" && <EntryMarks entry={{ ...entry, tier: null }} />}
        {entry.at && (
          <span className="meta">
            <Time at={entry.at} />
          </span>
        )}
      </>
    }
  />
);

/** What is new since this person last looked; when nothing is, the latest work. */
export function News({ detail: { run, entries } }: { detail: RunDetail }) {
  const { at, news, markSeen } = useLastLook(run.id, entries);
  if (news.length > 0 && !backend.exportedAt) {
    const aside = (
      <>
        <Time at={at} /> ·{" "}
        <button type="button" className="text-button" onClick={markSeen}>
          Mark as seen
        </button>
      </>
    );
    return (
      <Section title="New since you last looked" aside={aside}>
        <FirstFew of={news.toReversed()} few={FEW}>
          {(shown) => shown.map(row)}
        </FirstFew>
      </Section>
    );
  }
  const done = entries.filter((entry) => entry.kind === "checkpoint" && isActive(entry));
  return (
    <Section title="Last done" aside={<a href={href({ view: "timeline", run: run.id })}>See the timeline</a>}>
      {done.length === 0 && <p className="muted">No finished work is recorded.</p>}
      {done.slice(-FEW).reverse().map(row)}
    </Section>
  );
}
