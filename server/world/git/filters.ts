// Clean filters are programs, and git runs them to compare a file. They are switched off by name.
import os from "node:os";
import path from "node:path";
import { unique } from "../../../shared/collections.ts";
import { type Checkout, textIn } from "./checkout.ts";
import { type Config, git } from "./git.ts";

/** Reading the files first saves a process in the many repositories that define no filter. */
function mayDefineFilters({ commonDir, gitDir }: Checkout): boolean {
  const own = textIn(commonDir, "config");
  const { GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME } = process.env;
  const others = [
    textIn(gitDir, "config.worktree"),
    textIn("", GIT_CONFIG_GLOBAL ?? path.join(os.homedir(), ".gitconfig")),
    textIn(XDG_CONFIG_HOME ?? path.join(os.homedir(), ".config"), "git/config"),
    process.env.GIT_CONFIG_NOSYSTEM ? "" : textIn("/etc", "gitconfig"),
  ];
  // Elsewhere the system's file has no fixed place.
  return process.platform !== "linux" || own === undefined || /filter|include/i.test([own, ...others].join());
}

export async function filterNames(checkout: Checkout): Promise<string[]> {
  if (!mayDefineFilters(checkout)) return [];
  const keys = await git(checkout.root, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."], { allow: [1] });
  return unique(keys.split("\0").flatMap((key) => /^filter\.(.*)\.(?:clean|process)$/s.exec(key)?.[1] ?? []));
}

export function withoutFilters(names: readonly string[]): Config {
  const off = (name: string) => [
    [`filter.${name}.clean`, ""],
    [`filter.${name}.process`, ""],
    [`filter.${name}.required`, "false"],
  ];
  return Object.fromEntries(names.flatMap(off));
}

/** Those of the paths that one of these filters applies to. */
export async function filteredPaths(root: string, names: readonly string[], paths: string[]): Promise<Set<string>> {
  if (!names.length || !paths.length) return new Set();
  const input = paths.map((file) => `${file}\0`).join("");
  const fields = (await git(root, ["check-attr", "-z", "--stdin", "filter"], { input })).split("\0");
  return new Set(paths.filter((_, index) => names.includes(fields[index * 3 + 2] ?? "")));
}
