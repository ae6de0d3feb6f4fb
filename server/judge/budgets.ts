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
  /** Spent before the last pause. */
  carried: number;
  /** How many pauses came before its newest entry. */
  pauses: number;
  /** What a later entry of the same budget is known by. */
  keys: string[];
}

/**
 * An entry gives what was spent since the run last resumed, so a newer one replaces an older, and a pause carries the
 * total forward. Entries are one budget if they share a unit, and a name or a limit.
 */
export function budgetsOf(entries: readonly Entry[]): Budget[] {
  const tallies: Tally[] = [];
  const byKey = new Map<string, Tally>();
  let pauses = 0;
  for (const { id, kind, state, title, fields } of entries) {
    if (kind === "pause") pauses++;
    if (kind !== "budget" || state !== "active") continue;
    const [spent, stated, unit] = [amountOf(fields.spent), amountOf(fields.limit), fields.unit ?? null];
    const label = wordsOf(title.replace(/\d+/g, "")).join(" ");
    const keysWith = (limit: number | null) =>
      [label, ...(unit && limit !== null ? [limit] : [])].map((sign) => JSON.stringify([unit?.toLowerCase(), sign]));
    const [known] = keysWith(stated).flatMap((key) => byKey.get(key) ?? []);
    const carried = (known && known.pauses < pauses ? known.spent : null) ?? known?.carried ?? 0;
    const limit = stated ?? known?.limit ?? null;
    for (const key of known?.keys ?? []) if (byKey.get(key) === known) byKey.delete(key);
    const tally: Tally = Object.assign(known ?? {}, {
      entryId: id,
      name: title,
      unit,
      spent: spent === null ? null : carried + spent,
      limit,
      carried,
      pauses,
      keys: keysWith(limit),
    });
    for (const key of tally.keys) if (!byKey.has(key)) byKey.set(key, tally);
    if (!known) tallies.push(tally);
  }
  return tallies.map(({ carried, pauses, keys, ...budget }) => budget);
}
