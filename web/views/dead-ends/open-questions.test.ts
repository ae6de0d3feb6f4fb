import { expect, test } from "vitest";
import { openQuestions } from "./open-questions.ts";

test.each([
  ["the broker's timeout; the database's clock", ["the broker's timeout", "the database's clock"]],
  ["`a(); b()` under load", ["`a(); b()` under load"]],
  ["- one\n  wrapped\n- two", ["one   wrapped", "two"]],
  ["Nothing.", []],
])("%j", (field, items) => {
  expect(openQuestions(field)).toEqual(items);
});
