import fs from "node:fs";
import { expect, test } from "vitest";
import { entryWith, judgedRun, statusOf } from "../../testing/judging.ts";
import { sandbox } from "../../testing/per-test.ts";
import { BIN } from "../../testing/sandbox.ts";
import { until } from "../../testing/until.ts";

const verdicts = async (repo) => (await judgedRun(repo)).entries.filter(({ kind }) => kind === "verdict");
const sh = (script) => ["--", "sh", "-c", script];

test("output and exit code pass through, and the verdict keeps the end of the output, masked", async () => {
  const repo = sandbox().repo();
  const secret = `ghp_${"Ab3dE6gH9".repeat(4)}`;
  const script = "seq 1 50; printf '10%%\\r\\033[32m100%%\\033[0m\\n## forged\\n```\\n'; echo key $KEY; exit 3";
  const { code, stdout } = await repo.waypost(["run", "--title", "Suite", ...sh(script)], { env: { KEY: secret } });
  expect([code, stdout.split("\n")[0], stdout.includes(secret), stdout.includes("Recorded")]).toEqual([
    3,
    "1",
    true,
    false,
  ]);
  const { entries, standing } = await judgedRun(repo);
  expect(entries).toMatchObject([{ title: "Suite", tier: "verified", fields: { result: "fail" } }]);
  expect(entries[0].text).toMatch(/^````\n35\n[\d\n]+100%\n## forged\n```\nkey \[masked:access-token\]\n````$/);
  expect(standing.lint.map(({ rule }) => rule)).not.toContain("secret");
});

test("a path in the command does not narrow what was judged", async () => {
  const repo = sandbox().repo();
  await repo.waypost(["run", "--", "ls", "src/sync"]);
  expect(await statusOf(repo, "ls src/sync")).toBe("fresh");
  expect(await statusOf(repo.write({ "src/report/chart.ts": "new\n" }), "ls src/sync")).toBe("stale content-changed");
});

test("a command that edits its own scope leaves a stale verdict", async () => {
  const repo = sandbox().repo();
  await repo.waypost(["run", "--path", "src/sync", ...sh("echo x >> src/sync/push.ts")]);
  expect((await verdicts(repo))[0].freshness.reasons[0].files).toMatchObject([{ path: "src/sync/push.ts" }]);
});

test("repeats give a base rate, which a dead end takes by id", async () => {
  const repo = sandbox().repo();
  const flaky = sh("echo >> ../count; test -e ../calm || test $(($(wc -l < ../count) % 3)) != 0");
  const first = await repo.waypost(["run", "--repeat", "6", ...flaky]);
  expect([first.code, first.stderr]).toEqual([1, expect.stringContaining("--repeat 8 with no failure")]);
  repo.write({ "../calm": "" });
  await repo.waypost(["run", "--repeat", "3", ...flaky]);
  const [before, after] = await verdicts(repo);
  expect(before).toMatchObject({ state: "superseded", fields: { trials: "6", failures: "2", result: "fail" } });
  const boundary = ["--tried=a", "--ruled-out=b", "--still-open=c"];
  const { entry } = await repo.json("add", "dead-end", "Calm", ...boundary, "--rests-on", after.id);
  expect(entry.evidence).toMatchObject({ grade: "weak", trials: 3, baseRate: 1 / 3, trialsNeeded: 8 });
});

test("what cannot start, or is interrupted, records nothing", async () => {
  const repo = sandbox().repo();
  expect(await repo.waypost(["run", "--", "no such program"])).toMatchObject({
    code: 127,
    stderr: expect.stringContaining("cannot start no such program: it does not exist"),
  });
  const { child, output, ended } = repo.box.spawn(process.execPath, [BIN, "run", ...sh("echo up; exec sleep 60")], {
    cwd: repo.dir,
  });
  await until("the command", () => output.stdout);
  child.kill("SIGTERM");
  expect([(await ended).code, fs.existsSync(repo.path("LEDGER.md"))]).toEqual([143, false]);
});

test("a process that the command leaves running does not hold up the verdict", async () => {
  const repo = sandbox().repo();
  const { code, stdout } = await repo.waypost(["run", ...sh("sleep 300 & echo $!")]);
  process.kill(Number(stdout));
  expect([code, (await verdicts(repo)).length]).toEqual([0, 1]);
});

test("recheck shows the command, and runs it only when told to, in the folder that it ran in", async () => {
  const repo = sandbox().repo();
  const ran = () => repo.read("../ran");
  await repo.waypost(["run", "--path", ".", ...sh(`echo "it's $(basename "$PWD")" >> ../../../ran`)], {
    cwd: repo.path("src/sync"),
  });
  repo.commit({ "src/sync/push.ts": "changed\n" });
  const [{ id }] = await verdicts(repo);
  const refused = await repo.waypost(["recheck", id], { input: "y\n" });
  expect([refused.code, refused.stderr, ran()]).toEqual([
    2,
    expect.stringContaining("cd src/sync && sh"),
    "it's sync\n",
  ]);
  expect((await repo.waypost(["recheck", id, "--yes"])).code).toBe(0);
  expect(ran()).toBe("it's sync\nit's sync\n");
  expect(await verdicts(repo)).toMatchObject([
    { state: "superseded" },
    { state: "active", freshness: { status: "fresh", scope: ["src/sync"] } },
  ]);
});

test("recheck keeps the scope that prose gave, and a pass that is an exit code of 1", async () => {
  const repo = sandbox().repo();
  repo
    .log("verdict", "No TODO is left in src/sync", "Result: pass", "Anchor: command `grep -r TODO src` exit 1")
    .commit();
  await repo.waypost(["recheck", (await entryWith(repo, "No TODO")).id, "--yes"]);
  expect((await verdicts(repo))[1]).toMatchObject({ fields: { result: "pass" }, freshness: { scope: ["src/sync"] } });
});

test("recheck says why it has nothing to run", async () => {
  const repo = sandbox().repo().log("verdict", "Approved", "Id: approval").log("note", "Hello", "Id: hello");
  const said = async (id) => (await repo.waypost(["recheck", id, "--yes"])).stderr;
  expect(await said("approval")).toContain("records no command");
  expect(await said("hello")).toContain("only a verdict");
  expect(await said("other")).toContain("No run here has an entry other");
});
