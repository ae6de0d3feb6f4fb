// A record's revisions folded, oldest first, into where each entry began and what was lost on the way.

import { isObligation } from "../../shared/kinds.ts";
import type { RevisionSummary } from "../../shared/run.ts";
import { type KnownEntry, wordingOf } from "../model/claim.ts";
import type { Header } from "../model/reading.ts";
import { shareIn, termsOf } from "../model/terms.ts";
import { compareRevisions } from "./compare.ts";
import { sameForce } from "./force.ts";
import { isNativeKey, lettersOf } from "./identity.ts";
import { type Loss, Losses } from "./losses.ts";
import { isCostly, likelyAmong, ruleText, successorOf } from "./successor.ts";

export interface StepInput extends Omit<RevisionSummary, "added" | "lost"> {
  blob: string;
  parents: string[];
  /** It was made from the step before it, rather than on another branch or by a merge. */
  follows: boolean;
}

export interface Step extends StepInput, RevisionSummary {
  headerCommit: string | null;
}

export interface Shown {
  entries: readonly KnownEntry[];
  header: Header;
  title: string | null;
  /** Even its free-form entries are only ever appended to. */
  isLog?: boolean;
}

/** Plain data, so that it can be stored and later extended. */
export interface Trace {
  steps: Step[];
  /** Key → the step that brought it, for the entries of the last step. */
  born: [string, number][];
  /** Keys that left where that may not mean much: on a parallel branch, or in a file caught half written. */
  away: [key: string, born: number, leftAt: number][];
  /** Claims that a stale header must not date: they bring their own date, or renew an older claim's figures. */
  selfDated: string[];
  /** The entries of the last step whose loss, renewal or rewording matters. */
  watched: KnownEntry[];
  losses: Loss[];
  earlierWordings: [key: string, wording: string][];
  goal: string | null;
  goalChangedAt: string | null;
  /** Entries that were removed or altered where only appending was expected, and have not come back. */
  removed: [key: string, step: number][];
}

export const emptyTrace = (): Trace => ({
  steps: [],
  born: [],
  away: [],
  selfDated: [],
  watched: [],
  losses: [],
  earlierWordings: [],
  goal: null,
  goalChangedAt: null,
  removed: [],
});

const HALF_WRITTEN_MS = 1000;
const PARALLEL = -1;

const isDecision = ({ native, kind, fields }: KnownEntry) =>
  native && Boolean(fields.lifts || fields.supersedes) && (kind === "note" || isCostly(kind));

const isWatched = (entry: KnownEntry) => !entry.native || isCostly(entry.kind) || isDecision(entry);

const withoutFigures = (entry: KnownEntry) => lettersOf(wordingOf(entry)).replace(/\d+/g, "");

/** A record with no goal is held to its title, dates and numbers aside. */
function goalOf({ entries, title }: Shown): string | null {
  const goals = entries.filter((entry) => entry.kind === "goal");
  const newest = Math.max(-1, ...goals.slice(-1000).map((goal) => goal.part ?? -1));
  const goal = goals.findLast(({ native }) => native) ?? goals.find(({ part }) => (part ?? -1) === newest);
  return goal ? wordingOf(goal).slice(0, 2000) : title && `#${title.replace(/\d+/g, "")}`;
}

function goalChanged(before: string | null, after: string | null): boolean {
  if (!before || !after || before === after || before.startsWith("#") !== after.startsWith("#")) return false;
  const [old, current] = [termsOf(before), termsOf(after)];
  return old.size > 0 && current.size > 0 && Math.max(shareIn(old, current), shareIn(current, old)) < 0.6;
}

export class Tracer {
  readonly #trace: Trace;
  readonly #away: Map<string, [born: number, leftAt: number]>;
  readonly #selfDated: Set<string>;
  readonly #earlierWordings: Map<string, string>;
  readonly #losses: Losses;
  readonly #removed: Map<string, number>;
  #born: Map<string, number>;

  constructor(from: Trace) {
    this.#trace = { ...from, steps: [...from.steps] };
    this.#born = new Map(from.born);
    this.#away = new Map(from.away.map(([key, born, leftAt]) => [key, [born, leftAt]]));
    this.#selfDated = new Set(from.selfDated);
    this.#earlierWordings = new Map(from.earlierWordings);
    this.#losses = new Losses(from.losses);
    this.#removed = new Map(from.removed);
  }

  get trace(): Trace {
    const time = Date.parse(this.#trace.steps.at(-1)?.at ?? "");
    const away = [...this.#away].filter(([, [, leftAt]]) => leftAt === PARALLEL || time - leftAt <= HALF_WRITTEN_MS);
    return {
      ...this.#trace,
      losses: this.#losses.all,
      removed: [...this.#removed],
      born: [...this.#born],
      away: away.map(([key, [born, leftAt]]) => [key, born, leftAt]),
      selfDated: [...this.#selfDated].filter((key) => this.#born.has(key)),
      earlierWordings: [...this.#earlierWordings].filter(([key]) => this.#born.has(key)),
    };
  }

  add(input: StepInput, shown: Shown): void {
    const trace = this.#trace;
    const index = trace.steps.length;
    const time = Date.parse(input.at);
    const before = this.#born;
    const added = shown.entries.filter(({ key }) => !before.has(key));
    this.#born = new Map(
      shown.entries.map(({ key }) => [key, before.get(key) ?? this.#returning(key, input, time) ?? index]),
    );
    const gone =
      before.size + added.length === this.#born.size ? [] : [...before].filter(([key]) => !this.#born.has(key));
    for (const [key, born] of gone)
      if (!input.follows || !input.commit) this.#away.set(key, [born, input.commit ? PARALLEL : time]);

    const headerCommit = shown.header.commit ?? null;
    const left = gone.length ? trace.watched.filter(({ key }) => !this.#born.has(key)) : [];
    if (headerCommit && headerCommit === trace.steps.at(-1)?.headerCommit) this.#noteSelfDated(added, left);
    for (const entry of added) {
      this.#losses.welcomeBack(entry, isCostly(entry.kind) && !isDecision(entry));
      this.#removed.delete(entry.key);
    }
    if (left.length) this.#noteLosses(left, added, shown.entries, before, index);
    for (const [key] of gone) if (input.follows && (shown.isLog || isNativeKey(key))) this.#removed.set(key, index);
    this.#noteGoal(goalOf(shown), input.at);
    trace.watched = shown.entries.filter(isWatched);
    const reworded = left.length ? compareRevisions(left, added).reworded : [];
    const heirs = new Set(reworded.map(({ after }) => after));
    trace.steps.push({ ...input, headerCommit, added: added.length - heirs.size, lost: gone.length - reworded.length });
  }

  #returning(key: string, input: StepInput, time: number): number | undefined {
    const [born, leftAt = 0] = this.#away.get(key) ?? [];
    this.#away.delete(key);
    return (leftAt === PARALLEL ? !input.follows : time - leftAt <= HALF_WRITTEN_MS) ? born : undefined;
  }

  #noteSelfDated(added: KnownEntry[], left: KnownEntry[]): void {
    const renewable = new Set(left.filter((entry) => entry.kind === "verdict").map(withoutFigures));
    for (const entry of added) if (entry.at || renewable.has(withoutFigures(entry))) this.#selfDated.add(entry.key);
  }

  #noteLosses(
    left: KnownEntry[],
    added: KnownEntry[],
    all: readonly KnownEntry[],
    before: Map<string, number>,
    lost: number,
  ): void {
    const likelyAdded = likelyAmong(added);
    const likelyStanding = likelyAmong(all.filter(({ key, kind }) => before.has(key) && isCostly(kind)));
    const losses = left.flatMap((entry): Loss[] => {
      const decision = isDecision(entry);
      if (!decision && !isCostly(entry.kind)) return [];
      const heir = isCostly(entry.kind) ? successorOf(entry, likelyAdded(entry), likelyStanding(entry)) : null;
      if (heir && isObligation(entry.kind)) {
        const first = this.#earlierWordings.get(entry.key) ?? entry.title;
        if (!before.has(heir.key) && !sameForce(first, ruleText(heir))) this.#earlierWordings.set(heir.key, first);
      }
      return heir ? [] : [{ entry, born: before.get(entry.key) ?? 0, lost, ofOldGoal: false, decision }];
    });
    for (const loss of losses) this.#losses.add(loss);
  }

  #noteGoal(goal: string | null, at: string): void {
    const trace = this.#trace;
    if (goalChanged(trace.goal, goal)) {
      trace.goalChangedAt = at;
      this.#losses.noteNewGoal(trace.steps.length);
    }
    // A rewrite that merely omits the goal has not changed it.
    if (goal && (!goal.startsWith("#") || !trace.goal || trace.goal.startsWith("#"))) trace.goal = goal;
  }
}
