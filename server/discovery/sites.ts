// Where to look. A site is one worktree, or one folder outside any repository.
import fs from "node:fs";
import path from "node:path";
import { groupBy, unique } from "../../shared/collections.ts";
import { causeOf, Refusal } from "../model/errors.ts";
import { isWithin } from "../model/scope.ts";
import { isInside, relativeTo } from "../world/files.ts";
import { type Checkout, checkoutAround, isLinked, otherWorktrees } from "../world/git/checkout.ts";

export interface Site {
  root: string;
  checkout: Checkout | null;
  /** The folders whose runs are wanted, relative to the root; "" is all of it. */
  folders: string[];
  /** Files that the user named. */
  files: string[];
  /** The worktree of the same repository that shows the runs they share. Null for that one itself. */
  primary: Checkout | null;
}

export interface Target {
  path: string;
  isFile: boolean;
}

export function targetOf(given: string): Target {
  try {
    const real = fs.realpathSync.native(given);
    const stats = fs.statSync(real);
    if (!stats.isFile() && !stats.isDirectory()) throw new Error("it is neither a file nor a folder");
    fs.accessSync(real, fs.constants.R_OK);
    return { path: real, isFile: stats.isFile() };
  } catch (error) {
    throw new Refusal("bad-input", `Cannot read ${given}: ${causeOf(error)}`);
  }
}

export const wants = (site: Site, file: string): boolean =>
  site.files.includes(file) || site.folders.some((folder) => isWithin(file, folder));

/** `nestedIn` tells the repositories that the last walk of a site came upon. With `alone`, only the targets' own sites count. */
export function sitesFor(targets: readonly Target[], nestedIn: (root: string) => Checkout[], alone: boolean): Site[] {
  const sites = new Map<string, Site>();
  const add = (root: string, checkout: Checkout | null, folders: string[], files: string[] = []) => {
    const site = sites.get(root) ?? { root, checkout, folders: [], files: [], primary: null };
    sites.set(root, {
      ...site,
      folders: unique([...site.folders, ...folders]),
      files: unique([...site.files, ...files]),
    });
  };
  for (const { path: target, isFile } of targets.toSorted((a, b) => a.path.length - b.path.length)) {
    const folder = isFile ? path.dirname(target) : target;
    const checkout = checkoutAround(folder);
    const outer = [...sites.values()].find(
      (site) => !site.checkout && site.folders.length && isInside(folder, site.root),
    );
    const root = checkout?.root ?? outer?.root ?? folder;
    const relative = [relativeTo(root, target)];
    add(root, checkout, isFile ? [] : relative, isFile ? relative : []);
  }
  if (alone) return [...sites.values()];
  for (const site of sites.values()) {
    for (const inner of nestedIn(site.root))
      if (wants(site, relativeTo(site.root, inner.root))) add(inner.root, inner, [""]);
  }
  const named = (site: Site) => targets.some((target) => checkoutAround(target.path)?.root === site.root);
  for (const family of groupBy([...sites.values()], (site) => site.checkout?.commonDir ?? site.root).values()) {
    const weight = (site: Site) =>
      family.length > 1 && site.checkout ? Number(named(site)) * 2 + Number(!isLinked(site.checkout)) : 0;
    const [primary] = family.sort((a, b) => weight(b) - weight(a));
    if (!primary?.checkout || !primary.folders.length) continue;
    for (const other of otherWorktrees(primary.checkout)) {
      add(other.root, other, sites.has(other.root) ? [] : primary.folders);
      Object.assign(sites.get(other.root) ?? {}, { primary: primary.checkout });
    }
  }
  return [...sites.values()];
}
