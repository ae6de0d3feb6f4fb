// What people and agents do to a repository, chosen at random.
import fs from "node:fs";
import type { Folder } from "../../server/testing/folder.ts";
import { filesIn } from "./oracle.ts";

export type Pick = <T>(choices: readonly T[]) => T;

export const FOLDERS = ["src/sync", "src/sync-admin", "src/report", "docs", "my notes/été"];
const NAMES = ["push.ts", "pull.ts", "chart.ts", "data.json", "plan b.ts"];
/** Few, so that content often comes back to what it was. */
const VERSIONS = ["one\n", "two\n", "six\n"];

const anyPath = (pick: Pick) => `${pick(FOLDERS)}/${pick(NAMES)}`;
const existing = (repo: Folder, pick: Pick) => pick(filesIn(repo.dir).sort()) ?? "README.md";
const edit = (repo: Folder, pick: Pick, file = existing(repo, pick)) =>
  repo.write({ [file]: `${file} ${pick(VERSIONS)}` });

/** A conflict ends the move; the tree is then whatever git left, and the oracle reads that. */
function attempt(repo: Folder, ...args: string[]): void {
  try {
    repo.git(...args);
  } catch {
    repo.git("reset", "--hard");
    if (fs.existsSync(repo.path(".git/rebase-merge"))) repo.git("rebase", "--abort");
  }
}

/** Leaves a branch "side" with two commits of its own, and main one commit further. */
function diverge(repo: Folder, pick: Pick): void {
  repo.commit();
  repo.git("switch", "-C", "side");
  for (let count = 0; count < 2; count++) edit(repo, pick).commit();
  repo.git("switch", "main");
  edit(repo, pick).commit();
}

export const MOVES: Record<string, (repo: Folder, pick: Pick) => unknown> = {
  edit: (repo, pick) => edit(repo, pick).commit(),
  dirty: (repo, pick) => edit(repo, pick),
  untracked: (repo, pick) => edit(repo, pick, anyPath(pick)),
  staged: (repo, pick) => edit(repo, pick).git("add", "-A"),
  ignored: (repo, pick) => repo.write({ [`${pick(FOLDERS)}/debug.log`]: pick(VERSIONS) }),
  touch: (repo, pick) => {
    const file = existing(repo, pick);
    repo.write({ [file]: fs.existsSync(repo.path(file)) ? repo.read(file) : "" });
  },
  commit: (repo) => repo.commit(),
  discard: (repo) => repo.git("reset", "--hard"),
  revert: (repo, pick) => attempt(repo, "revert", "--no-edit", pick([repo.commit(), "HEAD~1"])),
  editAndRevert: (repo, pick) => {
    repo.commit();
    attempt(repo, "revert", "--no-edit", edit(repo, pick).commit());
  },
  rename: (repo, pick) => {
    const [from, to] = [existing(repo, pick), anyPath(pick)];
    if (from !== to && fs.existsSync(repo.path(from))) repo.write({ [to]: repo.read(from), [from]: null }).commit();
  },
  delete: (repo, pick) => {
    fs.rmSync(repo.path(existing(repo, pick)), { force: true });
    if (pick([true, false])) repo.commit();
  },
  amend: (repo, pick) =>
    (pick([true, false]) ? edit(repo, pick) : repo).git("commit", "-a", "--amend", "--allow-empty", "-m", "Amended"),
  rebase: (repo, pick) => {
    repo.commit();
    repo.git("switch", "-C", "base", pick(["HEAD~1", "HEAD"]));
    edit(repo, pick).commit();
    repo.git("switch", "main");
    attempt(repo, "rebase", "base");
    repo.git("branch", "-D", "base");
  },
  squash: (repo, pick) => {
    diverge(repo, pick);
    attempt(repo, "merge", "--squash", "side");
    repo.commit();
    repo.git("branch", "-D", "side");
  },
  merge: (repo, pick) => {
    diverge(repo, pick);
    attempt(repo, "merge", "--no-edit", "side");
    repo.git("branch", "-D", "side");
  },
  stash: (repo) => attempt(repo, "stash", "--include-untracked"),
  unstash: (repo) => repo.git("stash", "list") && attempt(repo, "stash", "pop"),
};
