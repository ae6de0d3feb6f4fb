// Gives one item its kind, from its place, its label, its state and its wording, and says which of them decided.
import type { Kind } from "../../../shared/kinds.ts";
import { labelOf } from "../text/words.ts";
import type { Topic } from "../vocabulary/language.ts";
import { isLoose } from "../vocabulary/topics.ts";
import { type Glossary, isOpenWork, lookUp, type Place } from "./place.ts";
import { type Result, verdictIn } from "./verdicts.ts";
import * as wording from "./wording.ts";

export interface Item {
  text: string;
  /** From a box, a column or a status line. */
  state: wording.State | null;
  /** The names of its labelled parts. */
  labels: string[];
  /** From a table's column. */
  result?: Result | null;
}

export interface Decision {
  kind: Kind;
  rule: string;
  rank?: number;
  result?: Result;
}

const DIRECT: Partial<Record<Topic, Kind>> = {
  goal: "goal",
  constraint: "constraint",
  forbidden: "constraint",
  stop: "stop",
  "dead-end": "dead-end",
  ruling: "ruling",
  assumption: "assumption",
  change: "change",
  process: "process",
  blocker: "blocker",
  pause: "pause",
  budget: "budget",
};
const RANKS: Partial<Record<Topic, number>> = { next: 0, open: 1, later: 3 };
const NOTE: Decision = { kind: "note", rule: "it fits no other kind" };
const byWording = (kind: Kind, what: string): Decision => ({ kind, rule: `its wording ${what}` });

/** Words that head a section well, but as a label mostly name something else: "Server: nginx", "Error: ENOENT". */
const WEAK_LABEL =
  /^(?:errors?|servers?|fix(?:es)?|commits?|failures?|purpose|request|trigger|rules?|policy|priority|optional|ideas?|resume|always|must|outcomes?|changes?|evidence|attempts?|working|preferences?|budget|immediate|recommendations?|hypothesis|build|questions?)$/i;

/** The place that an item's own label makes, with the text after the label. */
export function labelled(text: string, place: Place, glossary: Glossary): { place: Place; value: string } | null {
  const label = labelOf(text);
  const match = label && !place.mapped ? lookUp(label.name, glossary) : null;
  if (!label || !match || isLoose(match.topic)) return null;
  const { topic } = match;
  const inherited = place.topic;
  if (
    match.cover < (topic === "next" || topic === "blocker" ? 0.6 : 1) ||
    (WEAK_LABEL.test(label.name) && topic !== inherited)
  )
    return null;
  if (
    inherited &&
    DIRECT[inherited] &&
    topic !== inherited &&
    inherited !== "goal" &&
    topic !== "next" &&
    topic !== "blocker"
  )
    return null;
  if ((isOpenWork(inherited) || inherited === "done") && (topic === "goal" || topic === "criteria")) return null;
  if (isOpenWork(inherited) && topic === "checks") return null;
  if (topic === "goal" && place.logged && /task/i.test(label.name)) return null;
  return {
    place: { ...place, topic, source: label.name, tier: /^verified$/i.test(label.name) ? "verified" : place.tier },
    value: label.value,
  };
}

function ofFinishedWork(words: string, item: Item, place: Place, rule: string): Decision {
  const result = item.result ?? verdictIn(words, place.topic === "checks");
  return result ? { kind: "verdict", rule: "it reports the result of a check", result } : { kind: "checkpoint", rule };
}

function byState(state: wording.State, words: string, item: Item, place: Place): Decision {
  const rule = `it is marked as ${state === "active" ? "in progress" : state}`;
  if (state === "done") return ofFinishedWork(words, item, place, rule);
  if (state === "blocked") return { kind: "blocker", rule };
  if (state === "deferred") return { kind: "note", rule };
  return {
    kind: "next",
    rule,
    rank: RANKS[place.topic ?? "work"] ?? (state === "active" || place.topic === "done" ? 1 : 2),
  };
}

function underKind(kind: Kind, words: string, item: Item, place: Place, rule: string): Decision {
  if (kind === "blocker" || kind === "assumption") {
    const settled =
      item.state === "done" ||
      wording.markedState(item.text) === "done" ||
      /^\W{0,6}(?:resolved|answered|fixed)\b/.test(words);
    if (settled) return { kind: "note", rule: "it is marked as settled" };
  }
  if (kind === "blocker" && /\b(?:non-?|not (?:a )?)block|^\W{0,4}deferred/.test(words))
    return byWording("note", "says that it does not block");
  if (
    kind === "blocker" &&
    /concern|risk/i.test(place.source) &&
    /\b(?:may|might|could|consider|minor)\b/.test(words) &&
    !wording.saysBlocked(words)
  ) {
    return byWording("note", "voices a concern, not a blocker");
  }
  if (kind === "process" && /\b(?:not running|stopped|killed|shut down)\b/.test(words))
    return byWording("note", "says that it has ended");
  if (kind === "budget" && !/\d/.test(words)) return NOTE;
  return { kind, rule };
}

function underLooseTopic(words: string, item: Item, place: Place): Decision {
  const { topic } = place;
  if (wording.opensForbidding(words)) return byWording("constraint", "forbids something");
  if (topic === "reference") return NOTE;
  const reports = topic === "status" || topic === "work" || topic === "checks" || (topic === null && place.logged);
  const result =
    item.result ?? (topic === "tips" || topic === "findings" ? null : verdictIn(words, topic === "checks"));
  if (result && (reports || topic === null))
    return { kind: "verdict", rule: "it reports the result of a check", result };
  if (topic === "tips" && (wording.forbids(words) || wording.orders(words)))
    return byWording("constraint", "gives an order");
  if (wording.tellsOfFailure(words) && topic !== "issues" && !wording.opensWithWork(words))
    return byWording("dead-end", "tells of a failed attempt");
  if (topic !== "findings" && !place.logged && words.length < 300 && wording.forbids(words))
    return byWording("constraint", "forbids something");
  if (wording.opensUnsure(words)) return byWording("assumption", "marks it as unconfirmed");
  const sentence = wording.firstSentence(words);
  if ((topic === "issues" || topic === "status") && wording.saysBlocked(sentence))
    return byWording("blocker", "says that work is blocked");
  if (wording.tellsOfChoice(sentence)) return byWording("ruling", "tells of a choice");
  if (topic === null && place.logged && !item.labels.length)
    return { kind: "checkpoint", rule: "it stands in an entry of a log" };
  if (
    reports &&
    !/^\W{0,4}(?:status|branch|working tree|phase|plan|progress|current \w+|stopped at)\b/.test(words) &&
    wording.reportsWork(words)
  )
    return byWording("checkpoint", "reports finished work");
  return NOTE;
}

export function decide(item: Item, place: Place): Decision {
  const { topic } = place;
  const rule = `it stands under "${place.source}"`;
  if (place.mapped) return { kind: place.mapped, rule: `the settings map "${place.source}" to it`, rank: 0 };
  const has = (label: string) => item.labels.includes(label);
  if (has("ruled out") && (has("tried") || has("still open")))
    return { kind: "dead-end", rule: "it has a dead end's labels" };
  const words = wording.wordsOf(item.text);
  if (has("establishes") || has("leaves open")) return { kind: "checkpoint", rule: "it has a checkpoint's labels" };
  if (has("landed when")) return { kind: "process", rule: "it has a process's labels" };
  if (has("reverse") && has("where")) return { kind: "change", rule: "it has an outside change's labels" };
  if (has("spent") && has("limit")) return { kind: "budget", rule: "it has a budget's labels" };
  if (/^\W{0,4}(?:stop|halt|abort)(?: \w{1,12}){0,3} (?:if|when|after)\b/.test(words) && topic !== "done")
    return byWording("stop", "sets a condition for stopping");
  const direct = topic && DIRECT[topic];
  if (direct && !(direct === "goal" && item.state)) return underKind(direct, words, item, place, rule);
  if (topic === "attempts") {
    const worked =
      (item.state ?? wording.markedState(item.text)) === "done" ||
      /\b(?:this worked|kept|succeeded|success)\b/.test(words);
    return worked && !wording.tellsOfFailure(words)
      ? { kind: "checkpoint", rule: "it is an attempt that worked" }
      : { kind: "dead-end", rule };
  }
  if (item.result) return { kind: "verdict", rule: "its row gives the result of a check", result: item.result };
  const ofWork =
    topic === null ||
    topic === "done" ||
    topic === "status" ||
    topic === "work" ||
    topic === "checks" ||
    isOpenWork(topic);
  const state = item.state ?? (ofWork ? wording.markedState(item.text) : null);
  if (state && (topic !== "criteria" || state === "done")) return byState(state, words, item, place);
  if (topic === "criteria") return { kind: "note", rule };
  if (topic === "done") return ofFinishedWork(words, item, place, rule);
  if (!topic || !isOpenWork(topic)) return underLooseTopic(words, item, place);
  if (wording.opensForbidding(words)) return byWording("constraint", "forbids something");
  if (/^\W{0,4}(?:deferred|expected)\W{0,2}:/.test(words)) return NOTE;
  return { kind: "next", rule, rank: RANKS[topic] };
}
