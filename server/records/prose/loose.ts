// Items under a heading that says little about them: notes, gotchas, a status, or one that is not known.
import { labelOf } from "../text/words.ts";
import { asVerdict, byHeading, byWording, type Decision, type Item, NOTE } from "./decision.ts";
import type { Place } from "./place.ts";
import { isInstruction, verdictIn } from "./verdicts.ts";
import * as wording from "./wording.ts";

const NAMES_PLACE = /^\W{0,4}(?:status|branch|version|phase|plan|progress|current \w+|stopped at|repo|location)\b/;
const NOT_CHECKED = /\b(?:not|un)[ a-z]{0,12}(?:verified|tested|run|executed)\b/;

const isVerbatim = ({ text }: Item): boolean => text[0] === "|" || text.includes("```");

function wasChecked(item: Item, heading: string): boolean {
  const { words } = item;
  const isSentence = words.split(" ", 4).length > 3 && !isVerbatim(item);
  return isSentence && /verifi|result|performed/i.test(heading) && !isInstruction(words) && !NOT_CHECKED.test(words);
}

function asReport(item: Item, { topic, source, logged }: Place): Decision {
  const { words } = item;
  if (NAMES_PLACE.test(words) || topic === "tips" || topic === "findings" || topic === "issues") return NOTE;
  if (topic === "progress" && !item.labels.length) {
    const isOpen = wording.saysUndone(wording.firstSentence(words)) && !wording.opensWithWork(words);
    return isOpen ? { ...byWording("next", "tells of open work"), rank: 2 } : byHeading("checkpoint", source);
  }
  if (topic === null && logged && !item.labels.length)
    return { kind: "checkpoint", rule: "it stands in an entry of a log" };
  if (topic === "checks" && wasChecked(item, source)) return byWording("checkpoint", "tells of a check that was made");
  const reports =
    topic === null ? wording.opensWithWork(words) : wording.reportsWork(words, topic === "status" ? 3 : 1);
  return reports ? byWording("checkpoint", "reports finished work") : NOTE;
}

/** A prohibition that leads its item, or is written in capitals, counts under any heading. */
export function plainlyForbids(item: Item): boolean {
  const shouts = /\b(?:DO NOT|Do NOT|DON'T|NEVER) [a-zA-Z]/.test(item.text.slice(0, 700)) && !isVerbatim(item);
  return wording.opensForbidding(item.words) || (shouts && wording.forbids(item.words));
}

export function underLooseTopic(item: Item, place: Place): Decision {
  const { topic, source } = place;
  const { words, text } = item;
  if (plainlyForbids(item)) return byWording("constraint", "forbids something");
  if (topic === "reference" || wording.isNothing(labelOf(text)?.value ?? text)) return NOTE;
  const advises = topic === "tips" || topic === "findings" || topic === "issues";
  const result = advises ? null : verdictIn(words, topic === "checks");
  if (result) return asVerdict(result);
  if (
    topic === "tips" &&
    (wording.forbids(words) || wording.orders(words) || /\bMUST\b/.test(text) || /^[^.;:]{0,60} must be /.test(words))
  ) {
    return byWording("constraint", "gives an order");
  }
  if (wording.opensWithWork(words))
    return wording.tellsOfChoice(words.slice(0, 20)) ? byWording("ruling", "tells of a choice") : asReport(item, place);
  const sentence = wording.firstSentence(words);
  if (topic !== "findings" && wording.awaitsSomeone(text, words))
    return byWording("blocker", "says that work is blocked");
  const failed =
    wording.tellsOfFailure(source ? words : sentence) || (/encountered/i.test(source) && wording.tellsOfSetback(words));
  if (failed) return byWording("dead-end", "tells of a failed attempt");
  if (words.length < 400 && wording.forbids(words)) return byWording("constraint", "forbids something");
  if (/^[^.\n]{0,80} MUST [a-z]/.test(text) && !isVerbatim(item)) return byWording("constraint", "gives an order");
  if (wording.opensUnsure(words)) return byWording("assumption", "marks it as unconfirmed");
  if ((topic === "issues" || topic === "status") && wording.saysBlocked(sentence))
    return byWording("blocker", "says that work is blocked");
  return wording.tellsOfChoice(sentence) ? byWording("ruling", "tells of a choice") : asReport(item, place);
}
