// The repository that a run is judged against.
import path from "node:path";
import { remember } from "../../shared/collections.ts";
import type { Reason } from "../../shared/entry.ts";
import { hasRecordName } from "../records/candidates.ts";
import { maskSecrets } from "../records/secrets.ts";
import { linkStatOf } from "../world/files.ts";
import { CLEAN, dirtyBlobs } from "../world/git/dirty.ts";
import { GitHistory } from "../world/git/history.ts";
import { RepoView } from "../world/git/repo-view.ts";
import type { RunSource } from "./run-source.ts";
import type { Services } from "./services.ts";
import type { GitSurvey, Survey } from "./survey.ts";

/** A survey to judge against, or why there is none. */
export type Ground = Survey | Reason;

export const masked = (text: string): string => maskSecrets(text).text;

function historyOf({ checkout, refs }: GitSurvey, { histories }: Services): GitHistory {
  const kept = histories.get(checkout.root);
  const history = kept?.refs === refs ? kept.history : new GitHistory(checkout, masked);
  // Moved to the end, so that the map is in order of use.
  histories.delete(checkout.root);
  histories.set(checkout.root, { refs, history });
  return history;
}

/** A record that has since been deleted is known by its name alone. */
function recordTest(root: string, isKnown: (path: string) => boolean): (path: string) => boolean {
  const answers = new Map<string, boolean>();
  return (file) =>
    remember(answers, file, () => isKnown(file) || (hasRecordName(file) && !linkStatOf(path.join(root, file))?.size));
}

async function makeView(
  survey: Survey,
  git: GitSurvey,
  onBranch: RunSource["onBranch"],
  services: Services,
): Promise<RepoView> {
  const { root } = git.checkout;
  const shared = {
    history: historyOf(git, services),
    pinned: (fingerprint: string) => services.seen.state(fingerprint),
  };
  if (onBranch) {
    const isRecord = (file: string) =>
      onBranch.records.includes(file) || survey.records.has(file) || hasRecordName(file);
    return new RepoView({
      ...shared,
      tip: onBranch.tip,
      branch: onBranch.label,
      dirty: CLEAN,
      isRecord,
    });
  }
  const dirty = await dirtyBlobs(root, git.status, survey.records, services.index);
  const isRecord = recordTest(root, (file) => survey.records.has(file));
  return new RepoView({ ...shared, tip: git.status.head, branch: git.status.branch, dirty, isRecord });
}

const views = new WeakMap<Survey, Map<string, Promise<RepoView>>>();

/** Runs that share a survey and a branch share a view, and with it all that has been loaded. */
export function viewOf(ground: Ground, onBranch: RunSource["onBranch"], services: Services): Promise<RepoView> | null {
  if (!("site" in ground) || !ground.git) return null;
  const { git } = ground;
  const ofSurvey = remember(views, ground, () => new Map());
  return remember(ofSurvey, onBranch?.label ?? "", () => makeView(ground, git, onBranch, services));
}

export function whyNoView(ground: Ground): Reason {
  if (!("site" in ground)) return ground;
  const message = ground.gitFailure
    ? `Git cannot be asked: ${ground.gitFailure}`
    : "It lies in no git repository, so there is nothing to compare with";
  return { code: "no-repository", message };
}
