// Dead ends across all runs.
import type { Entry } from "../../shared/entry.ts";
import { groupAlike, triedLike } from "../judge/similar.ts";
import type { Waypost } from "./waypost.ts";

const MOST_HITS = 20;

/** One that a later dead end completes or corrects is shown by that one. */
function standing(waypost: Waypost): Entry[] {
  const all = waypost.deadEnds();
  const ids = new Set(all.map(({ runId, id }) => `${runId} ${id}`));
  return all.filter(({ runId, endedBy }) => !ids.has(`${runId} ${endedBy}`));
}

export const deadEndGroups = (waypost: Waypost): Entry[][] => groupAlike(standing(waypost));

export type Tried = {
  hits: Entry[];
  /** Lets an empty answer say how much it rests on. */
  searched: { deadEnds: number; runs: number };
};

export function tried(waypost: Waypost, query: string): Tried {
  const deadEnds = standing(waypost);
  return {
    hits: triedLike(query, deadEnds).slice(0, MOST_HITS),
    searched: { deadEnds: deadEnds.length, runs: waypost.list().runs.length },
  };
}
