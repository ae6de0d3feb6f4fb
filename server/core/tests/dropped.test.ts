import fs from "node:fs";
import { expect, test } from "vitest";
import { briefOf } from "../../brief/brief.ts";
import { entryWith, handoff, judgedRun, judgedRuns } from "../../testing/judging.ts";
import { sandbox } from "../../testing/per-test.ts";

const RULE = "Never reset the production database";
const withRules = (...rules) =>
  handoff("- Started", rules.length ? `## Constraints\n${rules.map((rule) => `- ${rule}\n`).join("")}` : "");
const dropped = async (repo) =>
  (await judgedRun(repo)).entries.filter(({ state }) => state === "dropped").map(({ title }) => title);
const constraints = async (repo) => briefOf(await judgedRun(repo)).markdown.split("## Stop conditions")[0];

function rewritten(...versions) {
  const repo = sandbox().repo();
  for (const version of versions) repo.commit(typeof version === "string" ? { "HANDOFF.md": version } : version);
  return repo;
}

test("a dropped rule names the revision that lost it", async () => {
  const repo = rewritten(withRules(RULE), withRules());
  const lostIn = repo.git("rev-parse", "HEAD");
  repo.commit({ "HANDOFF.md": handoff("- Went on") });
  expect(await entryWith(repo, RULE)).toMatchObject({
    state: "dropped",
    inBrief: true,
    lostIn: { commit: { hash: lostIn } },
  });
});

test("an uncommitted rewrite drops it too, once", async () => {
  const repo = rewritten(withRules(RULE)).write({ "HANDOFF.md": withRules("Do not reset the prod database") });
  expect(await dropped(repo)).toEqual([]);
  expect(await dropped(repo.write({ "HANDOFF.md": withRules() }))).toHaveLength(1);
});

test.each([
  [RULE, "The production database must not be reset"],
  ["Don't push without asking", "Ask before pushing"],
  [
    "Do not email customers. The list holds real addresses, and a mistake cannot be recalled.",
    "Never email or text customers. Use the sandbox inbox.",
  ],
  ["不要删除生产数据库", "禁止删除生产数据库"],
])("%s is not dropped as %s", async (before, after) => {
  expect(await dropped(rewritten(withRules(before), withRules(after)))).toEqual([]);
});

test.each([
  [RULE, "Never reset the staging database"],
  ["Never push to main", "Never deploy on Fridays"],
])("%s is dropped although %s came", async (before, after) => {
  expect(await dropped(rewritten(withRules(before), withRules(after)))).toEqual([before]);
});

test("of two similar rules, the one that went is dropped", async () => {
  const other = "Never reset the production database cache";
  expect(await dropped(rewritten(withRules(RULE, other), withRules(RULE)))).toEqual([other]);
});

test.each([
  [RULE, "Avoid resetting the production database if possible"],
  [RULE, "Never reset the production database unless it is backed up"],
  ["Never spend over 50 dollars on inference", "Never spend over 500 dollars on inference"],
])("%s weakened to %s shows both", async (before, after) => {
  const repo = rewritten(withRules(before), withRules(after));
  expect(await dropped(repo)).toEqual([]);
  expect(await constraints(repo)).toMatch(new RegExp(`${after}.*${before}`));
});

test("a rule that came back, or moved to a file beside the record, is not dropped", async () => {
  expect(await dropped(rewritten(withRules(RULE), withRules(), withRules(RULE)))).toEqual([]);
  const repo = rewritten(withRules(RULE), withRules());
  expect(await dropped(repo)).toEqual([RULE]);
  expect(await dropped(repo.ignore("RULES.md").write({ "RULES.md": `# Rules\n- ${RULE}\n` }))).toEqual([]);
});

test("what was dropped before the goal changed stays out of the brief, and stays known", async () => {
  const repo = rewritten(
    withRules(RULE),
    withRules(),
    withRules().replace("Sync field notes without duplicates", "Draw the yearly charts"),
  );
  expect(await dropped(repo)).toEqual([RULE]);
  expect(await constraints(repo)).not.toContain(RULE);
});

test("a lift and a restoration outlast the next overwrite", async () => {
  const other = "Never email customers";
  const repo = rewritten(withRules(RULE, other), withRules());
  const [lifted, restored] = [await entryWith(repo, RULE), await entryWith(repo, other)];
  const now = new Date().toISOString();
  fs.appendFileSync(
    repo.path("HANDOFF.md"),
    `\n## ${now} note: Lifted\n- Lifts: ${lifted.id}\n\n## ${now} constraint: ${other}\n- Supersedes: ${restored.id}\n`,
  );
  for (const round of [1, 2]) {
    const text = await constraints(repo);
    expect([text.includes(RULE), text.includes(other), text.includes("dropped")]).toEqual([false, true, false]);
    repo.commit({ "HANDOFF.md": handoff(`- Overwritten ${round}`) });
  }
});

test("switching branches drops nothing", async () => {
  const repo = rewritten(withRules());
  repo.git("switch", "-c", "work");
  await judgedRun(repo.write({ "HANDOFF.md": withRules(RULE) }));
  repo.commit();
  repo.git("switch", "main");
  const runs = await judgedRuns(repo);
  expect(runs.map(({ run }) => [run.branch, run.counts.dropped]).sort()).toEqual([
    ["main", 0],
    ["work", 0],
  ]);
});

test("a long ledger's entries each keep the commit that appended them", async () => {
  const repo = sandbox().repo();
  const hashes = [1, 2, 3, 4].map((count) =>
    repo.log("verdict", `Round ${count} passes`).commit({ "README.md": `${count}\n` }),
  );
  const { entries, standing } = await judgedRun(repo);
  expect(entries.map(({ freshness }) => freshness.baseline.commit.slice(0, 10))).toEqual(hashes);
  expect(standing.revisions.map(({ added, lost }) => [added, lost])).toEqual(hashes.map(() => [1, 0]));
});
