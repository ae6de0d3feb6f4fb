import { isObligation } from "../../shared/kinds.ts";
import type { KnownEntry } from "../model/claim.ts";
import { sameForce } from "./force.ts";
import { likelyAmong, ruleText, successorOf } from "./successor.ts";

export interface Comparison {
  added: KnownEntry[];
  lost: KnownEntry[];
  reworded: { before: KnownEntry; after: KnownEntry; forceChanged: boolean }[];
}

/** What one revision did to the entries of the one before. */
export function compareRevisions(previous: readonly KnownEntry[], next: readonly KnownEntry[]): Comparison {
  const without = (entries: readonly KnownEntry[], others: readonly KnownEntry[]) => {
    const keys = new Set(others.map(({ key }) => key));
    return entries.filter(({ key }) => !keys.has(key));
  };
  const added = without(next, previous);
  const likely = likelyAmong(added);
  const pairs = without(previous, next).map((before) => ({ before, after: successorOf(before, likely(before)) }));
  const reworded = pairs.flatMap(({ before, after }) =>
    after
      ? [{ before, after, forceChanged: isObligation(before.kind) && !sameForce(before.title, ruleText(after)) }]
      : [],
  );
  return {
    added: without(
      added,
      reworded.map(({ after }) => after),
    ),
    lost: pairs.flatMap(({ before, after }) => (after ? [] : [before])),
    reworded,
  };
}
