// The dated or numbered parts of a log, ranked by age whatever their order in the file.
import { byText } from "../../../shared/collections.ts";
import type { Outline, Section } from "../outline/outline.ts";
import { type Calendar, hasDate } from "../text/dates.ts";
import { fold } from "../text/words.ts";
import { cue } from "../vocabulary/cues.ts";
import { isLoose, topicOf } from "../vocabulary/topics.ts";
import { leadingField } from "./fields.ts";

export interface Part {
  at: string | null;
  rank: number;
}

const opensWithSession = cue("session", "leading");
const namesSession = cue("session");

function numberOf(heading: string): number | null {
  const [, word = "", number] =
    /([^\s\d([]{2,12})[ :#]{0,3}(\d{1,4})(?![\d/.]|-\d\d-)/.exec(fold(heading.slice(0, 120))) ?? [];
  return number && namesSession(word) ? Number(number) : null;
}

const DATE_FIRST = /^\W{0,4}(?:\d|[A-Z][a-z]{2,8},? (?:[A-Z][a-z]{2,8} )?\d\d?\b|date:)/i;
const leadsAsPart = (heading: string): boolean => DATE_FIRST.test(heading) || namesSession(fold(heading));

function isPart({ heading }: Section): boolean {
  if (!hasDate(heading)) return numberOf(heading) !== null && opensWithSession(fold(heading));
  if (DATE_FIRST.test(heading) || opensWithSession(fold(heading))) return true;
  const topic = topicOf(heading)?.topic;
  return topic === undefined || (namesSession(fold(heading)) && isLoose(topic));
}

/** A heading that merely mentions a date is a part only in a log made of such headings. */
function withoutStrays(sections: Section[]): Section[] {
  const plain = sections.filter(({ heading }) => leadsAsPart(heading));
  return sections.length - plain.length >= Math.max(2, plain.length + 1) ? sections : plain;
}

function timeOf(section: Section, calendar: Calendar): string | null {
  const dated = section.blocks.slice(0, 3).find((block) => leadingField(block.text) === "updated");
  return (
    (calendar.find(section.heading, section.line) ?? (dated && calendar.find(dated.text, dated.start)))?.at ?? null
  );
}

function partsUnder(section: Section, outline: Outline): Section[] {
  return section.children.flatMap((child) => {
    // A dated title is a header, which each rewrite renews, unless more like it follow.
    const isTitle =
      child === outline.title &&
      !section.children.some((other) => other !== child && other.level === child.level && isPart(other));
    if (!isTitle && isPart(child)) return [child];
    const topic = isTitle ? undefined : topicOf(child.heading)?.topic;
    return topic === undefined || isLoose(topic) || topic === "done" || child === outline.title
      ? partsUnder(child, outline)
      : [];
  });
}

export function partsOf(outline: Outline, calendar: Calendar): Map<Section, Part> {
  const parts = withoutStrays(partsUnder(outline.root, outline)).map((section) => ({
    section,
    at: timeOf(section, calendar),
    number: numberOf(section.heading),
    time: "",
  }));
  const numbered = parts.every((part) => part.number !== null);
  const dated = !numbered || parts.every((part) => part.at !== null);
  // A part without a date takes that of its neighbour above.
  parts.forEach((part, i) => {
    part.time = dated ? (part.at ?? parts[i - 1]?.time ?? parts.find((other) => other.at)?.at ?? "") : "";
  });
  const compare = (a: (typeof parts)[number], b: (typeof parts)[number]) =>
    byText(a.time, b.time) || (a.number !== null && b.number !== null ? a.number - b.number : 0);
  const direction = parts.reduce((sum, part, i) => sum + Math.sign(compare(part, parts[i - 1] ?? part)), 0);
  if (direction < 0) parts.reverse();
  return new Map(parts.sort(compare).map(({ section, at }, rank) => [section, { at, rank }]));
}
