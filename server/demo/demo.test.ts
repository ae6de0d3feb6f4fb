// What the demo shows in the page is tested in a browser, in e2e/.
import { expect, test } from "vitest";
import { sandbox } from "../testing/per-test.ts";

test("the demo is the same whatever the user's git settings are", async () => {
  const box = sandbox();
  const home = box.folder("user").write({
    ".gitconfig": "[commit]\ngpgsign=true\n[gpg]\nprogram=false\n[user]\nuseConfigOnly=true\n",
    ".config/git/ignore": "*.md\n",
  });
  box.env.XDG_CONFIG_HOME = home.path(".config");
  // The demo's folder then goes with the sandbox.
  box.env.TMPDIR = box.dir;
  const { url } = await box.listen("demo");
  const { runs, problems } = await (await fetch(`${url}/api/runs`)).json();

  expect(problems).toEqual([]);
  const all = (key) => new Set(runs.map((run) => run[key]));
  expect(all("state")).toEqual(new Set(["active", "blocked", "paused", "quiet", "closed"]));
  expect(all("place")).toEqual(new Set(["checkout", "worktree", "branch"]));
  expect(all("convention").size).toBeGreaterThanOrEqual(5);
});
