// Untracked records that are gone, alone or with their worktree. They stay as closed runs until they are forgotten.
import path from "node:path";
import { groupBy } from "../../shared/collections.ts";
import { wants } from "../discovery/sites.ts";
import { digest } from "../model/digest.ts";
import { memoized } from "../model/memo.ts";
import type { SeenRecord } from "../store/history-store.ts";
import { isInside, linkStatOf, relativeTo, statOf } from "../world/files.ts";
import { checkoutAt } from "../world/git/checkout.ts";
import { log, RAW } from "../world/git/log.ts";
import { type RunSource, runId } from "./run-source.ts";
import type { Services } from "./services.ts";
import type { Survey } from "./survey.ts";

/** A record's own site answers for it; if that is gone, its repository does; and if that is too, the folder around it. */
function isOurs(record: SeenRecord, { site }: Survey): boolean {
  if (record.root === site.root) return wants(site, record.path);
  const sameRepository = record.repository !== null && record.repository === site.checkout?.commonDir;
  if (sameRepository) return !site.primary && !checkoutAt(record.root) && wants(site, record.path);
  const within = isInside(record.file, site.root) && wants(site, relativeTo(site.root, record.file));
  return within && !(record.repository && statOf(record.repository));
}

/** A new record with the content of one that is gone is that record, renamed. */
function passOn(record: SeenRecord, living: RunSource[], known: Set<string>, { seen }: Services): boolean {
  for (const { id, root, files, onBranch } of living) {
    const heir = !onBranch && files.find((file) => file.blob === record.blob && !known.has(path.join(root, file.path)));
    if (!heir) continue;
    const file = path.join(root, heir.path);
    seen.update(record.file, { file, root, path: heir.path, runId: id });
    known.add(file);
    return true;
  }
  return false;
}

/** Paths that were committed after Waypost last saw them: git has those, and a checkout may have taken them away. */
function keptByGit(records: SeenRecord[], { git }: Survey, { index }: Services): Promise<string[]> {
  const paths = records.map((record) => record.path).filter((file) => !/[\r\n]/.test(file));
  if (!git || !paths.length) return Promise.resolve([]);
  return memoized(index, `kept:${git.checkout.root}`, digest(git.refs + JSON.stringify(records)), async () => {
    const options = [...RAW, "--no-renames", "--full-history", "--branches", "--remotes"];
    const changes = (await log(git.checkout.root, options, [], paths)).flatMap((commit) => commit.changes);
    return records.flatMap(({ path: file, blob }) =>
      changes.some((change) => change.path === file && change.after === blob) ? [file] : [],
    );
  });
}

export async function deletedRuns(survey: Survey, living: RunSource[], services: Services): Promise<RunSource[]> {
  const records = services.seen.records();
  const known = new Set(records.map(({ file }) => file));
  const alive = new Set([...survey.groups.keys()].map((group) => runId(survey.site.root, group)));
  const onBranches = new Set(living.flatMap(({ onBranch, files }) => (onBranch ? files.map((file) => file.path) : [])));
  const gone = records
    .filter((record) => !record.tracked && isOurs(record, survey) && !linkStatOf(record.file))
    .filter(
      (record) => !passOn(record, living, known, services) && !alive.has(record.runId) && !onBranches.has(record.path),
    );
  const inGit = await keptByGit(gone, survey, services);
  const runs = groupBy(
    gone.filter((record) => !inGit.includes(record.path)),
    (record) => record.runId,
  );
  return [...runs].flatMap(([id, members]): RunSource[] => {
    const [first] = members;
    const files = members.map(({ path: file, blob }) => ({
      path: file,
      blob,
      why: "Waypost saw it before it was deleted",
    }));
    return first
      ? [{ id, root: first.root, group: first.path, place: "deleted", files, lastBranch: first.branch }]
      : [];
  });
}
