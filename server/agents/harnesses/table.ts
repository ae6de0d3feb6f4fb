import type { Json } from "../../model/json.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { MOMENTS } from "./common-shape.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import type { Harness } from "./harness.ts";

export const HARNESSES: readonly Harness[] = [claude, codex, gemini, cursor];

export const HARNESS_NAMES = HARNESSES.map(({ name }) => name);

/** Cursor also runs the hooks in Claude Code's settings. It is answered in the shape that its event's name belongs to. */
export function senderOf(input: Json, configured: Harness): Harness {
  if (configured !== claude || input.cursor_version === undefined) return configured;
  return MOMENTS.has(input.hook_event_name) ? { ...cursor, reply: claude.reply } : cursor;
}
