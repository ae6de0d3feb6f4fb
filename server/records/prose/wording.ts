// What an item's own words say about it.
import { firstLine, fold } from "../text/words.ts";
import { cue } from "../vocabulary/cues.ts";

/** The start of an item as cues see it: folded, without emphasis, and with code reduced to a sign. */
export const wordsOf = (text: string): string =>
  fold(text.slice(0, 700))
    .replace(/`[^`\n]*`/g, (code) =>
      /\b(?:test|lint|build|check|typecheck|tsc|pytest|vitest|jest|clippy|mypy|vet)/.test(code) && code.includes(" ")
        ? "§check"
        : "§",
    )
    .replace(/\*|__/g, "")
    .replace(/\n\s*(?:- )?/g, "; ");

const withoutQuotes = (words: string): string => words.replace(/["“][^"“”]{0,200}["”]/g, "§");

const forbidsAnywhere = cue("forbids", "opening");
const ordersAnywhere = cue("orders", "opening");
const binds = cue("binds");
export const opensForbidding = cue("forbids", "leading");
export const forbids = (words: string): boolean => forbidsAnywhere(withoutQuotes(words)) || binds(withoutQuotes(words));
export const orders = (words: string): boolean => ordersAnywhere(withoutQuotes(words));
export const tellsOfFailure = cue("failed");
export const tellsOfSetback = (words: string): boolean =>
  /\b(?:fail(?:s|ed)|throws|threw|broke|breaks|crash(?:es|ed)|hangs|hung|rejected|prevented|timed out|did not work|does not work|could not|cannot be)\b/.test(
    words,
  );
export const tellsOfChoice = cue("chose");
export const opensUnsure = cue("unsure", "leading");
const did = cue("did", "leading");
/** Also after a short lead-in, as in "Parser: added escapes". A time or a count after the word makes it a label. */
export const opensWithWork = (words: string): boolean =>
  (did(words) && !/^§ ?\(|^\W{0,8}(?:\w{1,12} ){0,2}\w{1,20}: ?\W?(?:\d|https?:)/.test(words)) ||
  did(/^(?!§ —)[^:—.;]{1,50}(?::| —) (.*)/.exec(words)?.[1] ?? "");
const saysDone = cue("done");
export const saysUndone = cue("undone");
const blocked = cue("blocked");
const nothing = cue("nothing", "whole");

const NOT_BLOCKING = /\b(?:not?|non|n't|longer|nothing|un)[ -]?(?:a |known |current |active )?block/;
export const saysBlocked = (words: string): boolean => blocked(words) && !NOT_BLOCKING.test(words);

const awaits = cue("awaits");
/** Also by a mark in capitals, as in "Release BLOCKED: no signing key". */
export const awaitsSomeone = (text: string, words: string): boolean =>
  (awaits(words) || /^.{0,40}\bBLOCK(?:ED|ER)\b\*{0,2}(?::| [—–-] | on | by )/.test(text)) && !NOT_BLOCKING.test(words);
export const isUndecided = cue("undecided");

export const firstSentence = (words: string): string => words.split(/\.\s|。/, 1)[0] ?? "";

/** In a summary, any of the first few sentences may be the one that reports. */
export function reportsWork(words: string, sentences = 1): boolean {
  if (/^\W{0,4}this (?:doc|file|note|handoff|page)/.test(words)) return false;
  return words
    .split(/\.\s|。/, sentences)
    .some(
      (sentence) =>
        opensWithWork(sentence) ||
        (saysDone(sentence) &&
          !saysUndone(sentence) &&
          !isExpected(sentence) &&
          !/\bto complete\b|\bworking (?:tree|dir|copy|set)|\bhow it works/.test(sentence)),
    );
}
export const isExpected = cue("expected");

/** "None", "N/A", a dash, or such a word with its reason: "None — purely a design task." */
export function isNothing(text: string): boolean {
  if (text.length > 300) return false;
  const lead =
    fold(firstLine(text))
      .replace(/^[\s*_([]+/, "")
      .split(/[.。!;,(]|[—–:]| - /, 1)[0] ?? "";
  const bare = lead.replace(/[^\p{L}\d/ '-]/gu, "").trim();
  return !/[\p{L}\d✅✓✔❌✗]/u.test(text) || (nothing(bare) && (bare !== "no" || text.length < 5));
}

export type State = "done" | "active" | "open" | "blocked" | "deferred";

const DONE_MARK = /[✅✓✔☑]/;
const ACTIVE_MARK = /🔄|🚧|⏳|🔨/;
const OPEN_MARK = /[☐⬜❌✗]|🔲/;

/** The state that a status cell or a `Status:` value gives. */
export function stateOfValue(value: string): State | null {
  const words =
    fold(value.slice(0, 80))
      .replace(/[*`]/g, "")
      .split(/[(;,—]| - /, 1)[0] ?? "";
  if (saysBlocked(words)) return "blocked";
  if (/deferred|postponed|skipped|cancell?ed|won't|wontfix|deprioriti/.test(words)) return "deferred";
  if (ACTIVE_MARK.test(words) || /in[ _-]progress|active|wip|进行中|進行中|진행 ?중/.test(words)) return "active";
  if (saysUndone(words) || /^\W*(?:open|next|ready to start)\W*$|\[ \]/.test(words)) return "open";
  if (DONE_MARK.test(words) || saysDone(words) || words.includes("[x]")) return "done";
  return OPEN_MARK.test(words) ? "open" : null;
}

/** The state marked on an item or heading: a tick, a word after a strike-through, or a closing "(done)". */
export function markedState(text: string): State | null {
  const line = firstLine(text);
  const [head, tail] = [
    line
      .slice(0, 12)
      .replace(/[*\d. ]/g, "")
      .slice(0, 2),
    line.slice(-60).replace(/\*/g, ""),
  ];
  if (DONE_MARK.test(head) || /~~ ?[—–:(-]? ?\*{0,2}(?:done|fixed|resolved)\b/i.test(line.slice(0, 400))) return "done";
  if (ACTIVE_MARK.test(head)) return "active";
  const opening =
    /^(?:[A-Z]{1,5}-?\d[\d.]{0,6}: )?\*{0,2}(?:[[(]([^()[\]]{2,14})[\])]|([A-Z][A-Z _]{2,12}[A-Z])\*{0,2} ?[—–:-] )/.exec(
      line,
    );
  const opened = opening ? stateOfValue(opening[1] ?? opening[2] ?? "") : null;
  if (opened) return opened;
  if (/[☐⬜]/.test(head)) return "open";
  const closing = /(?:[([]([^()[\]]{2,20})[)\]]|(?:[—–:]| -) ([^—–:]{2,16}))\.?$/.exec(tail);
  const word = closing?.[1] ?? closing?.[2] ?? "";
  if (word.trim().split(" ").length <= (saysUndone(fold(word)) ? 3 : DONE_MARK.test(word) ? 2 : 1) && word)
    return stateOfValue(word);
  return DONE_MARK.test(tail.slice(-3)) ? "done" : null;
}

export function stateOfBox(box: string | undefined): State | null {
  if (box === undefined) return null;
  if (box === " ") return "open";
  return /[x✓✔]/.test(box) ? "done" : box === "!" ? "blocked" : "active";
}
