// The wording of all languages, compiled on first use. Every text given here is folded and short.
import { COMMON_FIELDS, KIND_FIELDS } from "../../../shared/kinds.ts";
import { CJK, fold } from "../text/words.ts";
import type { Cue } from "./language.ts";
import { LANGUAGES } from "./languages.ts";

const SHAPES = {
  anywhere: (words: string) => `(?:^|[^a-zа-я0-9_/-])(?:${words})(?![a-zа-я_/-])`,
  opening: (words: string) => `(?:^[^a-zа-я0-9]{0,8}|[.!:;]\\W{1,4}|[—–] ?| - )(?:${words})(?![a-zа-я-])`,
  leading: (words: string) => `^[^a-zа-я0-9]{0,8}(?:${words})(?![a-zа-я-])`,
  whole: (words: string) => `^(?:${words})$`,
};
type Shape = keyof typeof SHAPES;

function compile(cue: Cue, shape: Shape, cjk: boolean): RegExp {
  const sources = LANGUAGES.map((language) => language.cues[cue] ?? "").filter(Boolean);
  const words = (unspaced: boolean) =>
    sources
      .filter((source) => CJK.test(source) === unspaced)
      .map(fold)
      .join("|") || "$^";
  const spaced = SHAPES[shape](words(false));
  if (!cjk) return new RegExp(spaced);
  return new RegExp(
    `${spaced}|${shape === "anywhere" ? words(true) : SHAPES[shape](words(true)).replace("[.!:;]\\W{1,4}", "[.!:;,。] ?")}`,
  );
}

/** A test for a cue: anywhere in the text, opening any sentence, leading the text, or as the whole of it. */
export function cue(name: Cue, shape: Shape = "anywhere"): (folded: string) => boolean {
  let [spaced, mixed]: (RegExp | undefined)[] = [];
  return (folded) => {
    if (CJK.test(folded)) {
      mixed ??= compile(name, shape, true);
      return mixed.test(folded);
    }
    spaced ??= compile(name, shape, false);
    return spaced.test(folded);
  };
}

const OTHER_FIELDS = ["anchor", "what", "evidence", "date/author", "resolution", "lesson", "note"];

let labels: Map<string, string> | undefined;

/** The field or header value that a label stands for: "Rationale" → "why". */
export function fieldOf(label: string): string | undefined {
  labels ??= new Map([
    ...[...KIND_FIELDS, ...COMMON_FIELDS, ...OTHER_FIELDS].map((name): [string, string] => [name, name]),
    ...LANGUAGES.flatMap((language) =>
      Object.entries(language.labels).flatMap(([name, list]) =>
        list.split("|").map((one): [string, string] => [fold(one), name]),
      ),
    ),
  ]);
  return labels.get(
    fold(label)
      .replace(/[_-]/g, " ")
      .replace(/^[^\p{L}]{1,6}/u, ""),
  );
}
