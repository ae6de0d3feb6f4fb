import { describe, expect, test } from "vitest";
import { handoff, statusOf } from "../../testing/judging.ts";
import { sandbox } from "../../testing/per-test.ts";
import { sourceFile } from "../../testing/sandbox.ts";

const PUSH = "src/sync/push.ts";
const ORIGINAL = sourceFile("push");
const withLine = (text, line, content) => text.split("\n").with(line, content).join("\n");
const inserted = (text, line, content) => text.split("\n").toSpliced(line, 0, content).join("\n");
const WORK = withLine(ORIGINAL, 10, "retryWithBackoff();");

/** A checkpoint on one commit of branch "work", with main checked out. */
function onBranch(content = WORK) {
  const repo = sandbox().repo().ignore("LEDGER.md");
  repo.git("switch", "-c", "work");
  const hash = repo.commit({ [PUSH]: content }, "Retry with backoff");
  repo.log("checkpoint", "Uploads resume", `Anchor: commit ${hash}`).git("switch", "main");
  return { repo, hash };
}

function onMain(files) {
  const repo = sandbox().repo().ignore("LEDGER.md");
  return repo.log("checkpoint", "Uploads resume", `Anchor: commit ${repo.commit(files)}`);
}

const status = (repo) => statusOf(repo, "Uploads resume");

describe("a checkpoint lives on", () => {
  test("through a cherry-pick onto a file that has moved on", async () => {
    const { repo, hash } = onBranch();
    repo.commit({ [PUSH]: withLine(ORIGINAL, 1, "// note") });
    repo.git("cherry-pick", hash);
    repo.git("commit", "--amend", "--reset-author", "-m", "Other words");
    expect(await status(repo)).toBe("fresh commit-rewritten");
  });

  test("through a squash whose later commit overwrote its lines", async () => {
    const { repo } = onBranch();
    repo.git("switch", "work");
    repo.commit({ [PUSH]: withLine(ORIGINAL, 10, "retryWithJitter();") });
    repo.git("switch", "main");
    repo.git("merge", "--squash", "work");
    repo.commit({}, "Retries (#4)");
    repo.git("branch", "-D", "work");
    expect(await status(repo)).toBe("fresh commit-rewritten");
  });

  test("through an amend of its message", async () => {
    const repo = onMain({ [PUSH]: WORK });
    repo.git("commit", "--amend", "-m", "Better words");
    expect(await status(repo)).toBe("fresh commit-rewritten");
  });

  test("but not in unrelated work on the same file", async () => {
    const { repo } = onBranch();
    repo.commit({ [PUSH]: withLine(ORIGINAL, 3, "// other") });
    expect(await status(repo)).toBe("broken commit-unreachable");
  });

  test("nor in an amend that took the work out", async () => {
    const repo = onMain({ [PUSH]: WORK });
    repo.write({ [PUSH]: withLine(ORIGINAL, 3, "// other") }).git("commit", "-a", "--amend", "--no-edit");
    expect(await status(repo)).toBe("stale commit-reverted");
  });

  test("on the branch that the record's header names", async () => {
    const { repo, hash } = onBranch();
    repo.write({
      "LEDGER.md": null,
      "HANDOFF.md": handoff(`- Uploads resume in commit ${hash}`, "", "\n**Branch:** work\n"),
    });
    expect(await status(repo)).toBe("fresh");
  });
});

describe("a checkpoint is stale when its work is taken back", () => {
  test("by hand, with other edits to the same file", async () => {
    const repo = onMain({ [PUSH]: WORK });
    repo.commit({ [PUSH]: `${withLine(ORIGINAL, 2, "// note")}// end\n` }, "Tidy");
    expect(await status(repo)).toBe("stale commit-reverted");
  });

  test("in the working tree", async () => {
    expect(await status(onMain({ [PUSH]: WORK }).write({ [PUSH]: ORIGINAL }))).toBe("stale commit-reverted");
  });

  test("by removing the lines that it added", async () => {
    const repo = onMain({ [PUSH]: inserted(ORIGINAL, 10, "retryWithBackoff();") });
    repo.commit({ [PUSH]: withLine(ORIGINAL, 1, "// note") });
    expect(await status(repo)).toBe("stale commit-reverted");
  });

  test("after a rebase", async () => {
    const { repo } = onBranch();
    repo.commit({ "README.md": "moved on\n" });
    repo.git("rebase", "main", "work");
    repo.git("revert", "--no-edit", "HEAD");
    expect(await status(repo)).toBe("stale commit-reverted");
  });
});

describe("a checkpoint is not undone", () => {
  test.each([
    ["its changed line is changed again", WORK, withLine(ORIGINAL, 10, "retryWithJitter();")],
    ["its added line is changed", inserted(ORIGINAL, 10, "retry(1);"), inserted(ORIGINAL, 10, "retry(2);")],
    ["its appended line is changed", `${ORIGINAL}retry(1);\n`, `${ORIGINAL}retry(2);\n`],
    ["the whole file is rewritten", WORK, "export {};\n"],
  ])("when %s", async (_, work, later) => {
    const repo = onMain({ [PUSH]: work });
    repo.commit({ [PUSH]: later });
    expect(await status(repo)).toBe("fresh");
  });

  test("when its new file is renamed, or its lines move to another file", async () => {
    const repo = onMain({ "src/backoff.ts": sourceFile("backoff") });
    repo.commit({ "src/backoff.ts": null, "src/sync/backoff.ts": `${sourceFile("backoff")}// moved\n` });
    expect(await status(repo)).toBe("fresh");
  });

  test("when only part of it is taken back", async () => {
    const repo = onMain({ [PUSH]: WORK, "README.md": "retries\n" });
    repo.commit({ "README.md": "# Field notes\n" });
    expect(await status(repo)).toBe("fresh");
  });
});

test("an unknown commit breaks an uncommitted entry, and leaves a committed one unchecked", async () => {
  const repo = sandbox().repo().log("checkpoint", "Uploads resume", "Anchor: commit abc1234def");
  expect(await status(repo)).toBe("broken commit-missing");
  repo.commit();
  expect(await status(repo)).toBe("unchecked commit-not-here");
});

test("a branch deleted after a fast-forward is no fault, and one that was never merged is", async () => {
  const { repo } = onBranch();
  repo
    .log("checkpoint", "Named by branch", "Anchor: branch work")
    .log("checkpoint", "Named wrongly", "Anchor: branch other");
  repo.git("merge", "work");
  repo.git("branch", "-d", "work");
  expect([await statusOf(repo, "Named by branch"), await statusOf(repo, "Named wrongly")]).toEqual([
    "fresh",
    "broken branch-missing",
  ]);
});

describe("a next action", () => {
  const planned = (step) => {
    const { repo } = onBranch();
    return repo.log("next", step);
  };

  test.each(["merge --no-ff --no-edit", "merge", "merge --squash"])(
    "to merge a branch is done after git %s",
    async (how) => {
      const repo = planned("Merge `work` into main");
      expect(await statusOf(repo, "Merge `work`")).toBe("fresh");
      repo.git(...how.split(" "), "work");
      repo.commit({}, "Land it");
      expect(await statusOf(repo, "Merge `work`")).toBe("stale already-done");
    },
  );

  test("to merge a branch that has no commits yet is not done", async () => {
    const repo = planned("Merge branch empty");
    repo.git("branch", "empty");
    expect(await statusOf(repo, "Merge branch empty")).toBe("fresh");
  });

  test.each([
    ["next", "Get PR #12 reviewed and merged", "stale already-done"],
    ["next", "Wait for https://forge.example/a/b/pull/12 to merge", "stale already-done"],
    ["blocker", "Waiting on PR #12", "stale already-done"],
    ["blocker", "PR #12 is not merged yet", "stale already-done"],
    ["next", "Merge PRs #12 and #13", "fresh"],
    ["next", "After PR #12 merges, cut a release", "unanchored"],
    ["next", "Fix the regression from PR #12", "unanchored"],
    ["next", "Do not merge PR #12", "unanchored"],
    ["blocker", "Waiting on upstream PR #12", "unanchored"],
  ])("%s: %s", async (kind, title, expected) => {
    const repo = sandbox().repo().log(kind, title);
    repo.commit({ "README.md": "one\n" }, "Merge pull request #12 from team/retries");
    repo.commit({ "README.md": "two\n" }, "Prepare for #13");
    expect(await statusOf(repo, title)).toBe(expected);
  });
});
