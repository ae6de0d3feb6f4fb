// Joins a run's entries with their traces: each gets its origin, and what was lost comes back as dropped.
import { byText, remember } from "../../shared/collections.ts";
import type { Revision } from "../../shared/entry.ts";
import type { RevisionSummary } from "../../shared/run.ts";
import type { Claim, KnownEntry, Origin } from "../model/claim.ts";
import type { ReadEntry } from "../model/reading.ts";
import type { SavedState } from "../model/snapshot.ts";
import { numbering } from "./identity.ts";
import type { Loss } from "./losses.ts";
import { isCostly, likelyAmong, successorOf } from "./successor.ts";
import type { Step, Trace } from "./trace.ts";

/** One file's past. Both traces end with the file as it is now. */
export interface FilePast {
  path: string;
  /** From git; its last step has no commit if the file has changed since. */
  committed: Trace | null;
  /** What Waypost saw itself. */
  seen: Trace | null;
  stateOf(stepId: string): SavedState | null;
  /** What it held is meant to go when it does. */
  transient: boolean;
}

const revisionOf = ({ id, path, at, commit }: Step): Revision => ({ id, path, at, commit });

const tracesOf = (past: FilePast): Trace[] => [past.committed, past.seen].filter((trace) => trace !== null);

function originAt(past: FilePast, trace: Trace, index: number, selfDated = false): Origin {
  const step = trace.steps[index] as Step;
  return {
    at: step.at,
    order: index + (trace === past.seen ? (past.committed?.steps.length ?? 0) : 0),
    headerCommit: selfDated ? null : step.headerCommit,
    commit: step.commit && { hash: step.commit.hash, parents: step.parents },
    state: step.commit ? null : past.stateOf(step.id),
  };
}

function originsIn(past: FilePast): Map<string, Origin> {
  const origins = new Map<string, Origin>();
  for (const trace of tracesOf(past)) {
    const selfDated = new Set(trace.selfDated);
    const shared = new Map<string, Origin>();
    for (const [key, index] of trace.born) {
      if (origins.get(key)?.commit) continue;
      const own = selfDated.has(key);
      origins.set(
        key,
        remember(shared, `${index} ${own}`, () => originAt(past, trace, index, own)),
      );
    }
  }
  return origins;
}

/** Whether anything was lost, which makes it worth reading the files that it may have moved to. */
export const hasLosses = (pasts: readonly FilePast[]): boolean =>
  pasts.some((past) => tracesOf(past).some((trace) => trace.losses.length > 0));

function lostClaims(
  pasts: readonly FilePast[],
  current: readonly KnownEntry[],
  elsewhere: readonly ReadEntry[],
): Claim[] {
  const goalChangedAt = pasts.flatMap(tracesOf).map((trace) => [trace, trace.goalChangedAt ?? ""] as const);
  const present = new Set(current.map(({ key }) => key));
  const lost = new Map<string, Claim>();
  for (const past of pasts.filter((one) => !one.transient && hasLosses([one]))) {
    const likely = likelyAmong<ReadEntry>([...current.filter(({ path }) => path !== past.path), ...elsewhere]);
    const moved = ({ entry }: Loss) => isCostly(entry.kind) && successorOf(entry, likely(entry)) !== null;
    for (const trace of tracesOf(past)) {
      // A rule that was reworded between two commits is lost in both traces, under two wordings.
      const counted = likelyAmong([...lost.values()].filter(({ state }) => state === "dropped"));
      for (const loss of trace.losses) {
        const { entry, decision } = loss;
        if (present.has(entry.key) || lost.has(entry.key) || moved(loss)) continue;
        if (!decision && successorOf(entry, counted(entry))) continue;
        const lostIn = revisionOf(trace.steps[loss.lost] as Step);
        const ofOldGoal = loss.ofOldGoal || goalChangedAt.some(([other, at]) => other !== trace && at > lostIn.at);
        lost.set(entry.key, {
          ...entry,
          path: past.path,
          origin: originAt(past, trace, loss.born),
          state: decision ? "active" : "dropped",
          lostIn,
          lastIn: trace.steps[loss.lost - 1]?.id,
          ...(decision ? {} : { inBrief: !ofOldGoal && entry.kind !== "ruling" }),
        });
      }
    }
  }
  return [...lost.values()].sort((a, b) => byText(a.at ?? a.origin.at, b.at ?? b.origin.at));
}

/** `elsewhere` holds the entries of the files that a rule may have been moved to. What was lost comes first. */
export function claimsOf(
  current: readonly KnownEntry[],
  pasts: readonly FilePast[],
  elsewhere: readonly ReadEntry[],
): Claim[] {
  const origins = new Map<string, Origin>();
  for (const [key, origin] of pasts.flatMap((past) => [...originsIn(past)])) {
    // The same line in two files of a run began in the earlier one.
    const known = origins.get(key);
    if (!known || origin.at < known.at) origins.set(key, origin);
  }
  const wordings = new Map(pasts.flatMap(tracesOf).flatMap((trace) => trace.earlierWordings));
  const standing = current.map((entry): Claim => {
    const origin = origins.get(entry.key);
    if (!origin) throw new Error(`${entry.path}:${entry.startLine} is in no revision of its file`);
    return { ...entry, origin, state: "active", earlierWording: wordings.get(entry.key) };
  });
  const lost = lostClaims(pasts, current, elsewhere);
  const numbered = numbering();
  for (const claim of [...standing, ...lost]) claim.id = numbered(claim.id);
  return [...lost, ...standing];
}

/** What was taken out of a file that is only appended to. */
export function removalsIn(past: FilePast): { path: string; count: number; revision: Revision }[] {
  const removed = tracesOf(past).flatMap(({ removed, steps }) =>
    removed.map(([key, step]) => ({ key, step: steps[step] as Step })),
  );
  // An edit that was seen and then committed is told by its commit.
  const steps = [...new Map(removed.toReversed().map(({ key, step }) => [key, step])).values()];
  const last = steps.toSorted((a, b) => byText(a.at, b.at)).at(-1);
  return last ? [{ path: past.path, count: steps.length, revision: revisionOf(last) }] : [];
}

/** Oldest first. A revision that Waypost saw and that was then committed stands once, as the commit. */
export function stepsOf(past: FilePast): Step[] {
  const committed = past.committed?.steps.filter((step) => step.commit || !past.seen) ?? [];
  const inGit = new Set(committed.map(({ blob }) => blob));
  const seen = past.seen?.steps.filter(({ blob }) => !inGit.has(blob)) ?? [];
  const current = (past.seen ?? past.committed)?.steps.at(-1)?.blob;
  const steps = seen.length ? [...committed, ...seen].sort((a, b) => byText(a.at, b.at)) : committed;
  // Clocks differ, but the file as it is now is the newest revision whatever its date.
  const newest = steps.findLast(({ blob }) => blob === current);
  return newest ? [...steps.filter((step) => step !== newest), newest] : steps;
}

export const summaryOf = (step: Step): RevisionSummary => ({ ...revisionOf(step), added: step.added, lost: step.lost });
