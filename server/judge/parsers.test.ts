import fc from "fast-check";
import { expect, test } from "vitest";
import { matcher } from "../model/scope.ts";
import { PARSERS } from "../testing/parsers.ts";

const PIECES = [
  ..." \n\t`'\"*?{}[]()|+\\/.,:;#%-~$^!@\0中я\u0301\ud800",
  ...["**", "../", "{a,b}", "{1..9}", "[z-a]", "[[:alpha:]]", "maps/tiles.ts", "4be17c0", "commit ", "PR #7", "merge "],
  ...["sha256:", " etag ", " started ", " exit ", "http://", "2026-05-04T08:00:00Z", "2026-13-45", "__proto__"],
  ...["0", "1", "1e999", "99999999999999999999", "0.5", " in ", " of ", " clean runs", "failure rate of ", "120k"],
];
const texts = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 9 }, fc.string({ unit: "binary" })), {
    maxLength: 14,
  })
  .map((pieces) => pieces.join(""));

test.each(Object.entries(PARSERS))("no text makes the parser of %s throw", (_, parse) => {
  fc.assert(
    fc.property(texts, (text) => void parse(text)),
    { seed: 20260504, numRuns: 500 },
  );
});

test.each([
  ["app/(shop)/*.ts", "app/(shop)/cart.ts", true],
  ["app/(shop)/*.ts", "app/shop/cart.ts", false],
  ["routes/*/+page.ts", "routes/cart/+page.ts", true],
  ["c++/*.{h,cc}", "c++/tile.cc", true],
  ["(a+)+?", "aaab", false],
])("the pattern %s on %s gives %s", (pattern, path, matches) => {
  expect(matcher(pattern)(path)).toBe(matches);
});
