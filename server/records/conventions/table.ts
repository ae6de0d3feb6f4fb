import { capitals } from "./capitals.ts";
import { checkpoint } from "./checkpoint.ts";
import type { Convention } from "./convention.ts";
import { handoff } from "./handoff.ts";

/** The first that takes a file reads it. Data files come first, so that no outline is made of them. */
export const CONVENTIONS: readonly Convention[] = [capitals, checkpoint, handoff];
