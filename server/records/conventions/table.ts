import { autoresearch } from "./autoresearch.ts";
import { beads } from "./beads.ts";
import { capitals } from "./capitals.ts";
import { checkpoint } from "./checkpoint.ts";
import { continuousClaude } from "./continuous-claude.ts";
import type { Convention } from "./convention.ts";
import { datedSeries } from "./dated-series.ts";
import { execPlan } from "./execplan.ts";
import { featureList } from "./feature-list.ts";
import { gsd } from "./gsd.ts";
import { handoff } from "./handoff.ts";
import { humanLayer } from "./humanlayer.ts";
import { memoryBank } from "./memory-bank.ts";
import { planningFiles } from "./planning-files.ts";
import { ralph } from "./ralph.ts";
import { superpowers } from "./superpowers.ts";

/** The first that takes a file reads it: those known by a path, then those known by content, then the catch-all. */
export const CONVENTIONS: readonly Convention[] = [
  planningFiles,
  autoresearch,
  beads,
  ralph,
  featureList,
  gsd,
  memoryBank,
  continuousClaude,
  humanLayer,
  datedSeries,
  execPlan,
  superpowers,
  capitals,
  checkpoint,
  handoff,
];
