import type { Shown, StepInput, Tracer } from "./trace.ts";

function lineCount(bytes: Buffer): number {
  let lines = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) lines++;
  return lines;
}

/**
 * Hands revisions to a tracer. Of a stretch in which each only appends whole lines to the one before, just the last
 * is parsed, and the others show its entries up to their own length: a long ledger is parsed once, not once per commit.
 */
export class RevisionFeed {
  #stretch: { step: StepInput; lines: number }[] = [];
  #last: Buffer | null = null;

  constructor(
    private readonly tracer: Tracer,
    private readonly read: (step: StepInput, bytes: Buffer) => Shown,
  ) {}

  push(step: StepInput, bytes: Buffer): void {
    const last = this.#last;
    const samePath = this.#stretch.at(-1)?.step.path === step.path;
    const appends = last?.at(-1) === 10 && samePath && last.equals(bytes.subarray(0, last.length));
    if (!appends) this.flush();
    const before = this.#stretch.at(-1)?.lines ?? 0;
    this.#stretch.push({ step, lines: before + lineCount(bytes.subarray(appends ? last.length : 0)) });
    this.#last = bytes;
  }

  flush(): void {
    const newest = this.#stretch.at(-1);
    if (!newest || !this.#last) return;
    const shown = this.read(newest.step, this.#last);
    for (const { step, lines } of this.#stretch) {
      const entries = step === newest.step ? shown.entries : shown.entries.filter(({ endLine }) => endLine <= lines);
      this.tracer.add(step, { ...shown, entries });
    }
    this.#stretch = [];
    this.#last = null;
  }
}
