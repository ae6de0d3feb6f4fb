// A judged run → the brief for a reader with no context, within a budget of tokens.
import { groupBy } from "../../shared/collections.ts";
import type { Brief, JudgedRun } from "../../shared/run.ts";
import { clipped, counted, oneLine } from "../../shared/wording.ts";
import { HEADINGS, type Item, itemsOf, linesOf } from "./items.ts";
import { estimateTokens } from "./tokens.ts";

export interface BriefOptions {
  budget?: number;
  /** It shows an earlier revision, whose claims are not judged. */
  past?: boolean;
}

function section(items: readonly Item[], cut: readonly Item[]): string {
  const lines = linesOf(items);
  const kinds = [...groupBy(cut, (item) => item.cut?.entry.kind ?? "note")].map(([kind, all]) =>
    counted(all.length, kind, kind === "process" ? "processes" : undefined),
  );
  if (kinds.length) lines.push(`${lines.length ? "\n" : ""}Left out to fit the budget: ${kinds.join(", ")}.`);
  return lines.join("\n") || "None recorded.";
}

function render(preface: string, items: readonly Item[], cut: ReadonlySet<Item>): string {
  const sections = HEADINGS.map((heading) => {
    const own = items.filter((item) => item.heading === heading);
    return `## ${heading}\n${section(
      own.filter((item) => !cut.has(item)),
      own.filter((item) => cut.has(item)),
    )}`;
  });
  return `${[preface, ...sections].join("\n\n")}\n`;
}

export function briefOf(judged: JudgedRun, { budget, past }: BriefOptions = {}): Brief {
  const items = itemsOf(judged, Date.now());
  const title = `# Brief: ${clipped(oneLine(judged.run.title), 120)}`;
  const preface = past
    ? `${title}\n\nThe record as it stood at ${judged.standing.judgedAt}. Its claims are not judged.`
    : title;
  const cuttable = items.filter((item) => item.cut).sort((a, b) => (b.cut?.rank ?? 0) - (a.cut?.rank ?? 0));
  const cutting = (count: number, top = preface): Brief => {
    const cut = cuttable.slice(0, count);
    const markdown = render(top, items, new Set(cut));
    return {
      markdown,
      tokens: estimateTokens(markdown),
      overBudget: false,
      leftOut: cut.map((item) => item.cut?.entry.id ?? ""),
    };
  };
  const whole = cutting(0);
  if (budget === undefined || whole.tokens <= budget) return whole;
  let fitting = cutting(cuttable.length);
  if (fitting.tokens > budget) {
    const notice = `Over budget: what must never be cut takes more than ${counted(budget, "token")}.`;
    return { ...cutting(cuttable.length, `${preface}\n\n${notice}`), overBudget: true };
  }
  for (let [tooFew, enough] = [0, cuttable.length]; enough - tooFew > 1; ) {
    const middle = (tooFew + enough) >> 1;
    const brief = cutting(middle);
    if (brief.tokens > budget) tooFew = middle;
    else [enough, fitting] = [middle, brief];
  }
  return fitting;
}
