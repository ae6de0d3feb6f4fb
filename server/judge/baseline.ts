// The state that a claim was made against.
import type { Baseline, Reason } from "../../shared/entry.ts";
import type { Claim } from "../model/claim.ts";
import type { RepoFacts } from "../model/facts.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { absentCommit, namedCommits } from "./commits.ts";
import type { RepoContext } from "./context.ts";

export interface Past {
  baseline: Baseline;
  snapshot: Snapshot;
}

/** A reason where the baseline cannot be had. */
export const isPast = (past: Past | Reason): past is Past => "snapshot" in past;

const atCommit = (rule: Baseline["rule"], commit: string, repo: RepoFacts): Past => ({
  baseline: { rule, commit },
  snapshot: repo.at(commit),
});

/** Rules 3 and 4: the commit that introduced the text, else the working state when it was first seen. */
export function whenWritten({ origin }: Claim, repo: RepoFacts): Past | Reason {
  if (origin.commit) {
    if (!repo.history.isCutOff(origin.commit.hash)) return atCommit("introduced", origin.commit.hash, repo);
    return {
      code: "history-shallow",
      message: "This shallow clone does not reach back to when it was written; git fetch --unshallow would tell",
    };
  }
  if (!origin.state) return { code: "not-observable", message: "The state that it was written against was never seen" };
  const snapshot = repo.saved(origin.state);
  if (snapshot)
    return { baseline: { rule: "first-seen", commit: origin.state.writtenOn ?? origin.state.commit }, snapshot };
  return { code: "commit-not-here", message: "The commit that it was written on is no longer in this repository" };
}

/** Rules 2 to 4, for a claim with no commit of its own. */
export function fromHistory(claim: Claim, repo: RepoFacts): Past | Reason {
  const { headerCommit, commit, state } = claim.origin;
  // At the edge of a shallow clone the header is today's, not the one that stood when the text appeared.
  if (!headerCommit || (commit && repo.history.isCutOff(commit.hash))) return whenWritten(claim, repo);
  const [named = "absent"] = repo.history.resolve([headerCommit]);
  if (typeof named === "string") {
    const reason = absentCommit(headerCommit, named, claim, repo);
    const message = `The header's commit ${headerCommit.slice(0, 12)} is ${named === "absent" ? "not in this clone" : "ambiguous"}`;
    return reason.code === "commit-missing" ? { code: "commit-not-here", message } : { ...reason, message };
  }
  // Work and record were committed together, or are both still to be committed.
  if (commit?.parents.includes(named.hash)) return atCommit("introduced", commit.hash, repo);
  const withWork = !commit && state?.commit === named.hash && repo.saved(state);
  return withWork
    ? { baseline: { rule: "header", commit: named.hash }, snapshot: withWork }
    : atCommit("header", named.hash, repo);
}

/** All four rules. Of several commits that an entry names, the newest is the state that it speaks of. */
export function baselineOf(claim: Claim, context: RepoContext): Past | Reason {
  const { repo } = context;
  const { present, reasons } = namedCommits(claim, context);
  const [first, ...others] = present;
  if (!first) return reasons[0] ?? fromHistory(claim, repo);
  const newest = others.reduce((newer, hash) => (repo.history.contains(hash, newer) ? hash : newer), first);
  return atCommit("anchor", newest, repo);
}
