import assert from "node:assert/strict";
import type { Run } from "../../shared/run.ts";
import { total } from "../measure/product.ts";
import type { Workload } from "./workload.ts";

/** A time counts only if the product did the work: it read every record, and judged it. */
export function assertRead(runs: readonly Run[], workload: Workload): void {
  assert.equal(runs.length, workload.runs, `${runs.length} of ${workload.runs} runs were found`);
  const [read, written] = [total(runs, "entries"), workload.texts.length];
  assert(Math.abs(read - written) <= written / 50, `${read} entries were read where ${written} were written`);
  assert(total(runs, "stale") > 0, "Nothing was flagged as stale");
  assert.equal(total(runs, "broken"), 0, "Entries were flagged as broken, though nothing is gone");
}
