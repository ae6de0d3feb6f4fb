import type { Anchor } from "../../shared/entry.ts";
import { ANCHOR_TYPES, isObligation, type Kind, TIERS, type Tier } from "../../shared/kinds.ts";
import type { ReadEntry } from "../model/reading.ts";
import { oneLine, titleOf, unbold } from "./text/words.ts";

export interface Span {
  start: number;
  end: number;
}

/** An entry of any convention; its title comes from its text unless `more` gives one. */
export function makeEntry(kind: Kind, text: string, span: Span, rule: string, more?: Partial<ReadEntry>): ReadEntry {
  return {
    kind,
    title: more?.title ?? (isObligation(kind) ? unbold(oneLine(text)) : titleOf(text)),
    text,
    startLine: span.start,
    endLine: span.end,
    at: null,
    tier: null,
    fields: {},
    anchors: [],
    native: false,
    section: null,
    rule,
    ...more,
  };
}

export function anchorOf(written: string): Anchor {
  const space = written.search(/\s/);
  const type = written.slice(0, Math.max(space, 0)).toLowerCase();
  return (ANCHOR_TYPES as readonly string[]).includes(type)
    ? { type, value: written.slice(space).trim() }
    : { type: "text", value: written };
}

export function tierOf(written = ""): Tier | null {
  const word = /[a-z]+/.exec(written.slice(0, 40).toLowerCase())?.[0];
  return TIERS.find((tier) => tier === word) ?? null;
}

/** A declared commit, if the value begins with a hash. */
export function commitAnchors(written = ""): Anchor[] {
  const hash = /^[`*( ]{0,4}([0-9a-f]{7,64})\b/i.exec(written)?.[1];
  return hash ? [{ type: "commit", value: hash.toLowerCase() }] : [];
}
