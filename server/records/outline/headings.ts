// Headings in every style that records use.
import { hasDate } from "../text/dates.ts";
import { fold, labelOf, unbold } from "../text/words.ts";
import { cue } from "../vocabulary/cues.ts";
import { isLoose, topicOf } from "../vocabulary/topics.ts";
import { isItem, isRule } from "./blocks.ts";
import { isFenceLine } from "./fences.ts";

export interface Heading {
  text: string;
  level: number;
  /** Lines that it takes up. */
  height: number;
}

/** Levels below those of Markdown. A lead-in heads only the list that follows it. */
export const CAPITALS = 7;
export const BOLD = 8;
export const LEAD_IN = 9;

const clean = (text: string): string =>
  unbold(text)
    .trim()
    .replace(/ ?[:：]$/, "");
const opensForbidding = cue("forbids", "leading");
const SESSION = /^\W{0,4}(?:session|iteration)[ :#]{1,3}\d/i;

/** Each item carries its heading, so a longer line is read as text. */
const LONGEST_HEADING = 1000;

function marked(line: string): Heading | null {
  if (line.length > LONGEST_HEADING) return null;
  const hashes = /^ {0,3}(#{1,6})(?:[ \t]|$|(?<=##)(?=\p{L}))/u.exec(line);
  if (hashes)
    return {
      text: clean(line.slice(hashes[0].length).replace(/ #{1,6}$/, "")),
      level: hashes[1]?.length ?? 1,
      height: 1,
    };
  const banner = line.length < 160 ? /^([=═━─-])\1{1,60} (\S.*) \1{2,60}$/.exec(line) : null;
  if (!banner?.[2]) return null;
  return {
    text: clean(banner[2]),
    level: SESSION.test(banner[2]) || hasDate(banner[2]) ? 1 : banner[1] === "=" ? 2 : 3,
    height: 1,
  };
}

function underlined(line: string, below: string, apart: boolean): Heading | null {
  if (!apart || !/^(?:={3,}|-{3,}|[─━═]{3,})$/.test(below)) return null;
  // Three dashes under a sentence or a labelled value end a log's entry.
  if (below === "---" && (labelOf(line)?.value || /[.。!]$/.test(line) || line.length > 60) && !SESSION.test(line))
    return null;
  return { text: clean(line), level: SESSION.test(line) ? 1 : /^[=═]/.test(below) ? 1.5 : 2, height: 2 };
}

function isCapitals(line: string): boolean {
  const words = line.replace(/\([^()]*\)/, "");
  if (line.length > 70 || /\p{Ll}|[.,`=|]|\w_\w/u.test(words) || !/\p{Lu}{2}/u.test(words) || labelOf(line)?.value)
    return false;
  return /[:：]$/.test(line) || topicOf(line) !== null || /^[\p{Lu} &/-]{8,}$/u.test(line);
}

/** The heading that begins at this line, if any. */
export function headingAt(lines: readonly string[], index: number): Heading | null {
  const line = lines[index] ?? "";
  const hashed = marked(line);
  if (hashed || line.length > 140 || /^[\s|>`]/.test(line) || isRule(line)) return hashed;
  const [above = "", below = ""] = [lines[index - 1], lines[index + 1]];
  const apart = !above || isRule(above) || above[0] === "#" || above[0] === "<";
  if (isItem(line)) return below.length > 3 && /^\d/.test(line) ? underlined(line, below, apart) : null;
  const ruled = underlined(line, below, apart || topicOf(line)?.cover === 1);
  if (ruled) return ruled;
  const plain = (level: number): Heading => ({ text: clean(line), level, height: 1 });
  if (apart && SESSION.test(line) && !/[.。]$/.test(line)) return plain(1);
  const announces = /[:：](?:\*\*)?$/.test(line);
  if (/^[^\w*]{0,4}(\*\*|__)(?:(?!\1).){1,100}\1(?: ?\([^()]{0,80}\))? ?[:：]?$/.test(line)) {
    const states = !announces && !topicOf(line) && (line.split(" ").length > 8 || opensForbidding(fold(line)));
    const sentence = states || /[.。!]\*\*$/.test(line) || labelOf(unbold(line))?.value;
    return !sentence && (announces || apart || topicOf(line)?.cover === 1) ? plain(BOLD) : null;
  }
  if (isCapitals(line) && (apart || announces || topicOf(line)?.cover === 1)) return plain(CAPITALS);
  const listed = isItem(below || (lines[index + 2] ?? ""));
  if (!announces && !(apart && line.length < 40 && !/[.。!?:：]/.test(line))) return null;
  const known = topicOf(clean(line));
  if (known?.cover === 1 && !/^\p{Ll}/u.test(line) && (announces || (below && (listed || !isLoose(known.topic)))))
    return plain(BOLD);
  if (announces && apart && !listed && below && /^\p{Lu}\S* \p{Lu}\S*(?: \S+)?$/u.test(line) && !isFenceLine(below))
    return plain(BOLD);
  return announces && listed && (apart || isItem(above)) && !labelOf(line)?.value ? plain(LEAD_IN) : null;
}
