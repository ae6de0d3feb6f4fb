// Whether an item reports a check's result. Every verdict is flagged when code changes, so a doubt means no.
import { cue } from "../vocabulary/cues.ts";
import { firstSentence, isExpected, opensWithWork } from "./wording.ts";

const namesCheck = cue("check");
const passes = cue("pass");
const fails = cue("fail");

const INSTRUCTION =
  /^\W{0,6}(?:re-?)?(?:run|fix|make|get|keep|add|write|verify|confirm|check (?:that|the)|test (?:that|the)|use|see|investigate|update|wait|review the|clean|pass)\b(?!:)/;
const RAN = /^\W{0,6}(?:re-?)?(?:ran|verified|confirmed|tested|checked|validated|passed|approved|reviewed|automated)\b/;
const NO_FAILURES = /\b(?:0|no|zero|without) (?:\w{1,10} )?fail\w{0,4}|fail\w{0,4}[:=] ?0\b/g;
const FAILED_COUNT = /(?<![\d.])[1-9]\d{0,5} (?:\w{1,10} )?fail|\bnot (?:yet )?pass|n't pass/;
/** "the failing test", "pass rate", "second pass", "a clean build dir": the word names a thing and reports nothing. */
const NO_RESULT =
  /\b(?:the|a|an|one|first|second|third|final|next|another|for|of|with) (?:failing|failed|passing|clean|green|pass)\b|\b(?:pass(?:es|ed)?) (?:the|a|an|to|through|it|in to|into|as)\b|\bclean(?:ed)? ?up|fails? (?:fast|open|closed|on|to)\b|success criteria|\bfail\(|\bfail with\b/g;

export type Result = "pass" | "fail" | "unclear";

/** The result that a short value gives, such as a table's cell. */
export function resultIn(words: string): Result | null {
  const bare = words.replace(NO_RESULT, " ");
  const rest = bare.replace(NO_FAILURES, " ");
  if (FAILED_COUNT.test(rest)) return "fail";
  const count = /(?<![\d/.])(\d{1,6})(?: ?\/ ?| of )(\d{1,6})(?![\d/]|\.\d)/.exec(bare);
  const whole = count !== null && count[1] === count[2];
  const [good, bad] = [passes(bare) || /[✅✓✔]/.test(bare) || whole, fails(rest) || /[❌✗]/.test(bare)];
  if (good === bad) return good ? "unclear" : null;
  return bad ? "fail" : count && !whole ? "unclear" : "pass";
}

/** A mark is a result in its item's first line or at its end, unless the item says that the check was only written. */
const TICKED = /^[^;]{0,200}[✅✓✔❌✗]|[✅✓✔❌✗]\W{0,3}$/;
const WRITTEN = /\b(?:done|added|written|created|implemented)\W{0,3}$/;
const COUNTED = /\d (?:passed|passing|failed|failing)\b|\d(?:\/| of )\d{1,6} \w{1,12} (?:are |now |still )?pass/;
export const isInstruction = (words: string): boolean => INSTRUCTION.test(words) || isExpected(firstSentence(words));

/** Under a heading of checks, the item need not name one. */
export function verdictIn(words: string, underChecks: boolean): Result | null {
  const sentence = firstSentence(words).slice(0, 300);
  const stamp = underChecks ? /(?:[:—–]| -) \W{0,3}(pass|fail)(?:ed)?\W{0,3}(?:;|$)/.exec(sentence)?.[1] : undefined;
  if (stamp && !/\bexpect/.test(sentence)) return stamp === "pass" ? "pass" : "fail";
  const clause = underChecks ? sentence : (sentence.split(/; | — (?=.{40})/, 1)[0] ?? "");
  if (!underChecks && !namesCheck(clause) && !COUNTED.test(clause)) return null;
  const result = resultIn(clause);
  if (!result || isInstruction(clause) || clause.includes("?")) return null;
  const unticked = clause.replace(/[✅✓✔❌✗]/g, "").trim();
  if (underChecks) return resultIn(unticked) || (TICKED.test(clause) && !WRITTEN.test(unticked)) ? result : null;
  if (opensWithWork(clause) && !RAN.test(clause)) return null;
  // A tick alone says that work on tests was done, unless the item is no more than the check's name.
  if (!resultIn(unticked) && !/^[a-z§]{2,12}:?$/.test(unticked)) return null;
  const opening = clause.split(" ", 7).join(" ").slice(0, 60);
  if (
    /\b(?:added|created|implemented|written|wrote|fixed|updated|removed|rewritten|completed?)\b|实现|新增|添加|追加|추가/.test(
      opening,
    )
  )
    return null;
  return namesCheck(opening) || COUNTED.test(opening) ? (resultIn(sentence) ?? result) : null;
}
