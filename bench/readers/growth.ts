// Whether work takes more than its share of time when its input grows.

export const FACTOR = 8;
/** Linear time grows by FACTOR and quadratic time by its square; timing noise fits between them. */
const WORST_GROWTH = FACTOR * 3;

export interface Trial {
  name: string;
  /** The smaller of the two sizes. */
  size: number;
  /** Builds the input, and gives the work to be timed. */
  prepare(size: number): () => unknown;
}

export function milliseconds(work: () => unknown, repeats: number): number {
  const times = Array.from({ length: repeats }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[repeats >> 1] ?? 0;
}

/** Prints each trial that grows faster than its input, and then a total. */
export function reportGrowth(what: string, trials: Iterable<Trial>): void {
  const grows = (small: number, large: number) => large > 50 && large > small * WORST_GROWTH;
  let [count, slowest, faults] = [0, 0, 0];
  for (const { name, size, prepare } of trials) {
    const time = (factor: number, repeats: number) => milliseconds(prepare(size * factor), repeats);
    const large = time(FACTOR, 1);
    count++;
    slowest = Math.max(slowest, large);
    if (large <= 50 || !grows(time(1, 1), large) || !grows(time(1, 3), time(FACTOR, 3))) continue;
    faults++;
    console.log(`faster than linear: ${name}, ${large.toFixed(0)} ms`);
  }
  console.log(
    `${what}: ${count} inputs, the slowest in ${slowest.toFixed(0)} ms, ${faults} growing faster than linear`,
  );
}
