import { clipped } from "../../shared/wording.ts";

const KIND_OF_FILE =
  "(?:(?:session|project|agent|ai|claude|ralph|task|current|work) ){0,2}(?:hand-?(?:off|over)|checkpoint|ledger|progress|plan|state|continuity|context|summary|what['’]?s next|session)(?: (?:log|notes?|document|ledger))?(?:\\.md)?";
const LABEL = new RegExp(`^${KIND_OF_FILE}(?:$|:\\s*| [-–—] )| [-–—] ${KIND_OF_FILE}$`, "i");

/** In a list of runs, "Handoff" tells nothing. A heading that is no more than that gives way to the goal. */
export function runTitle(heading: string | null, goal: string | undefined, fallback: string): string {
  const own = heading?.slice(0, 10_000).replace(LABEL, "").trim() ?? "";
  return /\p{L}{2}/u.test(own) ? own : goal ? clipped(goal, 120) : (heading ?? fallback);
}
