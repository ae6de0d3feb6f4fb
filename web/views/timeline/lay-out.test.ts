import { expect, test } from "vitest";
import { layOut } from "./lay-out.ts";

const noon = new Date(2026, 2, 2, 12).getTime();
const event = (kind, key, at = noon) => ({ type: "entry", key, at, entry: { kind, title: key } });
const checkpoints = (total, name) => Array.from({ length: total }, (_, index) => event("checkpoint", name + index));
const events = [...checkpoints(40, "new"), event("dead-end", "failed"), ...checkpoints(5, "old")];

test("a long routine stretch folds, and what matters stays", () => {
  const rows = layOut(events, new Set());
  expect(rows.filter(({ type }) => type === "fold")).toEqual([
    { type: "fold", key: "new39", summary: "13 more checkpoints" },
  ]);
  expect(rows.slice(-6).map(({ key }) => key)).toEqual(["failed", "old0", "old1", "old2", "old3", "old4"]);
});

test("a stretch opens for any event in it", () => {
  expect(layOut(events, new Set(["new30"])).slice(1)).toEqual(events);
});

test("each day gets a heading, and so do events with no date", () => {
  const rows = layOut([event("note", "a"), event("note", "b"), event("note", "c", null)], "all");
  expect(rows.map((row) => row.name ?? row.key)).toEqual([
    expect.stringContaining("2 March 2026"),
    "a",
    "b",
    "No date recorded",
    "c",
  ]);
});
