import { describe, expect, it } from "vitest";
import { read, summary } from "./samples.ts";

const entriesOf = (body: string) => read(`# Handoff\n\n${body}\n`).entries;
const kindsOf = (body: string) => entriesOf(body).map(({ kind }) => kind);

describe("headings", () => {
  it.each([
    ["Commit / push policy (set by the owner)", "constraint"],
    ["Branch policy", "constraint"],
    ["Things not to break", "constraint"],
    ["Tried & rejected", "dead-end"],
    ["Discarded ideas", "dead-end"],
    ["Red herrings", "dead-end"],
    ["Previous attempts", "dead-end"],
    ["Needs from the user", "blocker"],
    ["Roadblocks", "blocker"],
    ["Awaiting user decision", "assumption"],
    ["Done / next steps", "checkpoint"],
    ["Retry policy", "note"],
    ["Rule engine", "note"],
    ["Question bank", "note"],
    ["Error log rotation", "note"],
    ["Remaining risks", "note"],
  ])("an item under %s is a %s", (heading, kind) => {
    expect(kindsOf(`## ${heading}\n- The tile cache`)).toEqual([kind]);
  });

  it("finds a prohibition among finished work", () => {
    expect(
      kindsOf(
        "## Done\n- Work stays local. Do NOT push.\n- Added a banner that says DO NOT reload\n- Never rebase maps",
      ),
    ).toEqual(["constraint", "checkpoint", "constraint"]);
  });

  it("tells state from steps under one heading", () => {
    expect(kindsOf("## Status and next steps\n- The decoder is merged\n- Profile it")).toEqual(["checkpoint", "next"]);
  });

  it("takes an open matter out of the decisions", () => {
    expect(kindsOf("## Decisions\n- PNG over WebP\n- Tile size is not yet decided")).toEqual(["ruling", "assumption"]);
  });

  it("reads lines that begin with a task's id", () => {
    expect(kindsOf("T1: DONE — tiles\nT2: TODO — labels")).toEqual(["checkpoint", "next"]);
  });
});

describe("steps of a test", () => {
  const steps = "1. Open the map\n2. Don't allow location access\n3. Keep the tab open\n4. Make sure a banner appears";

  it.each([
    "Manual test steps",
    "Manual testing",
    "Testing instructions",
    "How to reproduce",
    "Verification\n### QA steps",
  ])("under %s are notes", (heading) => {
    expect(kindsOf(`## ${heading}\n${steps}`)).toEqual(["note", "note", "note", "note"]);
  });

  it("under a Next heading are work to do", () => {
    expect(kindsOf(`## Next steps\n### Manual testing\n${steps}`)).toEqual(["next", "next", "next", "next"]);
  });

  it("leave room for a warning and a result", () => {
    const body = `## Manual testing\nNever run this against the live map.\n\n- Zooming ✅\n- Smoke test passed`;
    expect(kindsOf(body)).toEqual(["constraint", "verdict", "verdict"]);
  });
});

describe("a strike-through", () => {
  it.each([
    ["Next steps", "~~Profile the decoder~~", "note"],
    ["Next steps", "~~Profile the decoder~~ — no longer needed", "note"],
    ["Next steps", "~~Profile the decoder~~ — done", "checkpoint"],
    ["Next steps", "[x] ~~Profile the decoder~~", "checkpoint"],
    ["Next steps", "Decoder: ~~profile it~~ — DONE. Still to do: the large tiles", "next"],
    ["Next steps", "~~Profile~~ Replace the decoder", "next"],
    ["Done", "~~Profile the decoder~~", "checkpoint"],
    ["Blockers", "~~No disk space~~", "note"],
    ["Constraints", "~~Never flush the cache~~", "note"],
    ["Constraints", "~~Never flush the cache~~ — ask first", "constraint"],
    ["Decisions", "~~PNG over WebP~~ (reversed)", "note"],
  ])("under %s, %s is a %s", (heading, item, kind) => {
    expect(kindsOf(`## ${heading}\n- ${item}`)).toEqual([kind]);
  });
});

describe("blockers", () => {
  it.each([
    ["Release", "Signing needs the owner's credentials", "blocker"],
    ["Release", "Upload BLOCKED: the store is closed", "blocker"],
    ["Release", "Waiting for the vendor to ship a fix", "blocker"],
    ["Next steps", "Blocked on a larger disk", "blocker"],
    ["Next steps", "Sign it (needs the owner's credentials)", "next"],
    ["Release", "The uploader retries while it is waiting for a slot", "note"],
    ["Release", "No longer blocked on the disk", "note"],
  ])("under %s, %s is a %s", (heading, item, kind) => {
    expect(kindsOf(`## ${heading}\n- ${item}`)).toEqual([kind]);
  });
});

describe("text around a list", () => {
  const table = "| Commit | What |\n|---|---|\n| `4be17c0` | Tiles |";

  it("is a note", () => {
    const body = `## Commits\nOne commit, from the morning, covers it:\n\n${table}\n\nThese touch only the decoder.`;
    expect(kindsOf(body)).toEqual(["note", "checkpoint", "note"]);
  });

  it("is no dead end of its own", () => {
    const body = "## Dead ends\nBoth ran on the small map.\n\n### A larger cache\nSlower.\n\n### Threads\nRacy.";
    expect(summary(entriesOf(body))).toEqual(["dead-end: A larger cache", "dead-end: Threads"]);
    expect(kindsOf("## Decisions\n(Write each decision here)")).toEqual(["note"]);
  });

  it("keeps its kind if it reports work", () => {
    expect(kindsOf(`## Commits\nRewrote the decoder:\n\n${table}`)).toEqual(["checkpoint", "checkpoint"]);
  });
});

describe("tables", () => {
  it.each([
    "| Zoom | Tiles \\| row |\n|---|---|\n| 3 | 64 |",
    "Zoom | Tiles \\| row\n---|---\n3 | 64",
    "| | |\n|---|---|\n| Zoom | Tiles \\| row |",
    "| Zoom | Tiles \\| row |",
  ])("give a note a title without the pipes of %j", (table) => {
    expect(entriesOf(`## Sizes\n${table}`).map(({ title }) => title)).toEqual(["Zoom · Tiles | row"]);
  });

  it("take a tick for a result only where it is one", () => {
    const compared =
      "## Validation\n| Part | Sheet | Seen |\n|---|---|---|\n| Radio | ✅ Yes | ✅ driver strings found |";
    expect(kindsOf(compared)).not.toContain("verdict");
    expect(kindsOf("## Validation\n| Part | Seen |\n|---|---|\n| Radio | ✅ |")).toEqual(["verdict"]);
    expect(kindsOf("## Testing\n- [x] A script for load tests ✅ DONE")).toEqual(["checkpoint"]);
  });
});

describe("sorting", () => {
  it.each([
    ["PAIR_HANDOFF_MAPS.md", "# Maps\nUpdated: 2026-05-04\n\n## Next steps\n- Profile it\n", "lead"],
    ["docs/agent-handoffs.md", "# Handoffs\nUpdated: 2026-05-04\n\n## Next steps\n- Read about tools\n", "none"],
    ["ledger_totals.txt", "Generated: 2026-05-04\n\n## Completed\n- 12 orders\n- 3 refunds\n", "none"],
    ["sessions/2026-05-04.md", "## Done\n- Tiles\n\n## Decisions\n- [[png tiles]]\n- [[one cache]]\n", "lead"],
  ])("gives %s its role", (path, text, role) => {
    expect(read(text, path).role).toBe(role);
  });
});

it("keeps a heading that is too long to be one as text", () => {
  const entries = entriesOf(`## Done\n- Tiles\n\n## ${"map ".repeat(300)}\n- Labels`);
  expect(entries.map(({ section }) => section)).toEqual(["Done", "Done", "Done"]);
});

it("reads rulings only where a heading says what was deliberate", () => {
  expect(kindsOf("## Deliberately not fixed\n- Label overlap at zoom 3")).toEqual(["ruling"]);
  expect(kindsOf("## Break the cache deliberately\n- An empty tile folder")).toEqual(["note"]);
});

it("keeps an aside above a list out of the list", () => {
  expect(kindsOf("## Dead ends\n*(Carried over, plus new ones)*\n\n- Larger tiles")).toEqual(["note", "dead-end"]);
});

it("tells the rules from the line that lifts all others", () => {
  const text = "## Lines not to cross\n- Never mail a customer\n\nAnything else is up to you.";
  expect(kindsOf(text)).toEqual(["constraint", "note"]);
});
