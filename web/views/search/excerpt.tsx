import type { Entry } from "../../../shared/entry.ts";
import { searchText } from "../../lib/entries.ts";

const BEFORE = 50;
const AFTER = 160;

/** Where a word of the query stands in the entry, if the title does not show it. */
export function Excerpt({ entry, query }: { entry: Entry; query: string }) {
  const title = entry.title.toLowerCase();
  const text = searchText({ ...entry, title: "" }).replace(/\s+/g, " ");
  const lower = text.toLowerCase();
  const word = query
    .toLowerCase()
    .split(/\s+/)
    .find((candidate) => !title.includes(candidate) && lower.includes(candidate));
  if (!word) return null;
  const start = lower.indexOf(word);
  const end = start + word.length;
  return (
    <bdi className="excerpt muted cut">
      {start > BEFORE && "…"}
      {text.slice(Math.max(0, start - BEFORE), start)}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end, end + AFTER)}
    </bdi>
  );
}
