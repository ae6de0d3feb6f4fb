import { expect, test } from "vitest";
import { tierNow, wording } from "./entries.ts";

test.each([
  ["the same words", "Use the queue", "- [x] Use the **queue**", { title: "Use the queue", body: "" }],
  [
    "a title over details",
    "Retry",
    "- Retry\n    - twice\n    - slowly",
    { title: "Retry", body: "- twice\n- slowly" },
  ],
  ["a title cut from the text", "Retry the…", "Retry the upload", { title: null, body: "Retry the upload" }],
  ["a first sentence", "Too slow.", "- **Too slow.** `a` took 9 s", { title: "Too slow.", body: "`a` took 9 s" }],
  ["a label before the title", "Retry", "Next: Retry", { title: null, body: "Next: Retry" }],
  ["a table", "| a | b |", "| a | b |\n|-|-|", { title: null, body: "| a | b |\n|-|-|" }],
  ["a negation from the heading", "Do not push", "push", { title: "Do not push", body: "" }],
  ["a negation over details", "Do not push", "push\nto main", { title: "Do not push", body: "push\nto main" }],
])("wording says nothing twice and loses nothing: %s", (_, title, text, expected) => {
  expect(wording({ title, text, native: false })).toEqual(expected);
});

test("only a fresh claim keeps the tier verified", () => {
  const tiers = ["fresh", "stale", "unchecked"].map((status) => tierNow({ tier: "verified", freshness: { status } }));
  expect(tiers).toEqual(["verified", "assumed", "assumed"]);
});
