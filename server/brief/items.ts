// Everything that a brief could say, each item under its heading and with its place in the order of cutting.
import path from "node:path";
import { unique } from "../../shared/collections.ts";
import type { Entry } from "../../shared/entry.ts";
import { isObligation, KINDS, type Kind } from "../../shared/kinds.ts";
import type { JudgedRun } from "../../shared/run.ts";
import { isFlag } from "../../shared/statuses.ts";
import { clipped, counted, oneLine, shortHash } from "../../shared/wording.ts";
import {
  baselinePhrase,
  deadEndParts,
  droppedPhrase,
  fieldPhrases,
  lagPhrase,
  obligationPhrase,
  processPhrase,
  tierPhrase,
  whereIs,
  wholeText,
} from "./phrases.ts";

export const HEADINGS = [
  "Constraints",
  "Stop conditions",
  "Goal",
  "Where it is now",
  "Re-check first",
  "Next action",
  "Known not to work",
  "Assumptions and rulings",
  "Outside the repository",
] as const;
export type Heading = (typeof HEADINGS)[number];

export interface Item {
  heading: Heading;
  text: string;
  /** A line that introduces this item and its neighbours, shown once if any of them is. */
  under?: string;
  /** Absent from an item that is never cut. The highest rank goes first, and among equals the earliest. */
  cut?: { rank: number; entry: Pick<Entry, "id" | "kind"> };
}

export const linesOf = (items: readonly Item[]): string[] =>
  items.map(({ text, under }, at) =>
    under && under !== items[at - 1]?.under ? `${at ? "\n" : ""}${under}\n${text}` : text,
  );

const HOME: Partial<Record<Kind, Heading>> = {
  ruling: "Assumptions and rulings",
  assumption: "Assumptions and rulings",
  change: "Outside the repository",
  process: "Outside the repository",
  blocker: "Where it is now",
  pause: "Where it is now",
  verdict: "Where it is now",
  checkpoint: "Where it is now",
};
const GROUP: Partial<Record<Kind, string>> = {
  blocker: "Blocked by:",
  pause: "Paused:",
  verdict: "Verdicts:",
  checkpoint: "Done:",
  assumption: "Assumed or open:",
  ruling: "Decided:",
};
const ORDER: Kind[] = ["blocker", "pause", "verdict", "checkpoint", "assumption", "ruling", "process", "change"];

/** Routine entries are cut to this; the record has the rest, and the brief says where. */
const MOST_CHARACTERS = 400;

const quote = (text: string) => text.replace(/^/gm, "> ").replace(/^> $/gm, ">");

function claimLine(entry: Entry, now: number): string {
  const { kind, freshness, native } = entry;
  // A recorded command's output is evidence to look up, not to carry along.
  const told = oneLine(native && kind === "verdict" ? entry.title : wholeText(entry));
  const most = kind === "checkpoint" || kind === "verdict" ? MOST_CHARACTERS : 3 * MOST_CHARACTERS;
  const commands = entry.anchors.filter(({ type }) => type === "command").map(({ value }) => `Ran: ${oneLine(value)}`);
  const notes = [
    tierPhrase(entry),
    ...(freshness && freshness.status !== "unanchored" && !entry.process ? [freshness.status] : []),
    ...(entry.process ? [processPhrase(entry, now)] : []),
    ...(freshness?.commitsOld ? [`${counted(freshness.commitsOld, "commit")} old`] : []),
    ...(told.length > most || isFlag(freshness?.status) ? [whereIs(entry)] : []),
  ];
  return `- ${[`${clipped(told, most)} [${notes.join("; ")}]`, ...fieldPhrases(entry), ...commands].join(" · ")}`;
}

function obligations(entries: Entry[]): Item[] {
  const binding = entries.filter(
    (entry) => (isObligation(entry.kind) || entry.earlierWording) && (entry.state === "active" || entry.inBrief),
  );
  // A series of records repeats its rules; the newest copy stands for all.
  const distinct = new Map(
    binding.map((entry) => [`${entry.kind} ${oneLine(wholeText(entry))} ${entry.title} ${entry.fields.until}`, entry]),
  );
  return [...distinct.values()]
    .sort((a, b) => Number(a.state === "dropped") - Number(b.state === "dropped"))
    .map((entry) => ({
      heading: entry.kind === "stop" ? "Stop conditions" : "Constraints",
      text: `- ${obligationPhrase(entry)}`,
    }));
}

function goal({ entries, standing }: JudgedRun): Item[] {
  const goals = entries.filter(({ kind, state }) => kind === "goal" && state === "active");
  const texts = goals
    .sort((a, b) => Number(b.id === standing.goalId) - Number(a.id === standing.goalId))
    .map((entry) => [quote(wholeText(entry)), ...fieldPhrases(entry).map((field) => `\n${field}`)].join("\n"));
  return texts.length ? [{ heading: "Goal", text: unique(texts).join("\n\n") }] : [];
}

function place({ run, standing }: JudgedRun): Item[] {
  const { head, repository, budgets } = standing;
  const [file = ""] = run.files;
  const at = head ? `at commit ${shortHash(head.hash)} "${clipped(head.subject, 72)}"` : "with no commit";
  const checkout =
    run.place === "branch"
      ? `Branch ${run.branch} (not checked out)`
      : run.branch
        ? `Branch ${run.branch}`
        : "Detached HEAD";
  const lines = [
    repository ? `${checkout} ${at}, in ${repository}` : `Folder ${run.root}, which is not judged against a repository`,
    `Record: ${file}${run.place === "deleted" ? " (deleted)" : ` (${path.join(run.root, file)})`}, last entry ${run.updatedAt.slice(0, 16)}Z; the run is ${run.state}`,
  ];
  const spending = budgets.map(
    ({ name, spent, limit, unit }) =>
      `- Budget "${oneLine(name)}": ${spent ?? "?"} of ${limit ?? "?"}${unit ? ` ${oneLine(unit)}` : ""} spent`,
  );
  return [
    { heading: "Where it is now", text: lines.map((line) => `- ${oneLine(line)}`).join("\n") },
    ...spending.map(
      (text, at): Item => ({
        heading: "Where it is now",
        text,
        cut: { rank: KINDS.indexOf("budget"), entry: { id: budgets[at]?.entryId ?? "", kind: "budget" } },
      }),
    ),
  ];
}

function recheck({ run, standing, entries }: JudgedRun, now: number): Item[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const lag = lagPhrase(run.lag);
  const flagged = standing.flags.flatMap(({ cause, entryIds }) =>
    entryIds.flatMap((id): Item[] => {
      const entry = byId.get(id);
      if (!entry?.freshness || entry.kind === "dead-end") return [];
      const { reasons, baseline } = entry.freshness;
      const why = reasons
        .filter(({ message }) => message !== cause)
        .slice(0, 3)
        .map(({ message }) => `  - ${oneLine(message)}`);
      const text = [
        claimLine(entry, now),
        ...why,
        ...(baseline ? [`  - Baseline: ${baselinePhrase(baseline)}`] : []),
      ].join("\n");
      // A warning is worth more than any claim that still holds.
      const rank = Math.min(KINDS.indexOf(entry.kind), KINDS.indexOf("verdict") - 0.5);
      return [{ heading: "Re-check first", under: `${oneLine(cause)}:`, text, cut: { rank, entry } }];
    }),
  );
  const general = [
    ...(lag ? [`- The record is behind the repository by ${lag}; some of what it calls open may be done.`] : []),
    ...(standing.reopen.length ? [`- Re-open in full: ${standing.reopen.map(oneLine).join(", ")}`] : []),
  ];
  return [...general.map((text): Item => ({ heading: "Re-check first", text })), ...flagged];
}

function nextAction({ entries, standing }: JudgedRun): Item[] {
  const next = entries.find(({ id }) => id === standing.nextId);
  if (!next) return [];
  const { freshness } = next;
  const notes = [
    ...(freshness?.reasons[0] && isFlag(freshness.status)
      ? [`This is ${freshness.status}: ${oneLine(freshness.reasons[0].message)}.`]
      : []),
    ...(freshness?.commitsOld === undefined ? [] : [`It is ${counted(freshness.commitsOld, "commit")} old.`]),
    ...(standing.openNext > 1
      ? [`The record has ${standing.openNext} open actions; this is the first (${whereIs(next)}).`]
      : []),
  ];
  return [{ heading: "Next action", text: [quote(wholeText(next)), notes.join(" ")].filter(Boolean).join("\n\n") }];
}

function deadEndText(entry: Entry): string {
  const { fields, freshness, state, native } = entry;
  const notes = [
    ...(state === "dropped" ? [`${droppedPhrase(entry)}; to be confirmed`] : []),
    ...(fields.status ? [oneLine(fields.status)] : []),
    tierPhrase(entry),
    ...(state === "dropped" ? [] : [whereIs(entry)]),
  ];
  const labelled = native || fields["ruled out"] || fields["still open"];
  const changed =
    freshness && isFlag(freshness.status)
      ? [`May be worth another try: ${oneLine(freshness.reasons[0]?.message ?? "")}`]
      : [];
  const parts = [...deadEndParts(entry), ...changed];
  const told = oneLine(labelled && !native ? entry.title : wholeText(entry));
  return [
    `- ${told} [${notes.join("; ")}]`,
    ...(labelled ? parts : [parts.join(" · ")]).map((part) => `  - ${part}`),
  ].join("\n");
}

export function itemsOf(judged: JudgedRun, now: number): Item[] {
  const { entries } = judged;
  // What is flagged stands under Re-check first alone, but a process or a change must also be found where it belongs.
  const holding = entries.filter(
    ({ kind, state, freshness, earlierWording }) =>
      state === "active" && !earlierWording && (!isFlag(freshness?.status) || HOME[kind] === "Outside the repository"),
  );
  const claims = ORDER.flatMap((kind) =>
    holding
      .filter((entry) => entry.kind === kind)
      .map(
        (entry): Item => ({
          heading: HOME[kind] ?? "Where it is now",
          under: GROUP[kind],
          text: claimLine(entry, now),
          cut: { rank: KINDS.indexOf(kind), entry },
        }),
      ),
  );
  const deadEnds = entries.filter(({ kind, state, inBrief }) => kind === "dead-end" && (state === "active" || inBrief));
  return [
    ...obligations(entries),
    ...goal(judged),
    ...place(judged),
    ...recheck(judged, now),
    ...nextAction(judged),
    ...deadEnds.map((entry): Item => ({ heading: "Known not to work", text: deadEndText(entry) })),
    ...claims,
  ];
}
