// What the two sources of a file's revisions have in common: a trace that is kept, and extended by what is new.
import { remember } from "../../shared/collections.ts";
import { identify } from "../history/identity.ts";
import { emptyTrace, type Shown, type Trace } from "../history/trace.ts";
import type { Memo } from "../model/memo.ts";
import type { Reading } from "../model/reading.ts";

const shownReadings = new WeakMap<Reading, Shown>();

export function shownOf(reading: Reading): Shown {
  return remember(shownReadings, reading, () => ({
    entries: identify(reading.entries, reading.path),
    header: reading.header,
    title: reading.title,
    isLog: reading.appendOnly && reading.convention !== "ledger",
  }));
}

/** The kept trace, if the revisions that it covers are still the first of these. */
export function keptTrace(memo: Memo, key: string, signature: string, ids: readonly string[]): Trace {
  const kept = memo.get<Trace>(key);
  return kept?.signature === signature && kept.value.steps.every(({ id }, index) => id === ids[index])
    ? kept.value
    : emptyTrace();
}

export const isCurrent = (trace: Trace, { entries }: Shown): boolean =>
  trace.steps.length > 0 &&
  trace.born.length === entries.length &&
  trace.born.every(([key], index) => key === entries[index]?.key);
