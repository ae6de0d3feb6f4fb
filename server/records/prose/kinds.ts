// Gives one item its kind, from its labels, its place, its state and its wording, and says which of them decided.
import type { Kind } from "../../../shared/kinds.ts";
import type { Topic } from "../vocabulary/language.ts";
import { asVerdict, byHeading, byWording, type Decision, type Item, KIND_UNDER, NOTE } from "./decision.ts";
import { plainlyForbids, underLooseTopic } from "./loose.ts";
import { alsoReports, holdsWork, isOpenWork, type Place } from "./place.ts";
import { strikeOf } from "./struck.ts";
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

const ASIDE = /^\([^()]{1,200}\)\.?$/;

/** Wording that takes an item out of its heading's kind. */
const EXCEPTIONS: Partial<Record<Kind, [RegExp, string]>> = {
  constraint: [
    /^\W{0,4}(?:everything|anything|all) else (?:is|are) (?:fair game|fine|allowed|open|yours|up to you)\b[^.;]{0,40}\.?$/,
    "says what is not bound",
  ],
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
  const mayBeOpen = kind === "ruling" || (kind === "constraint" && /assumption/i.test(source));
  if (mayBeOpen && wording.isUndecided(words.slice(0, 200)) && !wording.tellsOfChoice(words.replaceAll("decided", "")))
    return byWording("assumption", "leaves the matter open");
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

function asOpenWork({ text, words, numbered }: Item, { topic, source, steps }: Place): Decision {
  if (wording.opensForbidding(words) && !(steps && numbered)) return byWording("constraint", "forbids something");
  if (/^\W{0,4}block(?:ed|er)\b/.test(words) && wording.awaitsSomeone(text, words))
    return byWording("blocker", "says that work is blocked");
  if (alsoReports(source) && wording.reportsWork(words, 2)) return byWording("checkpoint", "reports finished work");
  if (/^\W{0,4}(?:deferred|expected|note)\W{0,2}:/.test(words)) return NOTE;
  const reportsState = /^all .{0,40}\b(?:passing|complete|completed|done)\b/.test(words) && !wording.isExpected(words);
  return reportsState
    ? byWording("note", "reports a state, not work to do")
    : { ...byHeading("next", source), rank: RANKS[topic ?? "open"] };
}

/** "Don't enter a password" is a step of a test. A warning beside the steps is still a rule. */
function asStep(item: Item, { source }: Place): Decision {
  const warns = !item.numbered && plainlyForbids(item) && (item.paragraph || /\bnever\b/.test(item.words));
  if (warns) return byWording("constraint", "forbids something");
  const taken = wording.markedState(item.text) === "done" || (!item.numbered && wording.opensWithWork(item.words));
  const result = item.result ?? (item.numbered && !taken ? null : verdictIn(item.words, taken));
  if (result) return asVerdict(result);
  return taken ? byWording("checkpoint", "tells of a check that was made") : byHeading("note", source);
}

/** Whether a paragraph beside a list says something of its own. */
function standsAlone({ words }: Item, topic: Topic | null): boolean {
  if (topic === "goal" || (topic === "constraint" && !words.endsWith(":"))) return true;
  return wording.opensWithWork(words) || wording.forbids(words) || wording.orders(words);
}

/** Null where the strike changes nothing. */
function asStruck(item: Item, place: Place): Decision | null {
  const strike = item.state === "done" ? null : strikeOf(item.text);
  const kind = place.topic && KIND_UNDER[place.topic];
  const isOpenMatter = kind === "blocker" || kind === "assumption";
  if (!strike || (strike === "amended" && !isOpenMatter && !/~~[* ]{0,3}[—–(:-]/.test(item.text))) return null;
  if (kind && !isOpenMatter && strike === "amended") return null;
  if (!kind && strike === "unfinished") return { ...byWording("next", "names work that is left"), rank: 1 };
  // Under a heading of finished work, the heading says why.
  if (place.topic === "done" || (!kind && strike === "done" && holdsWork(place.topic)))
    return asFinished(item, place, "it is struck through as done");
  return { kind: "note", rule: "it is struck through" };
}

export function decide(item: Item, place: Place): Decision {
  const { topic, source } = place;
  const { words } = item;
  if (place.mapped) return { kind: place.mapped, rule: `the settings map "${source}" to it`, rank: 0 };
  const [signed] =
    (item.labels.length && SIGNATURES.find(([, ...labels]) => labels.every((label) => item.labels.includes(label)))) ||
    [];
  if (signed) return { kind: signed, rule: `it has the labels of a ${signed}` };
  const struck = asStruck(item, place);
  if (struck) return struck;
  if (topic === "procedure" && !item.state) return asStep(item, place);
  if (item.connects && !standsAlone(item, topic))
    return { kind: "note", rule: "it only leads into a list, or comments on one" };
  if (topic !== "done" && STOPS.test(words)) return byWording("stop", "sets a condition for stopping");
  const saysNothingItself = item.paragraph && (POINTS_ELSEWHERE.test(words) || ASIDE.test(words));
  if (saysNothingItself && topic !== "goal" && topic !== "constraint") return NOTE;
  // A list of tasks under a goal gives each task's state.
  const marked = holdsWork(topic) || topic === "checks" || topic === "criteria" || (topic === "goal" && !item.whole);
  const state = item.state ?? (marked ? wording.markedState(item.text) : null);
  const kind = topic && KIND_UNDER[topic];
  if (kind && !(kind === "goal" && state)) return underKind(kind, item, place);
  if (topic === "attempts") return asAttempt(item, place);
  if (item.result) return asVerdict(item.result);
  if (topic === "criteria" && state !== "done") return byHeading("note", source);
  if (state) return byState(state, item, place);
  if (topic === "done" && plainlyForbids(item) && !wording.reportsWork(words))
    return byWording("constraint", "forbids something");
  if (topic === "done") return asFinished(item, place, `it stands under "${source}"`);
  return isOpenWork(topic) ? asOpenWork(item, place) : underLooseTopic(item, place);
}
