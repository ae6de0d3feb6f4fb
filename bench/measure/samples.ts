import { median as middleOf } from "../../shared/collections.ts";

export function percentile(values: readonly number[], share: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
  if (value === undefined) throw new Error("Nothing was measured");
  return value;
}

export function median(values: readonly number[]): number {
  const middle = middleOf(values);
  if (middle === null) throw new Error("Nothing was measured");
  return middle;
}

/** Milliseconds that the work took, and what it gave. */
export async function timed<T>(work: () => Promise<T>): Promise<{ ms: number; value: T }> {
  const started = performance.now();
  const value = await work();
  return { ms: performance.now() - started, value };
}

export async function inTurn<T>(count: number, sample: (index: number) => Promise<T>): Promise<T[]> {
  const samples: T[] = [];
  for (let index = 0; index < count; index++) samples.push(await sample(index));
  return samples;
}

export const medianTime = async (count: number, work: (index: number) => Promise<unknown>): Promise<number> =>
  median(await inTurn(count, async (index) => (await timed(() => work(index))).ms));
