import { expect, test } from "vitest";
import { handoff, judgedRun, judgedRuns } from "../testing/judging.ts";
import { sandbox } from "../testing/per-test.ts";

const started = () => sandbox().repo().log("goal", "Sync without duplicates").log("next", "Replay an upload");
const told = ({ severity, rule, line }) => `${severity} ${rule} ${line}`;
const faults = async (repo) => (await judgedRun(repo)).standing.lint.map(told);
const ofRule = async (repo, name) =>
  (await judgedRuns(repo)).flatMap(({ standing }) => standing.lint).filter(({ rule }) => rule === name);

const BOUNDARY = ["Tried: 60 s", "Ruled out: slow links", "Still open: the proxy"];
const WEAK = "Rests on: 3 clean runs against 1 in 6";

test.each([
  [["checkpoint", "Uploads resume", "Leaves open: large files"], ["warning unanchored-checkpoint 5"]],
  [["checkpoint", "Uploads resume", "Anchor: path src/sync"], ["error no-leaves-open 5"]],
  [["checkpoint", "src/sync/push.ts resumes", "Leaves open: large files"], []],
  [["dead-end", "A longer timeout", "Tried: 60 s"], ["error half-dead-end 5"]],
  [["dead-end", "A longer timeout", ...BOUNDARY, WEAK, "Status: eliminated"], ["warning weak-evidence 5"]],
  [["dead-end", "A longer timeout", ...BOUNDARY, WEAK, "Status: deprioritized"], []],
  [["dead-end", "A longer timeout", ...BOUNDARY, "Rests on: 17 clean runs against 1 in 6", "Status: eliminated"], []],
  [["verdict", "The branch is approved", "Anchor: branch main"], ["warning verdict-on-role 5"]],
  [["verdict", "Tests pass in src/sync"], []],
  [["verdict", "May deploy to staging", "About: permission"], []],
  [["ruling", "Key rows by hash", "Why: offline"], ["error ruling-without-loser 5"]],
  [["ruling", "Key rows by hash", "Over: a counter"], ["error missing-field 5"]],
  [["change", "Raised the pool", "Where: staging", "Before: 5", "After: 9", "Why: load"], ["error no-reverse 5"]],
  [["process", "Soak test"], ["error missing-field 5"]],
  [["note", `The token is ghp_${"Ab3dE6gH9".repeat(4)}`], ["error secret 5"]],
])("%j gives %j", async (entry, expected) => {
  expect(await faults(started().log(...entry))).toEqual(expected);
});

test("a run needs a goal and a next action until it is closed", async () => {
  const repo = sandbox().repo().log("note", "Looking around");
  expect(await faults(repo)).toEqual(["warning no-goal 1", "warning no-next 1"]);
  expect(await faults(repo.log("note", "Done", "Status: closed"))).toEqual([]);
});

test("doing what a finding says ends it", async () => {
  const repo = started().log("dead-end", "A longer timeout", "Tried: 60 s");
  const { stdout, code } = await repo.waypost(["lint"]);
  expect([code, stdout]).toEqual([1, expect.stringContaining("LEDGER.md:5  error  half-dead-end")]);
  const [, id] = /Ruled out, Still open and `--supersedes (\w+)`/.exec(stdout);
  await repo.json("add", "dead-end", "Timeout", "--tried=a", "--ruled-out=b", "--still-open=c", "--supersedes", id);
  expect(await repo.waypost(["lint"])).toMatchObject({ code: 0, stdout: "No faults in 1 run.\n" });
});

test("a free-form record gets hints for the fields that it has no place for", async () => {
  const more =
    "- Trim the log\n\n## Decisions\n- Key rows by hash\n\n## What didn't work\n- A longer timeout\n\n## Blockers\n";
  expect(
    await faults(
      sandbox()
        .repo()
        .write({ "HANDOFF.md": handoff("- Uploads resume", more) }),
    ),
  ).toEqual([
    "hint unanchored-checkpoint 7",
    "hint no-leaves-open 7",
    "hint many-next 12",
    "hint ruling-without-loser 15",
    "hint half-dead-end 18",
    "warning empty-section 20",
  ]);
});

test("a habit is counted, not listed in full", async () => {
  const done = Array.from({ length: 25 }, (_, step) => `- Finished part ${step}`).join("\n");
  const found = await ofRule(
    sandbox()
      .repo()
      .write({ "HANDOFF.md": handoff(done) }),
    "no-leaves-open",
  );
  expect([found.length, found.at(-1).message]).toEqual([10, expect.stringContaining("15 more are like it")]);
});

test("a rewritten ledger is an error until the text is back, or a note says why", async () => {
  const repo = started();
  repo.commit();
  const whole = repo.read("LEDGER.md");
  const hash = repo.commit({ "LEDGER.md": whole.replace("without", "with few") });
  expect(await ofRule(repo, "log-rewritten")).toMatchObject([
    {
      severity: "error",
      message: expect.stringContaining(`1 entry was changed or removed, last by ${hash.slice(0, 7)}`),
    },
  ]);
  expect(await faults(repo.log("note", "Rewritten: the goal was misquoted"))).toEqual([]);

  const other = started();
  const before = other.read("LEDGER.md");
  await faults(other);
  expect(await faults(other.write({ "LEDGER.md": before.split("\n\n")[0] }))).toContain("error log-rewritten 1");
  expect(await faults(other.write({ "LEDGER.md": before }))).toEqual([]);
});

test("re-saving a ledger, or overwriting a handoff, is no rewritten log", async () => {
  const repo = started();
  repo.commit({ "HANDOFF.md": `${handoff("- A")}\n## 2026-05-01T10:00:00Z note: Context compacted\n` });
  repo.commit({
    "HANDOFF.md": handoff("- B"),
    "LEDGER.md": `# Sync\n\n${repo.read("LEDGER.md")}`.replaceAll("\n", "\r\n"),
  });
  expect(await ofRule(repo, "log-rewritten")).toEqual([]);
});

function series(...files) {
  const text = (time, session) =>
    `# Checkpoint - ${time}\n\nSession ID: ${session}\n\n## What this session was about\nSync\n\n## Accomplished\n- Work of ${time}\n`;
  return sandbox()
    .folder("state/sync")
    .write(
      Object.fromEntries(files.map(([name, session, time = name]) => [`checkpoint-${name}.md`, text(time, session)])),
    );
}

test("one file a day from one session is normal, but not for weeks, nor two in a day", async () => {
  const ofSeries = async (...files) =>
    (await faults(series(...files))).filter((fault) => /session|competing|mismatch/.test(fault));
  expect(await ofSeries(["2026-05-04T0900", "a1"], ["2026-05-05T0900", "a1"], ["2026-05-06T0900", "a1"])).toEqual([]);
  expect(await ofSeries(["2026-05-04T0900", "a1"], ["2026-05-24T0900", "a1"])).toEqual(["warning session-reused 3"]);
  expect(await ofSeries(["2026-05-04T0900", "a1"], ["2026-05-04T1500", "a1"])).toEqual(["warning competing-records 3"]);
  expect(await ofSeries(["2026-05-04T0900", "a1"], ["2026-05-04T1500", "b2"])).toEqual([]);
  expect(await ofSeries(["2026-05-04T0900", "a1", "2026-05-07T1130"])).toEqual(["warning time-mismatch 1"]);
});

test("two open records with one goal and two next actions compete", async () => {
  const other = handoff("- B").replace("Profile the upload", "Ship it");
  const repo = sandbox()
    .repo()
    .write({ "HANDOFF.md": handoff("- A"), "CHECKPOINT.md": other });
  expect((await ofRule(repo, "competing-records")).map(({ path }) => path).sort()).toEqual([
    "CHECKPOINT.md",
    "HANDOFF.md",
  ]);
  repo.write({ "CHECKPOINT.md": other.replace("Sync field notes", "Export charts") });
  expect(await ofRule(repo, "competing-records")).toEqual([]);
});

test("an error on a colleague's branch does not fail this checkout", async () => {
  const repo = sandbox().repo();
  repo.git("switch", "-c", "other");
  repo.log("process", "Soak test").commit();
  repo.git("switch", "main");
  expect((await repo.waypost(["lint"])).code).toBe(0);
  expect((await repo.waypost(["lint", "--run", (await repo.json("status")).runs[0].id])).code).toBe(1);
});
