// Runs the built hook on a small repository, so that it saves the bytecode of a session start on a warm index.
import { Sandbox } from "../server/testing/sandbox.ts";

const NEXT = "Profile the upload";

export async function warmHook(): Promise<void> {
  const box = new Sandbox();
  try {
    const repo = box.repo().log("constraint", "Keep the format").log("goal", "Sync notes").log("next", NEXT);
    repo.log("dead-end", "Batching", "Tried: batches").log("verdict", "Tests pass", `Anchor: commit ${repo.head()}`);
    const input = JSON.stringify({ hook_event_name: "SessionStart", cwd: repo.dir });
    for (const save of ["", "", "1"]) {
      const { stdout, stderr } = await box.waypost(["hook"], { input, env: { WAYPOST_SAVE_BYTECODE: save } });
      if (!stdout.includes(NEXT)) throw new Error(stderr.trim() || "it gave no brief");
    }
  } catch (error) {
    // An install may build this before SQLite is compiled, or without git. The hook then only starts more slowly.
    console.warn(`No bytecode was saved for the hook, since it could not be run: ${error}`);
  } finally {
    await box.dispose();
  }
}
