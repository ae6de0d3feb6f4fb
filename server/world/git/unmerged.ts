// What each branch changed that no checkout has, from one walk however many branches there are.
import { unique } from "../../../shared/collections.ts";
import { log, RAW } from "./log.ts";
import type { Branch } from "./refs.ts";

export interface UnmergedWork {
  branch: Branch;
  commits: Set<string>;
  /** Path → its blob before the branch first changed it. */
  changed: Map<string, string | null>;
}

export async function unmergedWork(
  root: string,
  branches: Branch[],
  heads: string[],
  wanted: (path: string) => boolean,
): Promise<UnmergedWork[]> {
  const open = branches.filter(({ tip }) => !heads.includes(tip));
  if (!open.length) return [];
  const revisions = [...unique(open.map(({ tip }) => tip)), ...heads.map((head) => `^${head}`)];
  const commits = await log(root, [...RAW, "--no-renames", "--topo-order"], revisions);
  const byHash = new Map(
    commits.map(({ hash, parents, changes }, age) => [
      hash,
      { parents, age, changes: changes.filter(({ path }) => wanted(path)) },
    ]),
  );
  return open.flatMap((branch) => {
    const own = new Set(byHash.has(branch.tip) ? [branch.tip] : []);
    for (const hash of own)
      for (const parent of byHash.get(hash)?.parents ?? []) if (byHash.has(parent)) own.add(parent);
    const touching = [...own].flatMap((hash) => byHash.get(hash) ?? []).filter(({ changes }) => changes.length);
    const newestFirst = touching.sort((a, b) => a.age - b.age).flatMap(({ changes }) => changes);
    return newestFirst.length
      ? [{ branch, commits: own, changed: new Map(newestFirst.map(({ path, before }) => [path, before])) }]
      : [];
  });
}
