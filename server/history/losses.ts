// What a record has lost so far, less what it has got back.
import type { KnownEntry } from "../model/claim.ts";
import { successorOf, TermIndex } from "./successor.ts";

export interface Loss {
  entry: KnownEntry;
  /** Indexes into the steps. */
  born: number;
  lost: number;
  /** The goal changed with or after this loss. */
  ofOldGoal: boolean;
  /** A person's decision, which outlasts the overwrite that removed it. */
  decision: boolean;
}

export class Losses {
  readonly #byKey = new Map<string, Loss>();
  readonly #rewordable = new TermIndex<KnownEntry>([]);
  /** The last step at which the goal changed. */
  #goalChangedIn = -1;

  constructor(from: readonly Loss[]) {
    for (const loss of from) this.add(loss);
  }

  get all(): Loss[] {
    return [...this.#byKey.values()].map((loss) =>
      loss.lost <= this.#goalChangedIn ? { ...loss, ofOldGoal: true } : loss,
    );
  }

  add(loss: Loss): void {
    this.#byKey.set(loss.entry.key, loss);
    if (!loss.decision) this.#rewordable.add(loss.entry);
  }

  /** What is written again is no longer lost: in the same words, or in others if `mayReword`. */
  welcomeBack(entry: KnownEntry, mayReword: boolean): void {
    this.#byKey.delete(entry.key);
    if (!mayReword || !this.#byKey.size) return;
    for (const old of this.#rewordable.near(entry))
      if (this.#byKey.has(old.key) && successorOf(old, [entry])) this.#byKey.delete(old.key);
  }

  noteNewGoal(step: number): void {
    this.#goalChangedIn = step;
  }
}
