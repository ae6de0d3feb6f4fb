import type { Entry } from "../../shared/entry.ts";
import type { Budget } from "../../shared/run.ts";
import { wordsOf } from "../model/terms.ts";

const SCALES: Record<string, number> = { k: 1e3, M: 1e6, K: 1e3, B: 1e9 };

/** "$1,200.50", "120k" and "1.5M tokens". Null for what is no number, or could be read as two. */
export function amountOf(written: string | undefined): number | null {
  const [, digits = "", scale = ""] =
    /^[^\d-]{0,12}(\d[\d,._ ]{0,24})([kKMB](?![a-zA-Z]))?/.exec(written?.trim() ?? "") ?? [];
  const plain = digits
    .replace(/[_ ]/g, "")
    .replace(/[.,]$/, "")
    .replace(/,(?=\d{3}(?!\d))/g, "")
    .replace(",", ".");
  return plain && !Number.isNaN(Number(plain)) ? Number(plain) * (SCALES[scale] ?? 1) : null;
}

interface Tally extends Budget {
  label: string;
  /** Spent before the last pause. */
  carried: number;
}

/**
 * An entry gives what was spent since the run last resumed, so a newer one replaces an older, and a pause carries the
 * total forward. Entries are one budget if they share a unit, and a name or a limit.
 */
export function budgetsOf(entries: readonly Entry[]): Budget[] {
  const tallies: Tally[] = [];
  for (const { id, kind, state, title, fields } of entries) {
    if (kind === "pause") for (const tally of tallies) tally.carried = tally.spent ?? tally.carried;
    if (kind !== "budget" || state !== "active") continue;
    const [spent, limit, unit] = [amountOf(fields.spent), amountOf(fields.limit), fields.unit ?? null];
    const label = wordsOf(title.replace(/\d+/g, "")).join(" ");
    const alike = tallies.filter((tally) => tally.unit?.toLowerCase() === unit?.toLowerCase());
    const known =
      alike.find((tally) => tally.label === label) ??
      alike.find((tally) => unit && limit !== null && tally.limit === limit);
    const carried = known?.carried ?? 0;
    const tally = {
      entryId: id,
      name: title,
      label,
      unit,
      carried,
      spent: spent === null ? null : carried + spent,
      limit: limit ?? known?.limit ?? null,
    };
    if (known) Object.assign(known, tally);
    else tallies.push(tally);
  }
  return tallies.map(({ label, carried, ...budget }) => budget);
}
