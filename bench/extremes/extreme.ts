import assert from "node:assert/strict";
import type { Folder } from "../../server/testing/folder.ts";
import type { Entry } from "../../shared/entry.ts";
import type { ShownRun } from "../measure/product.ts";

export interface Built {
  title: string;
  /** Throws unless the runs are what the builder knows them to be. */
  check(runs: ShownRun[]): void;
  /** The limit on open files to run under. */
  openFiles?: number;
}

/** Fills a folder. `scale` is 1, or a tenth for a quick try. */
export type Extreme = (folder: Folder, scale: number) => Promise<Built>;

export function entryWith(runs: ShownRun[], words: string): Entry {
  const found = runs.flatMap(({ entries }) => entries).filter(({ title }) => title.includes(words));
  assert(found[0] && found.length === 1, `${found.length} entries say "${words}"`);
  return found[0];
}
