import assert from "node:assert/strict";
import { sourceFile } from "../../server/testing/sandbox.ts";
import { draft } from "../workload/entries.ts";
import { Importer } from "../workload/importer.ts";
import { Prose } from "../workload/prose.ts";
import { Random, times } from "../workload/random.ts";
import { HANDOFF } from "../workload/records.ts";
import type { Extreme } from "./extreme.ts";

const ENTRIES = 20;
const PLACE = { folder: "src/core", file: "src/core/main.ts" };

/** Unmerged branches that leave a moving trunk. Every second one rewrites the handoff, and so is a run. */
export const manyBranches: Extreme = async (repo, scale) => {
  const count = 500 * scale;
  const prose = new Prose(new Random(1));
  const importer = new Importer(repo, count * 3);
  const handoff = (commit: string) => {
    const moment = { ...PLACE, at: importer.now, commit: commit.slice(0, 10) };
    const entries = times(ENTRIES, (position) => draft(prose, position, moment));
    return { [HANDOFF.file]: HANDOFF.render(prose.task(), entries) };
  };
  await importer.commit("Hand over", handoff(await importer.commit("Start", { [PLACE.file]: sourceFile("main") })));

  const expected = ["main"];
  for (let index = 0; index < count; index++) {
    const branch = `topic/${index}`;
    const fork = await importer.commit(`Step ${index}`, { "src/version.ts": `export const step = ${index};\n` });
    const work = await importer.commit(prose.task(), { [PLACE.file]: sourceFile(`topic${index}`) }, branch, fork);
    if (index % 2) continue;
    await importer.commit("Hand over", handoff(work), branch);
    expected.push(branch);
  }
  await importer.checkOut();

  return {
    title: `${count} branches, half with a handoff`,
    check(runs) {
      assert.deepEqual(runs.map(({ branch }) => branch).sort(), expected.sort());
      // On its own branch, nothing has changed since a handoff was written.
      for (const { branch, counts } of runs.filter(({ place }) => place === "branch"))
        assert.deepEqual([branch, counts.stale, counts.broken], [branch, 0, 0]);
    },
  };
};
