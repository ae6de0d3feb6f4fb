import fs from "node:fs";
import { expect, test } from "vitest";
import { judgedRun } from "../../testing/judging.ts";
import { sandbox } from "../../testing/per-test.ts";
import { BIN } from "../../testing/sandbox.ts";
import { until } from "../../testing/until.ts";
import { noteIntent } from "../../world/intent.ts";

const started = () => sandbox().repo().log("goal", "Sync");
const titles = async (repo) => (await judgedRun(repo)).entries.map(({ title }) => title);

test("of writers at once none is lost, and of those with one ETag exactly one wins", async () => {
  const repo = started();
  const names = ["A", "B", "C", "D", "E"];
  await Promise.all(names.map((name) => repo.json("add", "note", name)));
  expect((await titles(repo)).sort()).toEqual([...names, "Sync"]);
  const { etag } = (await judgedRun(repo)).run;
  const outcomes = await Promise.all(names.map((name) => repo.waypost(["add", "next", name, "--if-match", etag])));
  expect(outcomes.map(({ code }) => code).sort()).toEqual([0, 1, 1, 1, 1]);
  expect(repo.git("status", "--porcelain")).toBe("?? LEDGER.md");
});

test("a read-only record is left as it was", async () => {
  const repo = started();
  fs.chmodSync(repo.path("LEDGER.md"), 0o444);
  const { code, stderr } = await repo.waypost(["add", "note", "More"]);
  expect([code, stderr, await titles(repo)]).toEqual([
    2,
    expect.stringMatching(/is as it was: it is read-only/),
    ["Sync"],
  ]);
});

test("a write that runs out of room halfway is taken back", async () => {
  const repo = started();
  // The limit is on each file, and 1 KB short of it the record is the only one that is near it.
  const limit = 8 * 2 ** 20;
  const before = repo.read("LEDGER.md").padEnd(limit - 1024, `${" ".repeat(999)}\n`);
  repo.commit({ "LEDGER.md": before });
  const add = [process.execPath, BIN, "add", "note", "More", "--text", "word ".repeat(2000)];
  const script = `trap "" XFSZ; ulimit -f ${limit / 1024}; exec "$@"`;
  const { code, stderr } = await repo.box.spawn("bash", ["-c", script, "-", ...add], { cwd: repo.dir }).ended;
  expect([code, stderr]).toEqual([2, expect.stringContaining("is as it was: the file has reached the largest size")]);
  expect(repo.read("LEDGER.md") === before).toBe(true);
});

test("half an entry that a killed writer left is not read, and the next writer takes it back", async () => {
  const repo = started();
  const [file, meant] = [repo.path("LEDGER.md"), "## 2026-05-01T10:00:00Z constraint: Never push to main\n"];
  noteIntent(repo.box.home, file, fs.statSync(file).size, Buffer.from(meant));
  fs.appendFileSync(file, meant.slice(0, -9));
  expect(await titles(repo)).toEqual(["Sync"]);
  const { stderr } = await repo.waypost(["add", "note", "Next"]);
  expect(stderr).toContain("was interrupted; its entry is not recorded");
  expect(await titles(repo)).toEqual(["Sync", "Next"]);
});

test("the lock of a killed writer is cleared", async () => {
  const repo = started();
  const hold = `import { withLock } from ${JSON.stringify(new URL("../lock.ts", import.meta.url))};
    await withLock(process.argv[1], () => { console.log("held"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); });`;
  const args = ["--import", "tsx", "--input-type=module", "-e", hold, repo.path("LEDGER.md")];
  const { child, output, ended } = repo.box.spawn(process.execPath, args, { cwd: process.cwd() });
  await until("the lock", () => output.stdout);
  child.kill("SIGKILL");
  await ended;
  expect(fs.existsSync(repo.path("LEDGER.md.lock"))).toBe(true);
  await repo.json("add", "note", "Next");
  expect([await titles(repo), fs.existsSync(repo.path("LEDGER.md.lock"))]).toEqual([["Sync", "Next"], false]);
});
