import fs from "node:fs";
import { expect, test } from "vitest";
import { handoff, judgedRuns, statusOf } from "../../testing/judging.ts";
import { sandbox } from "../../testing/per-test.ts";

const places = async (folder, options) =>
  (await judgedRuns(folder, options)).map(({ run }) => `${run.place} ${run.branch} ${run.files}`).sort();

function withRecord() {
  const repo = sandbox().repo();
  repo.commit({ "HANDOFF.md": handoff("- Started") });
  return repo;
}

test("a worktree's copy is a run only once it differs, and the worktree is no change to the one that holds it", async () => {
  const repo = withRecord().log("verdict", "All passes");
  expect(await statusOf(repo, "All passes")).toBe("fresh");
  repo.git("worktree", "add", "-b", "side", ".worktrees/side");
  expect(await places(repo)).toEqual(["checkout main HANDOFF.md", "checkout main LEDGER.md"]);
  expect(await statusOf(repo, "All passes")).toBe("fresh");
  const side = repo.box.folder("app/.worktrees/side");
  side.commit({ "HANDOFF.md": handoff("- Went on") });
  expect(await places(repo)).toEqual([
    "checkout main HANDOFF.md",
    "checkout main LEDGER.md",
    "worktree side HANDOFF.md",
  ]);
  expect(await places(side)).toEqual(["checkout main LEDGER.md", "worktree side HANDOFF.md"]);
  expect(await places(side, { alone: true })).toEqual(["worktree side HANDOFF.md"]);
});

test("an untracked record stays as a closed run when its worktree is removed", async () => {
  const repo = sandbox().repo();
  repo.git("worktree", "add", "-b", "side", "../side");
  repo.box.folder("side").write({ "HANDOFF.md": handoff("- Started") });
  await judgedRuns(repo);
  repo.git("worktree", "remove", "--force", "../side");
  const [{ run, entries }] = await judgedRuns(repo);
  expect([run.state, run.place, run.branch, entries.length]).toEqual(["closed", "deleted", "side", 3]);
});

test("a record that is renamed, or that git keeps, leaves no closed run", async () => {
  const repo = sandbox()
    .repo()
    .write({ "HANDOFF.md": handoff("- Started") });
  await judgedRuns(repo);
  repo.write({ "HANDOFF.md": null, "docs/HANDOFF.md": handoff("- Started") });
  expect(await places(repo)).toEqual(["checkout main docs/HANDOFF.md"]);
  repo.commit();
  repo.commit({ docs: null });
  expect(await places(repo)).toEqual([]);
});

test("a branch's run is judged at its tip, and stands once beside its remote", async () => {
  const origin = withRecord();
  origin.git("switch", "-c", "charts");
  origin.commit({ "HANDOFF.md": handoff("- Chart tests pass for `src/report`") });
  origin.git("switch", "main");
  origin.git("clone", ".", "../lead");
  const lead = origin.box.folder("lead").write({ "src/report/chart.ts": "dirty\n" });
  expect(await places(lead)).toEqual(["branch origin/charts HANDOFF.md", "checkout main HANDOFF.md"]);
  expect(await statusOf(lead, "Chart tests")).toBe("fresh");
  lead.git("branch", "charts", "origin/charts");
  origin.git("switch", "charts");
  origin.commit({ "src/report/chart.ts": "changed\n" });
  lead.git("fetch");
  expect(await places(lead)).toEqual(["branch origin/charts HANDOFF.md", "checkout main HANDOFF.md"]);
  expect(await statusOf(lead, "Chart tests")).toBe("stale content-changed");
});

test("a branch that was squash-merged, or changed only code, adds no run", async () => {
  const repo = withRecord();
  for (const [name, files] of [
    ["code", { "README.md": "x\n" }],
    ["done", { "HANDOFF.md": handoff("- Finished") }],
  ]) {
    repo.git("switch", "-c", name, "main");
    repo.commit(files);
  }
  repo.git("switch", "main");
  repo.git("merge", "--squash", "done");
  repo.commit();
  repo.commit({ "HANDOFF.md": handoff("- Something new") });
  expect(await places(repo)).toEqual(["checkout main HANDOFF.md"]);
});

test("a series kept elsewhere is unchecked until its repository is opened too", async () => {
  const repo = sandbox().repo();
  const text = `# Checkpoint - 2026-05-01T0900\n\nSession ID: a\nRepository: ${repo.dir}\nBranch: main at ${repo.head()}\n\n## Accomplished\n- Sync tests pass for \`src/sync\`\n\n## Pending\n- Next step: Profile\n`;
  const store = repo.box.folder("state").write({ "app/checkpoint-2026-05-01T0900.md": text });
  store.git("init");
  store.commit();
  repo.commit({ "src/sync/push.ts": "changed\n" });
  expect(await statusOf(store, "Sync tests")).toBe("unchecked outside-roots");
  expect(await statusOf(store, "Sync tests", { paths: [store.dir, repo.dir] })).toBe("stale content-changed");
});

test("a linked folder is read once its target is opened, as part of the repository that links to it", async () => {
  const repo = sandbox().repo().ignore("thoughts");
  const notes = repo.box.folder("notes").write({ "shared/HANDOFF.md": handoff("- Started") });
  fs.symlinkSync(notes.dir, repo.path("thoughts"));
  const { runs, problems } = await repo.json("status");
  expect([runs, problems[0].message]).toEqual([[], expect.stringContaining(`Open ${notes.dir}`)]);
  expect(await places(repo, { paths: [repo.dir, notes.dir] })).toEqual(["checkout main thoughts/shared/HANDOFF.md"]);
});

test("a subfolder gives its own runs, and a file is a record whatever its name and place", async () => {
  const repo = withRecord().write({
    "docs/HANDOFF.md": handoff("- Wrote"),
    "vendor/jottings.rst": "## Next\n- Go on\n",
  });
  expect(await places(repo, { paths: [repo.path("docs")] })).toEqual(["checkout main docs/HANDOFF.md"]);
  expect(await places(repo, { paths: [repo.path("vendor/jottings.rst")] })).toEqual([
    "checkout main vendor/jottings.rst",
  ]);
});

test("settings add and exclude paths and map headings, and --explain says so", async () => {
  const settings = `{ // ours\n "include": ["vendor/jottings.md"], "exclude": ["HANDOFF.md"], "headings": {"Graveyard": "dead-end", "X": "nope"}, }`;
  const repo = withRecord().write({
    ".waypost.json": settings,
    "vendor/jottings.md": "## Graveyard\n- Bigger chunks\n",
  });
  const { runs, problems, explanation } = await repo.json("show", "--explain");
  expect(runs.map(({ files, entries }) => [files, entries[0].kind])).toEqual([[["vendor/jottings.md"], "dead-end"]]);
  expect(problems[0].message).toContain('"nope"');
  expect(explanation.files).toContainEqual({
    path: repo.path("HANDOFF.md"),
    taken: false,
    why: "the settings exclude it",
  });
  expect(explanation.rules[runs[0].id][runs[0].entries[0].id]).toMatch(/graveyard/i);
});
