// Paragraphs that only lead into a list, or comment on one.
import type { Block } from "../outline/blocks.ts";
import { CAPITALS } from "../outline/headings.ts";
import type { Section } from "../outline/outline.ts";
import { labelOf } from "../text/words.ts";

const REFERS_BACK = /^(?:These|Those|They|All of (?:these|them|the above)|The above|Together,) /;
const ASIDE = /^[*_]{0,2}\([^()]{1,200}\)[*_]{0,2}$/;

const isList = (block: Block | undefined): boolean => block?.type === "item" || block?.type === "table";

export function connects(block: Block, above: Block | undefined, below: Block | undefined): boolean {
  const { type, text } = block;
  if (type !== "paragraph") return false;
  const leadsIn =
    isList(below) && text.length < 240 && /[:：]$/.test(text) && !/\. |。/.test(text) && !labelOf(text)?.value;
  return leadsIn || (isList(above) && REFERS_BACK.test(text)) || ASIDE.test(text);
}

/** Whether a section's own text is a preface to the items that its sub-headings name. */
export const isPreface = ({ blocks, children }: Section): boolean =>
  blocks.length === 1 && blocks[0]?.type === "paragraph" && children.filter(({ level }) => level < CAPITALS).length > 1;
