// The files of one run → one list of entries.
import type { ReadEntry, Reading } from "../model/reading.ts";

export type RunEntry = ReadEntry & { path: string };

export interface Assembly {
  title: string | null;
  convention: string;
  /** The leading file first. */
  files: Reading[];
  /** Oldest first. */
  entries: RunEntry[];
}

export function assemble(readings: Reading[]): Assembly {
  const files = readings.toSorted((a, b) => (b.header.updatedAt ?? "").localeCompare(a.header.updatedAt ?? ""));
  const entries = files.toReversed().flatMap(({ path, entries }) => entries.map((entry) => ({ ...entry, path })));
  return { title: files[0]?.title ?? null, convention: files[0]?.convention ?? "none", files, entries };
}
