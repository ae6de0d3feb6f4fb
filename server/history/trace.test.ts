import { expect, test } from "vitest";
import { said, traced } from "../testing/parsers.ts";

test("a reworded entry counts as neither added nor lost", () => {
  const { steps } = traced([
    [
      said("constraint", "Never reset the production database"),
      said("next", "Profile the tile upload"),
      said("note", "The office is closed on Friday"),
    ],
    [
      said("constraint", "The production database must not be reset"),
      said("next", "Profile the tile upload on a phone"),
      said("checkpoint", "Drew the legend"),
      said("checkpoint", "Named the rivers"),
    ],
  ]).trace;
  expect(steps.map(({ added, lost }) => [added, lost])).toEqual([
    [3, 0],
    [2, 1],
  ]);
});
