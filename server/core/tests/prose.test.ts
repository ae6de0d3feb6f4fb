import fs from "node:fs";
import { expect, test } from "vitest";
import { entryWith, handoff, judgedRun, statusOf } from "../../testing/judging.ts";
import { sandbox } from "../../testing/per-test.ts";
import { sourceFile } from "../../testing/sandbox.ts";

const PUSH = "src/sync/push.ts";
const PASSED = "- Sync tests pass for `src/sync`, 31/31";
const status = (repo) => statusOf(repo, "Sync tests pass");
const header = (hash) => `\n**Commit:** ${hash}\n`;
const age = (repo, file, seconds) => fs.utimesSync(repo.path(file), new Date(), new Date(Date.now() - seconds * 1000));

test("a new count renews a verdict, also under a header that was left as it was", async () => {
  const repo = sandbox().repo();
  const old = header(repo.head());
  repo.commit({ "HANDOFF.md": handoff(PASSED, "", old) });
  repo.commit({ [PUSH]: "changed\n" });
  expect(await status(repo)).toBe("stale content-changed");
  repo.commit({ "HANDOFF.md": handoff(PASSED.replace("31/31", "33/33"), "", old) });
  expect((await entryWith(repo, "Sync tests pass")).freshness).toMatchObject({
    status: "fresh",
    baseline: { rule: "introduced" },
  });
});

test("renaming the record renews nothing", async () => {
  const repo = sandbox().repo();
  repo.commit({ "HANDOFF.md": handoff(PASSED) });
  repo.commit({ [PUSH]: "changed\n" });
  repo.commit({ "HANDOFF.md": null, "docs/HANDOFF.md": handoff(PASSED) });
  expect(await status(repo)).toBe("stale content-changed");
});

test("a verdict written on a branch keeps that commit as its baseline after a merge", async () => {
  const repo = sandbox().repo();
  repo.commit({ "HANDOFF.md": handoff("- Started") });
  repo.git("switch", "-c", "work");
  const written = repo.commit({ "HANDOFF.md": handoff(`- Started\n${PASSED}`) });
  repo.commit({ [PUSH]: "changed\n" });
  repo.git("switch", "main");
  repo.commit({ "HANDOFF.md": handoff("- Started", "## Constraints\n- Never push to the field server\n") });
  repo.git("merge", "--no-edit", "work");
  const { freshness } = await entryWith(repo, "Sync tests pass");
  expect([freshness.status, freshness.baseline.commit.slice(0, 10)]).toEqual(["stale", written]);
  expect((await judgedRun(repo)).run.counts.dropped).toBe(0);
});

test("the oldest commit of a shallow clone is no baseline", async () => {
  const repo = sandbox().repo();
  repo.commit({ "HANDOFF.md": handoff(PASSED) });
  repo.commit({ [PUSH]: "changed\n" });
  repo.git("clone", "--depth=1", `file://${repo.dir}`, "../shallow");
  expect(await status(repo.box.folder("shallow"))).toBe("unchecked history-shallow");
});

test("an untracked record is stale from the start only if a file changed after it", async () => {
  const edited = sandbox()
    .repo()
    .write({ "HANDOFF.md": handoff(PASSED), [PUSH]: "changed\n" });
  age(edited, "HANDOFF.md", 60);
  expect(await status(edited)).toBe("stale content-changed");
  const touched = sandbox()
    .repo()
    .write({ "HANDOFF.md": handoff(PASSED), [PUSH]: sourceFile("push") });
  age(touched, "HANDOFF.md", 60);
  expect(await status(touched)).toBe("fresh");
});

test("an old untracked record is stale from the start after later commits, and lags by them", async () => {
  const repo = sandbox()
    .repo()
    .ignore("HANDOFF.md")
    .write({ "HANDOFF.md": handoff(PASSED) });
  fs.utimesSync(repo.path("HANDOFF.md"), new Date(), new Date(repo.box.tick()));
  repo.commit({ [PUSH]: "changed\n" }, "Batch the uploads");
  expect((await entryWith(repo, "Sync tests pass")).freshness.reasons[0].message).toContain("Batch the uploads");
  expect((await judgedRun(repo)).run.lag).toEqual({ commits: 1, dirtyFiles: 0 });
});

test("what was first seen outlives the index and later rewrites", async () => {
  const repo = sandbox()
    .repo()
    .ignore("HANDOFF.md")
    .write({ "HANDOFF.md": handoff(PASSED) });
  expect(await status(repo)).toBe("fresh");
  repo.commit({ [PUSH]: "changed\n" });
  fs.rmSync(`${repo.box.home}/index.db`);
  expect(await status(repo.write({ "HANDOFF.md": handoff(`- Tuned it\n${PASSED}`) }))).toBe("stale content-changed");
});

test("a record caught half written does not renew its claims", async () => {
  const repo = sandbox()
    .repo()
    .ignore("HANDOFF.md")
    .write({ "HANDOFF.md": handoff(PASSED) });
  await status(repo);
  repo.commit({ [PUSH]: "changed\n" });
  const moment = new Date();
  for (const text of [handoff("- Tuned it"), handoff(`- Tuned it\n${PASSED}`)]) {
    fs.utimesSync(repo.write({ "HANDOFF.md": text }).path("HANDOFF.md"), moment, moment);
    await judgedRun(repo);
  }
  expect(await status(repo)).toBe("stale content-changed");
});

test.each([
  ["- Sync tests pass in src/sync.", ["src/sync"]],
  ["- Sync tests pass (see `push.ts:12-20`)", [PUSH]],
  ["- Sync tests pass for [the chart](src/report/chart.ts#L4)", ["src/report/chart.ts"]],
  ["- Sync tests pass: `npm test -- src/sync`", ["src/sync"]],
  ["- Sync tests pass: `node src/sync/push.ts --check`", []],
  ["- Sync tests pass for **src/sync/*.ts**", ["src/sync/*.ts"]],
  ["- Sync tests pass on Node.js 20.11 for GET /api/sync and read/write clients", []],
])("the scope of %s", async (line, scope) => {
  const repo = sandbox().repo();
  repo.commit({ "HANDOFF.md": handoff("- Started", `## Verification\n${line}\n`) });
  expect((await entryWith(repo, "Sync tests pass")).freshness).toMatchObject({ status: "fresh", scope });
});

test.each([
  ["Wrote the upload in push.ts", "broken path-missing"],
  [`Removed the retry loop from \`${PUSH}\``, "broken path-missing"],
  [`Deleted \`${PUSH}\``, "fresh"],
  [`\`${PUSH}\` is no longer needed`, "fresh"],
  ["Wrote `src/sync/later.ts`, which nobody committed", "unanchored"],
])("once the file is gone, %s", async (line, expected) => {
  const repo = sandbox().repo();
  repo.commit({ "HANDOFF.md": handoff(`- ${line}`) });
  repo.commit({ [PUSH]: null });
  expect(await statusOf(repo, line.slice(0, 9))).toBe(expected);
});

test("a commit that prose calls reverted is not flagged for it", async () => {
  const repo = sandbox().repo();
  const hash = repo.commit({ [PUSH]: "attempt\n" });
  repo.git("revert", "--no-edit", hash);
  repo.commit({ "HANDOFF.md": handoff(`- Reverted ${hash}\n- Sped it up in ${hash}`) });
  expect([await statusOf(repo, "Reverted"), await statusOf(repo, "Sped it up")]).toEqual([
    "unanchored",
    "stale commit-reverted",
  ]);
});

test("commits to records are no lag, and a next action tells its age", async () => {
  const repo = sandbox().repo();
  repo.commit({ "HANDOFF.md": handoff("- Started") });
  repo.commit({ [PUSH]: "one\n" });
  repo.commit({ "HANDOFF.md": handoff("- Started\n- Went on") });
  repo.commit({ [PUSH]: "two\n" });
  const { run, entries } = await judgedRun(repo);
  expect([run.lag, entries.find(({ kind }) => kind === "next").freshness.commitsOld]).toEqual([
    { commits: 1, dirtyFiles: 0 },
    2,
  ]);
});

test("a commit that arrived after an untracked record counts as later, whatever its date", async () => {
  const repo = sandbox()
    .repo()
    .ignore("HANDOFF.md")
    .write({ "HANDOFF.md": handoff(PASSED) });
  repo.git("status");
  repo.commit({ [PUSH]: "changed\n" });
  expect([await status(repo), (await judgedRun(repo)).run.lag.commits]).toEqual(["stale content-changed", 1]);
});
