// Items that are struck through. A strike says that the words no longer hold, and only what follows it says why.
import { firstLine } from "../text/words.ts";
import { cue } from "../vocabulary/cues.ts";
import { markedState, reportsWork, wordsOf } from "./wording.ts";

const withdraws = cue("withdrawn");
const leavesWork = cue("remains", "opening");

/** "amended" has new words in place of the struck ones, and "unfinished" is done but for a named rest. */
export type Strike = "done" | "unfinished" | "withdrawn" | "amended";

export function strikeOf(text: string): Strike | null {
  if (!text.includes("~~")) return null;
  const [struck, lead = ""] = /^([^~]{0,40})~~[^~]{1,600}~~/.exec(firstLine(text)) ?? [];
  // Only a number, a mark or a label may stand before it.
  if (!struck || (/\p{L}/u.test(lead) && !/[:—–][* ]{1,3}$/.test(lead))) return null;
  const after = wordsOf(text.slice(struck.length));
  if (withdraws(after.slice(0, 50))) return "withdrawn";
  if (markedState(text) === "done" || reportsWork(after.slice(0, 50))) return leavesWork(after) ? "unfinished" : "done";
  return /\p{L}/u.test(after) ? "amended" : "withdrawn";
}
