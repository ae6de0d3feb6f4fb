// The readers' speed on ordinary records, and the growth of reading and judging on input built to slow them down.
import { pathToFileURL } from "node:url";
import { mayBeRecord } from "../server/records/candidates.ts";
import { readRecord } from "../server/records/read.ts";
import { milliseconds, reportGrowth, type Trial } from "./readers/growth.ts";
import { crowds, longValues, patterns } from "./readers/judging.ts";

const SMALL = 100_000;

const nativeEntry = (i: number): string =>
  `## 2026-05-04T08:00:00Z verdict: Tile tests pass, run ${i}\n- Anchor: commit 4be17c0\n- Anchor: path maps/tiles\n- Tier: verified\n\n`;
const HEADINGS = ["Done", "Decisions", "Next steps", "Gotchas", "Current state"];
const proseEntry = (i: number): string =>
  `${i % 10 ? "" : `\n## ${HEADINGS[(i / 10) % HEADINGS.length]}\n`}- Moved step ${i} of \`maps/tiles.ts\` off the request path, so that a slow tile\n  no longer holds up the others\n`;
const record = (entry: (i: number) => string, count: number): Uint8Array =>
  Buffer.from(Array.from({ length: count }, (_, i) => entry(i)).join(""));

const UNITS = [
  ..." \ta1*`[(<>|\"'-#:.=_\\/{,~\n中é",
  ...[
    "- ",
    "a ",
    "**a",
    "a: ",
    "1. ",
    "<!--",
    "-->",
    "```a\n",
    "```md\n",
    "~~~\n",
    "<a_b>\n",
    "</a_b>\n",
    "| a ",
    "| a |\n",
    "- a\n",
    "  - a\n",
  ],
  ...[
    "## Done\n",
    "## 03/04/2026\n",
    "## Session 1\n- a\n",
    "**Goal:**\n",
    "A:\n- b\n",
    "Why: a\n",
    "Tried: a\n",
    "Goal: a\n",
    "a\n---\n",
    "TASK: a\n",
  ],
  ...[
    "## 2026-05-04T08:00:00Z note: a\n",
    "<<<<<<< a\n",
    "token=",
    "://a:",
    "eyJaaaaaaaa",
    "sk-",
    "@a.b / ",
    "-----BEGIN PRIVATE KEY-----",
    "tried ",
    "do not ",
    "\u0301\u0323",
  ],
];
const OPENINGS = [
  "",
  "## Done\n- ",
  "## ",
  "## Notes\n",
  "## 2026-05-04T08:00:00Z note: a\n- Why: ",
  "commit\tstatus\tdescription\n",
  "goal: a\nnext: ",
];
const PATHS = [
  "HANDOFF.md",
  "progress.txt",
  "prd.json",
  ".beads/issues.jsonl",
  "results.tsv",
  "handoffs/a/b.yaml",
  ".planning/STATE.md",
  ".superpowers/sdd/progress.md",
];

const trialOf = (path: string, opening: string, unit: string): Trial => ({
  name: `${path}, ${JSON.stringify(opening)} then ${JSON.stringify(unit)} repeated`,
  size: SMALL,
  prepare(size) {
    const bytes = Buffer.from(`${opening}${unit.repeat(size / unit.length)}x`);
    return () => [mayBeRecord(bytes), readRecord(path, bytes, { forced: true })];
  },
});

/** Every unit under every opening, then seeded mixtures in every kind of file. */
function* hostileInputs(): Generator<Trial> {
  let seed = 1;
  const pick = <T>(list: T[]): T => {
    seed = (seed * 48_271) % 2_147_483_647;
    return list[seed % list.length] as T;
  };
  for (const unit of UNITS) for (const opening of OPENINGS.slice(0, 3)) yield trialOf("HANDOFF.md", opening, unit);
  for (let i = 0; i < 200; i++) yield trialOf(pick(PATHS), pick(OPENINGS), pick(UNITS) + (i % 2 ? pick(UNITS) : ""));
}

export async function run(): Promise<void> {
  for (const [name, entry] of [
    ["native", nativeEntry],
    ["free-form", proseEntry],
  ] as const) {
    const [small, large] = [10_000, 80_000].map((count) => {
      const bytes = record(entry, count);
      return milliseconds(() => readRecord("HANDOFF.md", bytes), 5).toFixed(0);
    });
    console.log(`${name}: 10,000 entries in ${small} ms, 80,000 in ${large} ms`);
  }
  reportGrowth("hostile files of 800 kB", hostileInputs());
  reportGrowth("hostile values of 100 kB", longValues());
  reportGrowth("8,000 entries that are alike", crowds());
  reportGrowth("path patterns", patterns());
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) await run();
