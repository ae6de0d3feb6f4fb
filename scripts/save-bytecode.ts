// Runs each built bundle on a small repository with a warm index, so that it saves the bytecode of such a run.
import type { Folder } from "../server/testing/folder.ts";
import { Sandbox } from "../server/testing/sandbox.ts";

const NEXT = "Profile the upload";

async function runHook(repo: Folder): Promise<void> {
  const input = JSON.stringify({ hook_event_name: "SessionStart", cwd: repo.dir });
  const { stdout, stderr } = await repo.waypost(["hook"], { input });
  if (!stdout.includes(NEXT)) throw new Error(stderr.trim() || "the hook gave no brief");
}

async function runServer(repo: Folder): Promise<void> {
  const { url, child, ended } = await repo.box.listen("serve", repo.dir);
  await (await fetch(`${url}/api/runs`)).text();
  child.kill();
  await ended;
}

export async function saveBytecode(): Promise<void> {
  const box = new Sandbox();
  try {
    const repo = box.repo().log("constraint", "Keep the format").log("goal", "Sync notes").log("next", NEXT);
    repo.log("dead-end", "Batching", "Tried: batches").log("verdict", "Tests pass", `Anchor: commit ${repo.head()}`);
    await runHook(repo);
    await runHook(repo);
    box.env.WAYPOST_SAVE_BYTECODE = "1";
    await runHook(repo);
    await runServer(repo);
  } catch (error) {
    // An install may build this before SQLite is compiled, or without git. Commands then only start more slowly.
    console.warn(`No bytecode was saved, since Waypost could not be run: ${error}`);
  } finally {
    await box.dispose();
  }
}
