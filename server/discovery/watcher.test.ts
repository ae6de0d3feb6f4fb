import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "../testing/per-test.ts";
import { until } from "../testing/until.ts";
import { FolderWatcher } from "./watcher.ts";

test("every folder gets its watch, and each new watch is told of once", async () => {
  const box = sandbox();
  const folders = Array.from({ length: 30 }, (_, at) => box.folder(`part-${at}`));
  const dirs = folders.map(({ dir }) => dir);
  const changed = new Set();
  const watcher = new FolderWatcher((folder) => changed.add(folder));
  onTestFinished(() => watcher.close());

  expect((await watcher.set(dirs.slice(1))).sort()).toEqual(dirs.slice(1).sort());
  expect(await watcher.set(dirs)).toEqual([dirs[0]]);
  for (const folder of folders) folder.write({ "HANDOFF.md": "" });
  await until("an event from each", () => changed.size === folders.length);
});
