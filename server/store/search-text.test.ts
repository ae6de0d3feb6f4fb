import { expect, test } from "vitest";
import { searchable } from "./search-text.ts";

test("a pile of combining marks is cut short before it is normalised", () => {
  expect(searchable(`x${"\u0301\u0323".repeat(500)} café`)).toBe(`x${"\u0323".repeat(15)}${"\u0301".repeat(15)} café`);
});
