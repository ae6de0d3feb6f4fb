import {
  ArrowRight,
  Ban,
  Cog,
  Flag,
  Gauge,
  Globe,
  Hand,
  Lightbulb,
  Lock,
  type LucideIcon,
  OctagonMinus,
  Pause,
  Split,
  Stamp,
  Target,
  TextAlignStart,
} from "lucide-react";
import type { Kind } from "../../shared/kinds.ts";
import { KIND_NAMES } from "../lib/entries.ts";

const ICONS: Record<Kind, LucideIcon> = {
  constraint: Lock,
  stop: Hand,
  goal: Target,
  "dead-end": Ban,
  ruling: Split,
  assumption: Lightbulb,
  change: Globe,
  process: Cog,
  blocker: OctagonMinus,
  pause: Pause,
  verdict: Stamp,
  checkpoint: Flag,
  budget: Gauge,
  next: ArrowRight,
  note: TextAlignStart,
};

/** `named` is for places where the kind's name is not written beside it. */
export function KindIcon({ kind, named = false }: { kind: Kind; named?: boolean }) {
  const Icon = ICONS[kind];
  return <Icon className="muted" {...(named && { role: "img", "aria-label": KIND_NAMES[kind] })} />;
}
