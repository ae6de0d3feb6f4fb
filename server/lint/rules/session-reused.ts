import { byText, groupBy } from "../../../shared/collections.ts";
import { inFile, type Rule } from "../rule.ts";
import { sessionFiles } from "../series.ts";

const DAY_MS = 86_400_000;
/** One long session may well leave a file a day for several days. */
const MOST_DAYS = 6;

export const sessionReused: Rule = ({ files }) =>
  [...groupBy(sessionFiles(files), ({ id }) => id).values()].flatMap((own) => {
    own.sort((a, b) => byText(a.at, b.at));
    const [first, last] = [own[0], own.at(-1)];
    if (!first || !last) return [];
    const days = Math.round((Date.parse(last.at) - Date.parse(first.at)) / DAY_MS);
    const message = `This session id stands in ${own.length} files over ${days} days, so it was probably copied forward. Write each session's own id.`;
    return days > MOST_DAYS ? [inFile(last.path, last.line, "warning", message)] : [];
  });
