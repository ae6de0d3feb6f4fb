// The stories or features of a JSON list, each with a `passes` flag.
import type { ReadEntry } from "../../model/reading.ts";
import { makeEntry } from "../entries.ts";
import type { Json } from "../text/json.ts";

/** A flag is a checkpoint: as a verdict, every one would go stale at the next story. */
export function workList(items: Json[], firstRank: number): ReadEntry[] {
  const listed = items.filter((item) => item.text("title", "description", "name"));
  const priority = (item: Json) => Number(item.text("priority") || Number.NaN);
  const waiting = listed.filter((item) => item.text("passes") !== "true");
  const ranked = waiting.every((item) => Number.isFinite(priority(item)))
    ? waiting.toSorted((a, b) => priority(a) - priority(b))
    : waiting;
  const ranks = new Map(ranked.map((item, i) => [item, firstRank + i]));
  return listed.map((item) => {
    const name = item.text("title", "name", "description");
    const steps = [...item.list("acceptanceCriteria"), ...item.list("steps")].map((step) => `- ${step.text()}`);
    const text = [
      [item.text("id"), name].filter(Boolean).join(": "),
      item.text("description"),
      ...steps,
      item.text("notes"),
    ]
      .filter((part, i) => part && (i === 0 || part !== name))
      .join("\n");
    const rank = ranks.get(item);
    // It was written before the work, so the paths in it are plans.
    return rank === undefined
      ? makeEntry("checkpoint", text, item, "its passes flag is true", { inert: true })
      : makeEntry("next", text, item, "its passes flag is not true", { inert: true, rank });
  });
}
