// Gives one item its kind, from its labels, its place, its state and its wording, and says which of them decided.
import type { Kind } from "../../../shared/kinds.ts";
import type { Topic } from "../vocabulary/language.ts";
import { asVerdict, byHeading, byWording, type Decision, type Item, KIND_UNDER, NOTE } from "./decision.ts";
import { underLooseTopic } from "./loose.ts";
import { holdsWork, isOpenWork, type Place } from "./place.ts";
import { verdictIn } from "./verdicts.ts";
import * as wording from "./wording.ts";

const RANKS: Partial<Record<Topic, number>> = { next: 0, open: 1, later: 3 };

/** Labels that together make an item of a kind, wherever it stands. */
const SIGNATURES: [Kind, ...string[]][] = [
  ["dead-end", "ruled out", "tried"],
  ["dead-end", "ruled out", "still open"],
  ["checkpoint", "establishes"],
  ["checkpoint", "leaves open"],
  ["process", "landed when"],
  ["change", "where", "reverse"],
  ["budget", "spent", "limit"],
];

const NOT_RUN = /\bnot (?:yet )?(?:been )?(?:run|executed|applied)\b/;
const SETTLED = /^\W{0,6}(?:resolved|answered|fixed)\b/;
const STOPS = /^\W{0,4}(?:stop|halt|abort)(?: \w{1,12}){0,3} (?:if|when|after)\b/;
/** A paragraph that introduces a list, or says where the list is kept. */
const POINTS_ELSEWHERE =
  /^\W{0,4}(?:these (?:are|were)|the following|see |below |here (?:is|are)|for (?:more|full|details)|(?:\S{1,20} ){0,5}(?:logged|archived|listed|documented|maintained|tracked|recorded) (?:in|to|under) \S{0,60}(?:§|\.md))/;

/** Wording that takes an item out of its heading's kind. */
const EXCEPTIONS: Partial<Record<Kind, [RegExp, string]>> = {
  blocker: [/\b(?:non-?|not (?:a )?)block|^\W{0,4}deferred/, "says that it does not block"],
  process: [/\b(?:not running|stopped|killed|shut down)\b/, "says that it has ended"],
  goal: [/^\W{0,4}(?:purpose\W{1,3})?this (?:doc|file|note|handoff)/, "is about the file itself"],
  change: [NOT_RUN, "says that it was only prepared"],
  budget: [/^\D*$/, "gives no figure"],
};

function underKind(kind: Kind, { text, words, state }: Item, { source }: Place): Decision {
  const isOpenMatter = kind === "blocker" || kind === "assumption";
  if (isOpenMatter && ((state ?? wording.markedState(text)) === "done" || SETTLED.test(words)))
    return { kind: "note", rule: "it is marked as settled" };
  const [exception, what = ""] = EXCEPTIONS[kind] ?? [];
  if (exception?.test(words)) return byWording("note", what);
  if (kind !== "blocker") return byHeading(kind, source);
  // Blockers often share their heading.
  if (/question/i.test(source) && words.includes("?")) return byWording("assumption", "asks a question");
  const hedged = /\b(?:may|might|could|consider|minor)\b/.test(words) && !wording.saysBlocked(words);
  return hedged && /concern|risk|gotcha|issue|note/i.test(source)
    ? byWording("note", "voices a concern")
    : byHeading(kind, source);
}

function asFinished({ words }: Item, place: Place, rule: string): Decision {
  if (place.tier && NOT_RUN.test(words)) return byWording("note", "says that a check was not run");
  const result = verdictIn(words, place.topic === "checks");
  return result ? asVerdict(result) : { kind: "checkpoint", rule };
}

function byState(state: wording.State, item: Item, place: Place): Decision {
  const { topic } = place;
  const rule = `it is marked as ${state === "active" ? "in progress" : state}`;
  if (state === "done") return asFinished(item, place, rule);
  if (state === "blocked") return { kind: "blocker", rule };
  if (state === "deferred") return { kind: "note", rule };
  if (!item.state && (topic === "done" || topic === "checks") && NOT_RUN.test(item.words))
    return byWording("note", "says that a check was not run");
  return { kind: "next", rule, rank: RANKS[topic ?? "work"] ?? (state === "active" || topic === "done" ? 1 : 2) };
}

function asAttempt({ text, words, state }: Item, { source }: Place): Decision {
  const worked =
    (state ?? wording.markedState(text)) === "done" || /\b(?:this worked|kept|succeeded|success)\b/.test(words);
  return worked && !wording.tellsOfFailure(words)
    ? { kind: "checkpoint", rule: "it is an attempt that worked" }
    : byHeading("dead-end", source);
}

function asOpenWork({ words }: Item, { topic, source }: Place): Decision {
  if (wording.opensForbidding(words)) return byWording("constraint", "forbids something");
  if (/^\W{0,4}(?:deferred|expected|note)\W{0,2}:/.test(words)) return NOTE;
  const reportsState = /^all .{0,40}\b(?:passing|complete|completed|done)\b/.test(words) && !wording.isExpected(words);
  return reportsState
    ? byWording("note", "reports a state, not work to do")
    : { ...byHeading("next", source), rank: RANKS[topic ?? "open"] };
}

export function decide(item: Item, place: Place): Decision {
  const { topic, source } = place;
  const { words } = item;
  if (place.mapped) return { kind: place.mapped, rule: `the settings map "${source}" to it`, rank: 0 };
  const [signed] =
    (item.labels.length && SIGNATURES.find(([, ...labels]) => labels.every((label) => item.labels.includes(label)))) ||
    [];
  if (signed) return { kind: signed, rule: `it has the labels of a ${signed}` };
  if (topic !== "done" && STOPS.test(words)) return byWording("stop", "sets a condition for stopping");
  if (item.paragraph && topic !== "goal" && topic !== "constraint" && POINTS_ELSEWHERE.test(words)) return NOTE;
  // A list of tasks under a goal gives each task's state.
  const marked = holdsWork(topic) || topic === "checks" || topic === "criteria" || (topic === "goal" && !item.whole);
  const state = item.state ?? (marked ? wording.markedState(item.text) : null);
  const kind = topic && KIND_UNDER[topic];
  if (kind && !(kind === "goal" && state)) return underKind(kind, item, place);
  if (topic === "attempts") return asAttempt(item, place);
  if (item.result) return asVerdict(item.result);
  if (topic === "criteria" && state !== "done") return byHeading("note", source);
  if (state) return byState(state, item, place);
  if (topic === "done") return asFinished(item, place, `it stands under "${source}"`);
  return isOpenWork(topic) ? asOpenWork(item, place) : underLooseTopic(item, place);
}
