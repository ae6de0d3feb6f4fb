import fs from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "../../testing/per-test.ts";
import { BIN } from "../../testing/sandbox.ts";

const page = fs.readFileSync(new URL("../../../docs/agents.md", import.meta.url), "utf8");

test("the manual's steps, run word for word, lead from init to a second agent's brief", async () => {
  const repo = sandbox().repo();
  const bin = repo.box.folder("bin");
  fs.symlinkSync(BIN, bin.path("waypost"));
  const outcomes = [];
  for (const [, script] of page.matchAll(/```sh\n(.*?)```/gs)) {
    const options = { cwd: repo.dir, env: { PATH: `${bin.dir}:${process.env.PATH}` } };
    outcomes.push(await repo.box.spawn("sh", ["-e", "-c", script], options).ended);
  }
  expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 0, 0, 1]);
  const [hook, resumed] = outcomes.slice(-2).map(({ stdout }) => stdout);
  for (const told of ["Do not change the wire format", "keep-alive", "A longer time-out", "The policy retries"])
    expect(JSON.parse(hook).hookSpecificOutput.additionalContext).toContain(told);
  expect(resumed).toMatch(/Re-check first.*The policy retries.*versions +✗ fails.*Retry once/s);
});
