// Gives one item its kind, from its place, its label, its state and its wording, and says which of them decided.
import type { Kind } from "../../../shared/kinds.ts";
import { labelOf } from "../text/words.ts";
import type { Topic } from "../vocabulary/language.ts";
import { isLoose } from "../vocabulary/topics.ts";
import { type Glossary, holdsWork, isOpenWork, lookUp, type Place } from "./place.ts";
import { isInstruction, type Result, verdictIn } from "./verdicts.ts";
import * as wording from "./wording.ts";

export interface Item {
  text: string;
  /** From a box, a column or a status line. */
  state: wording.State | null;
  /** The names of its labelled parts. */
  labels: string[];
  /** It is a section with its heading. */
  whole?: boolean;
  paragraph?: boolean;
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
  if (!label || !match || isLoose(match.topic) || (match.topic !== "checks" && /^[\d/%]{1,9}$/.test(label.value)))
    return null;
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

const NOT_RUN = /\bnot (?:yet )?(?:been )?(?:run|executed|applied)\b/;

function ofFinishedWork(words: string, item: Item, place: Place, rule: string): Decision {
  if (place.tier && NOT_RUN.test(words)) return byWording("note", "says that a check was not run");
  const result = item.result ?? verdictIn(words, place.topic === "checks");
  return result ? { kind: "verdict", rule: "it reports the result of a check", result } : { kind: "checkpoint", rule };
}

function byState(state: wording.State, words: string, item: Item, place: Place): Decision {
  const rule = `it is marked as ${state === "active" ? "in progress" : state}`;
  if (NOT_RUN.test(words) && (place.topic === "done" || place.topic === "checks") && !item.state)
    return byWording("note", "says that a check was not run");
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
    /concern|risk|gotcha|issue|note/i.test(place.source) &&
    /\b(?:may|might|could|consider|minor)\b/.test(words) &&
    !wording.saysBlocked(words)
  ) {
    return byWording("note", "voices a concern, not a blocker");
  }
  if (kind === "blocker" && /question/i.test(place.source) && words.includes("?"))
    return byWording("assumption", "asks a question");
  if (kind === "process" && /\b(?:not running|stopped|killed|shut down)\b/.test(words))
    return byWording("note", "says that it has ended");
  if (kind === "goal" && /^\W{0,4}(?:purpose\W{1,3})?this (?:doc|file|note|handoff)/.test(words)) return NOTE;
  if (kind === "change" && NOT_RUN.test(words)) return byWording("note", "says that it was only prepared");
  if (kind === "budget" && !/\d/.test(words)) return NOTE;
  return { kind, rule };
}

const NAMES_PLACE = /^\W{0,4}(?:status|branch|version|phase|plan|progress|current \w+|stopped at|repo|location)\b/;

function asReport(words: string, item: Item, place: Place): Decision {
  const { topic } = place;
  const labelled = item.labels.length > 0 || NAMES_PLACE.test(words);
  if (topic === "progress" && !labelled) {
    if (wording.saysUndone(wording.firstSentence(words)) && !wording.opensWithWork(words))
      return { ...byWording("next", "tells of open work"), rank: 2 };
    return { kind: "checkpoint", rule: `it stands under "${place.source}"` };
  }
  if (topic === null && place.logged && !labelled)
    return { kind: "checkpoint", rule: "it stands in an entry of a log" };
  if (
    topic === "checks" &&
    /verifi|result|performed/i.test(place.source) &&
    !isInstruction(words) &&
    !/\b(?:not|un)[ a-z]{0,12}(?:verified|tested|run|executed)\b/.test(words) &&
    words.split(" ", 4).length > 3 &&
    !item.text.startsWith("```")
  ) {
    return byWording("checkpoint", "tells of a check that was made");
  }
  if (NAMES_PLACE.test(words) || topic === "tips" || topic === "findings" || topic === "issues") return NOTE;
  const reports =
    topic === null ? wording.opensWithWork(words) : wording.reportsWork(words, topic === "status" ? 3 : 1);
  return reports ? byWording("checkpoint", "reports finished work") : NOTE;
}

function underLooseTopic(words: string, item: Item, place: Place): Decision {
  const { topic } = place;
  const shouts =
    /\b(?:DO NOT|Do NOT|DON'T|NEVER) [a-zA-Z]/.test(item.text.slice(0, 700)) &&
    !item.text.includes("```") &&
    item.text[0] !== "|";
  if (wording.opensForbidding(words) || (shouts && wording.forbids(words)))
    return byWording("constraint", "forbids something");
  if (topic === "reference" || wording.isNothing(labelOf(item.text)?.value ?? "x")) return NOTE;
  const advises = topic === "tips" || topic === "findings";
  const result = advises || topic === "issues" ? null : verdictIn(words, topic === "checks");
  if (result) return { kind: "verdict", rule: "it reports the result of a check", result };
  if (topic === "tips" && (wording.forbids(words) || wording.orders(words) || /\bMUST\b/.test(item.text)))
    return byWording("constraint", "gives an order");
  const sentence = wording.firstSentence(words);
  const didWork = wording.opensWithWork(words);
  const tells = advises || place.source !== "" ? words : sentence;
  if (wording.tellsOfFailure(tells) && !didWork) return byWording("dead-end", "tells of a failed attempt");
  if (/encountered/i.test(place.source) && wording.tellsOfSetback(words))
    return byWording("dead-end", "tells of a failure");
  if (!didWork && words.length < 400 && wording.forbids(words)) return byWording("constraint", "forbids something");
  if (wording.opensUnsure(words)) return byWording("assumption", "marks it as unconfirmed");
  if ((topic === "issues" || topic === "status") && wording.saysBlocked(sentence) && !didWork)
    return byWording("blocker", "says that work is blocked");
  if (wording.tellsOfChoice(sentence)) return byWording("ruling", "tells of a choice");
  return asReport(words, item, place);
}

/** A paragraph that introduces a list, or says where the list is kept. */
const POINTS_ELSEWHERE =
  /^\W{0,4}(?:these (?:are|were)|the following|see |below |here (?:is|are)|for (?:more|full|details)|(?:\S{1,20} ){0,5}(?:logged|archived|listed|documented|maintained|tracked|recorded) (?:in|to|under) \S{0,60}(?:§|\.md))/;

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
  if (
    item.paragraph &&
    POINTS_ELSEWHERE.test(words) &&
    topic !== "goal" &&
    topic !== "constraint" &&
    !wording.opensForbidding(words)
  )
    return NOTE;
  const direct = topic && DIRECT[topic];
  // A list of tasks under a goal gives each task's state.
  const task = direct === "goal" && !item.whole ? wording.markedState(item.text) : null;
  if (task) return byState(task, words, item, place);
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
  const ofWork = holdsWork(topic) || topic === "checks" || topic === "criteria";
  const state = item.state ?? (ofWork ? wording.markedState(item.text) : null);
  if (state && (topic !== "criteria" || state === "done")) return byState(state, words, item, place);
  if (topic === "criteria") return { kind: "note", rule };
  if (topic === "done") return ofFinishedWork(words, item, place, rule);
  if (!topic || !isOpenWork(topic)) return underLooseTopic(words, item, place);
  if (wording.opensForbidding(words)) return byWording("constraint", "forbids something");
  if (/^\W{0,4}(?:deferred|expected|note)\W{0,2}:/.test(words)) return NOTE;
  if (/^all .{0,40}\b(?:passing|complete|completed|done)\b/.test(words) && !wording.isExpected(words))
    return byWording("note", "reports a state, not work to do");
  return { kind: "next", rule, rank: RANKS[topic] };
}
