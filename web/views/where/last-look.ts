// What this person had seen of a run. Ids are kept, not a time, because many records have no dates.
import { useEffect, useState } from "react";
import type { Entry } from "../../../shared/entry.ts";
import { isFlagged } from "../../../shared/predicates.ts";
import { recall, remember } from "../../lib/storage.ts";

interface Look {
  at: number;
  marks: string[];
}

/** An entry becomes news again when it is flagged or dropped. */
const markOf = (entry: Entry): string => (isFlagged(entry) || entry.state === "dropped" ? `${entry.id}!` : entry.id);

const lookAt = (entries: Entry[]): Look => ({ at: Date.now(), marks: entries.map(markOf) });

const isLook = (value: unknown): value is Look =>
  typeof value === "object" && value !== null && "at" in value && "marks" in value && Array.isArray(value.marks);

/** News stays listed while the page is open, also after a visit to another view. */
const earlierLooks = new Map<string, Look>();

export function useLastLook(runId: string, entries: Entry[]) {
  const key = `seen:${runId}`;
  const [look, setLook] = useState(() => {
    const stored = recall(key);
    return earlierLooks.get(runId) ?? (isLook(stored) ? stored : lookAt(entries));
  });
  useEffect(() => {
    earlierLooks.set(runId, look);
    if (!document.hidden) remember(key, lookAt(entries));
  }, [runId, key, look, entries]);

  const seen = new Set(look.marks);
  const news = entries.filter((entry) => !seen.has(markOf(entry)) && !seen.has(`${entry.id}!`));
  return { at: look.at, news, markSeen: () => setLook(lookAt(entries)) };
}
