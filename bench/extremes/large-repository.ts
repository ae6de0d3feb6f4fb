import assert from "node:assert/strict";
import { whole } from "../measure/report.ts";
import { Importer } from "../workload/importer.ts";
import { Random, times } from "../workload/random.ts";
import { type Extreme, entryWith } from "./extreme.ts";

const FILES_PER_FOLDER = 100;
const BASELINES = 40;

/** One ledger, with verdicts and checkpoints spread over the whole history. */
export const largeRepository: Extreme = async (repo, scale) => {
  const [files, commits] = [50_000 * scale, 20_000 * scale];
  const random = new Random(1);
  const folders = times(files / FILES_PER_FOLDER, (index) => `src/area${index % 25}/module${index}`);
  const paths = folders.flatMap((folder) => times(FILES_PER_FOLDER, (part) => `${folder}/part${part}.ts`));
  const importer = new Importer(repo, commits);
  await importer.commit("Start", Object.fromEntries(paths.map((file) => [file, `export const self = "${file}";\n`])));

  // Half of the folders never change, so that some verdicts stay fresh.
  const busy = folders.slice(0, folders.length / 2);
  const lastChange = new Map<string, number>();
  const claims: { step: number; folder: string }[] = [];
  let ledger = "";
  for (let step = 1; step < commits; step++) {
    const changed = random.pick(busy);
    lastChange.set(changed, step);
    const file = `${changed}/part${random.between(0, FILES_PER_FOLDER - 1)}.ts`;
    const commit = await importer.commit(`Step ${step}`, { [file]: `export const step = ${step};\n` });
    if (step % (commits / BASELINES) !== 1) continue;
    const folder = random.pick(folders);
    claims.push({ step, folder });
    ledger += `## ${importer.now} checkpoint: Step ${step} is done\n- Anchor: commit ${commit}\n- Leaves open: the rest\n\n`;
    ledger += `## ${importer.now} verdict: Step ${step} passes\n- Anchor: commit ${commit}\n- Anchor: path ${folder}\n`;
    ledger += `- Anchor: command \`make check${step}\` exit 0\n\n`;
    await importer.commit("Update the ledger", { "LEDGER.md": ledger });
  }
  await importer.checkOut();

  return {
    title: `${whole(files)} files and ${whole(commits)} commits`,
    check(runs) {
      for (const { step, folder } of claims) {
        const status = (words: string) => entryWith(runs, `Step ${step} ${words}`).freshness?.status;
        const expected = (lastChange.get(folder) ?? 0) > step ? "stale" : "fresh";
        assert.deepEqual([step, status("passes"), status("is done")], [step, expected, "fresh"]);
      }
    },
  };
};
