// Ralph loops: prd.json with progress.txt, or .ralph/fix_plan.md.
import { makeEntry } from "../entries.ts";
import { readProse } from "../prose/walk.ts";
import { opensForbidding, wordsOf } from "../prose/wording.ts";
import type { Source } from "../source.ts";
import { parseJson } from "../text/json.ts";
import { asNote, type Convention, type Draft, lead, noRecord } from "./convention.ts";
import { workList } from "./work-list.ts";

const LOG_SIGNS = /ralph progress|codebase patterns|learnings for future iterations|^## .{0,40} - [A-Z]{1,8}-\d/im;
const STOCK_ITEM =
  /^(?:set up basic project structure|define core data structures|implement basic input|create test framework|project initialization)/i;

function stories(source: Source): Draft {
  const [prd] = parseJson(source.text, source.problems);
  const list = prd?.list("userStories").length ? prd.list("userStories") : (prd?.list("stories") ?? []);
  if (!prd || !list.some((story) => story.get("passes"))) {
    return { ...noRecord("it has no user stories with a passes flag"), damaged: /userStories/i.test(source.text) };
  }
  const description = prd.get("description");
  const goal = description?.text()
    ? [makeEntry("goal", description.text(), description, "it describes the story list")]
    : [];
  return {
    ...lead("it is a list of user stories with passes flags"),
    title: prd.text("project") || null,
    header: prd.text("branchName") ? { branch: prd.text("branchName") } : {},
    entries: [...goal, ...workList(list, 0)].sort((a, b) => a.startLine - b.startLine),
    appendable: false,
  };
}

export const ralph: Convention = {
  name: "ralph",
  leaders: [/progress\.txt$/i, /prd\.json$/i],
  nextFrom: /prd\.json$/i,
  read(source) {
    const group = `${source.folder}progress.txt`;
    if (source.name === "prd.json") return { ...stories(source), group };
    if (source.name === "fix_plan.md" || source.name === "@fix_plan.md") {
      const prose = readProse(source);
      const stock =
        prose.entries.filter((entry) => STOCK_ITEM.test(entry.title)).length >= 4 && prose.entries.length < 25;
      const untouched = stock && prose.entries.filter((entry) => entry.kind === "checkpoint").length <= 1;
      return untouched
        ? { ...prose, role: "none", why: "it holds only the template's items" }
        : { ...prose, sign: "it is a loop's fix plan" };
    }
    if (source.name !== "progress.txt") return null;
    const why =
      source.hasSibling("prd.json") || LOG_SIGNS.test(source.text) ? "it is the log of prd.json beside it" : undefined;
    if (!LOG_SIGNS.test(source.text)) return { ...readProse(source), group, why };
    const prose = readProse(source, { wholeParts: true });
    const entries = prose.entries.map((entry) =>
      /^learnings/i.test(entry.section ?? "") && !opensForbidding(wordsOf(entry.text))
        ? asNote(entry, "it is a learning")
        : entry,
    );
    return { ...prose, title: null, entries, group, why, sign: "it is a Ralph progress log" };
  },
};
