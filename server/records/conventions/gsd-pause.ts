// What a GSD pause leaves behind, and deletes on resume.
import type { Kind } from "../../../shared/kinds.ts";
import type { ReadEntry } from "../../model/reading.ts";
import { commitAnchors, makeEntry } from "../entries.ts";
import type { Source } from "../source.ts";
import { type Json, parseJson } from "../text/json.ts";
import { type Draft, lead, noRecord } from "./convention.ts";

export function pauseAt(phase: string, task: string, path: string, at: string | undefined): ReadEntry {
  const place = [phase && `phase ${phase}`, task && `task ${task}`].filter(Boolean).join(", ");
  const more = { at: at ?? null, fields: { "resume at": place || path }, inert: true };
  return makeEntry(
    "pause",
    place ? `Paused at ${place}` : "Paused",
    { start: 1, end: 1 },
    "its file is written at a pause",
    more,
  );
}

export function handoffJson(source: Source): Draft {
  const [top] = parseJson(source.text, source.problems);
  if (!top || !(top.value instanceof Map)) return { ...noRecord("it is not a JSON object"), damaged: true };
  const entries: ReadEntry[] = [];
  const add = (key: string, kind: Kind, more: (item: Json) => Partial<ReadEntry> = () => ({})) => {
    const value = top.get(key);
    for (const item of value?.text() ? [value] : top.list(key)) {
      const text = item.text() || item.text("name", "description", "decision", "action");
      if (text) entries.push(makeEntry(kind, text, item, `it stands under "${key}"`, more(item)));
    }
  };
  add("completed_tasks", "checkpoint", (task) =>
    // The list also holds the task in progress.
    /^(?:done|complete|$)/i.test(task.text("status"))
      ? { anchors: commitAnchors(task.text("commit")) }
      : { kind: "next", rank: 1 },
  );
  add("remaining_tasks", "next", () => ({ rank: 2 }));
  add("next_action", "next", () => ({ rank: 0 }));
  add("blockers", "blocker");
  add("human_actions_pending", "blocker");
  add("decisions", "ruling", (decision) =>
    decision.text("rationale") ? { fields: { why: decision.text("rationale") } } : {},
  );
  add("uncommitted_files", "note");
  add("context_notes", "note");
  const updatedAt = source.calendar.find(top.text("timestamp"))?.at;
  entries.push(pauseAt(top.text("phase"), top.text("task"), source.path, updatedAt));
  entries.sort((a, b) => a.startLine - b.startLine);
  return {
    ...lead("it is what a GSD pause leaves"),
    header: { updatedAt },
    entries,
    appendable: false,
    transient: true,
  };
}
