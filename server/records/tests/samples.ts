import type { ReadEntry, Reading } from "../../model/reading.ts";
import { readRecord } from "../read.ts";

/** Entries as "kind: title", notes aside. */
export const summary = (entries: ReadEntry[]): string[] =>
  entries.filter((entry) => entry.kind !== "note").map(({ kind, title }) => `${kind}: ${title}`);

export const read = (text: string, path = "HANDOFF.md"): Reading => readRecord(path, new TextEncoder().encode(text));

export function find<T extends ReadEntry>(entries: T[], words: string): T {
  const entry = entries.find(({ title, text }) => title.includes(words) || text.includes(words));
  if (!entry) throw new Error(`no entry mentions "${words}"`);
  return entry;
}
