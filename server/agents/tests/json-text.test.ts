import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonText } from "../init/json-text.ts";

const gap = fc.constantFrom("", " ", "\n", "\n\t", " // a, b }\n", " /* ] , */ ");
const item = fc.tuple(gap, fc.constantFrom("1", '"a // b"', "{}", "[1,2]"), gap);
const listOf = fc
  .tuple(fc.array(item, { minLength: 1, maxLength: 3 }), fc.constantFrom("", ","), gap)
  .map(([items, comma, end]) => `{"list":[${items.map((parts) => parts.join("")).join(",")}${comma}${end}]}`);
const comments = (text) => text.match(/\/\/ a, b|\/\* \]/g);

test("an addition that is taken out again leaves the values, commas and comments as they were", () => {
  fc.assert(
    fc.property(listOf, (text) => {
      const json = new JsonText(text);
      const before = json.at(["list"]);
      json.set(["list", 0], { added: [true] });
      expect(json.at(["list"])).toEqual([...before, { added: [true] }]);
      json.prune(["list", before.length, "added", 0]);
      expect(json.at(["list"])).toEqual(before);
      expect(json.text.replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
    { seed: 7, numRuns: 500 },
  );
});

test("removing any item keeps the others, and every comment", () => {
  fc.assert(
    fc.property(listOf, fc.nat(), (text, pick) => {
      const json = new JsonText(text);
      const before = json.at(["list"]);
      json.remove(["list", pick % before.length]);
      expect(json.at(["list"])).toEqual(before.toSpliced(pick % before.length, 1));
      expect(comments(json.text)).toEqual(comments(text));
    }),
    { seed: 7, numRuns: 500 },
  );
});
