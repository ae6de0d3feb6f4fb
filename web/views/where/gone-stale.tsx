import type { Entry } from "../../../shared/entry.ts";
import { isActive } from "../../../shared/predicates.ts";
import type { RunDetail } from "../../../shared/run.ts";
import { href } from "../../lib/address.ts";
import { pick } from "../../lib/entries.ts";
import { count } from "../../lib/format.ts";
import { EntryRow } from "../../parts/entry/entry-row.tsx";
import { Inline } from "../../parts/inline.tsx";
import { Section } from "../../parts/section.tsx";
import { StatusMark } from "../../parts/status.tsx";

const MOST_GROUPS = 4;
const MOST_ENTRIES = 2;

const isFresh = (entry: Entry): boolean => isActive(entry) && entry.freshness?.status === "fresh";

export function GoneStale({ detail: { run, standing, entries } }: { detail: RunDetail }) {
  const { stale, broken, unchecked } = run.counts;
  const all = <a href={href({ view: "stale", run: run.id })}>See all {count(stale + broken, "flag")}</a>;
  return (
    <Section title="Re-check first" aside={standing.flags.length > 0 && all}>
      {standing.flags.length === 0 && (
        <p className="muted">
          {entries.some(isFresh) ? "Nothing is stale." : "No flag, but nothing could be checked."}
          {unchecked > 0 && ` ${count(unchecked, "claim")} went unchecked.`}
        </p>
      )}
      {standing.flags.slice(0, MOST_GROUPS).map(({ status, cause, code, entryIds }) =>
        pick(entries, entryIds.slice(0, MOST_ENTRIES)).map((entry, index, shown) => (
          <EntryRow key={`${code} ${entry.id}`} entry={entry} marks={<StatusMark status={status} />}>
            {index === shown.length - 1 && (
              <span className="meta clamp">
                {entryIds.length > shown.length && `And ${entryIds.length - shown.length} more. `}
                {entryIds.length === 2 && "Both: "}
                <Inline text={cause} />
              </span>
            )}
          </EntryRow>
        )),
      )}
    </Section>
  );
}
