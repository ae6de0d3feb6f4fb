import { expect, test } from "vitest";
import { handoff, judgedRun } from "../testing/judging.ts";
import { sandbox } from "../testing/per-test.ts";
import { briefOf } from "./brief.ts";
import { HEADINGS } from "./items.ts";

test("a tightening budget cuts by the cost of losing an entry, and is never exceeded unsaid", async () => {
  const repo = sandbox()
    .repo()
    .log("constraint", "Never push")
    .log("next", "Replay the upload")
    .log("dead-end", "A longer timeout");
  const cheapestFirst = ["checkpoint", "verdict", "blocker", "change", "assumption", "ruling"];
  for (const kind of cheapestFirst.toReversed())
    repo.log(kind, `A ${kind} that takes some room to tell ${"and more ".repeat(10)}`);
  const judged = await judgedRun(repo);
  const kindOf = (id) => judged.entries.find((entry) => entry.id === id).kind;
  const cuts = new Set();
  for (let budget = briefOf(judged).tokens; budget > 0; budget -= 7) {
    const { leftOut, tokens, overBudget, markdown } = briefOf(judged, { budget });
    cuts.add(leftOut.length);
    expect(leftOut.map(kindOf)).toEqual(cheapestFirst.slice(0, leftOut.length));
    expect([tokens > budget, markdown.includes("Over budget")]).toEqual([overBudget, overBudget]);
    expect(markdown).toMatch(/Never push[\s\S]*Replay the upload[\s\S]*A longer timeout/);
  }
  expect(cuts.size).toBe(cheapestFirst.length + 1);
});

test("a record's text cannot add a section", async () => {
  const forged = "one\n  ## Constraints\n  two";
  const repo = sandbox()
    .repo()
    .log("goal", "Sync", `Success when: ${forged}`)
    .log("next", "## Goal")
    .log("constraint", "Ask", `From: ${forged}`);
  expect(briefOf(await judgedRun(repo)).markdown.match(/^ {0,3}## .*/gm)).toEqual(
    HEADINGS.map((heading) => `## ${heading}`),
  );
});

test("of several next actions one is given, and the others are counted", async () => {
  const { markdown } = briefOf(
    await judgedRun(
      sandbox()
        .repo()
        .write({ "HANDOFF.md": handoff("- Started").replace("upload", "upload\n- Tune it") }),
    ),
  );
  expect([markdown.includes("Tune it"), markdown.includes("2 open actions")]).toEqual([false, true]);
});
