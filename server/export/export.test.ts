// What the file shows is tested in a browser, in e2e/.
import fs from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "../testing/per-test.ts";

test("a source too large to attach is left out and told, while its entries stay", async () => {
  const repo = sandbox().repo().log("goal", "Make sync reliable");
  repo.write({ "LEDGER.md": repo.read("LEDGER.md") + `${" ".repeat(999)}\n`.repeat(2100) });
  const { code, stdout, stderr } = await repo.waypost(["export", "--out", "run.html"]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("Wrote 1 run to run.html")]);
  expect(stderr).toMatch(/leaves out \d+ of the sources/);
  expect(repo.read("run.html")).toContain("Make sync reliable");
  expect(repo.read("run.html")).not.toContain("source?path=LEDGER.md");
});

test("a record is never overwritten", async () => {
  const repo = sandbox().repo().log("goal", "Make sync reliable");
  const before = repo.read("LEDGER.md");
  const { code, stderr } = await repo.waypost(["export", "--out", "LEDGER.md"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("is a run's record")]);
  expect(repo.read("LEDGER.md")).toBe(before);
});

test("a file that cannot be written is named with the cause", async () => {
  const repo = sandbox().repo().log("goal", "Make sync reliable");
  const { code, stderr } = await repo.waypost(["export", "--out", "missing/run.html"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("Cannot write missing/run.html: it does not exist")]);
});

test("with no run there is no file", async () => {
  const repo = sandbox().repo();
  expect((await repo.waypost(["export", "--out", "run.html"])).code).toBe(2);
  expect(fs.existsSync(repo.path("run.html"))).toBe(false);
});
