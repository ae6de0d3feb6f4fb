// After a tool call. Most calls concern no record, and are answered without loading the core.
import { isInside, realPathOf } from "../../../world/files.ts";
import { checkoutAround } from "../../../world/git/checkout.ts";
import type { Harness, HookEvent } from "../../harnesses/harness.ts";
import { markKey } from "../marks.ts";
import { toolUseOf } from "../tool-use.ts";

async function takeOwedBrief(event: HookEvent, harness: Harness): Promise<boolean> {
  if (harness.restartsAfterCompaction) return false;
  return (await import("../../../core/marks.ts")).takeMark(markKey("owed-brief", event));
}

export async function afterTool(event: HookEvent, harness: Harness): Promise<string | null> {
  const roots = event.folders.map(realPathOf).map((folder) => checkoutAround(folder)?.root ?? folder);
  const use = toolUseOf(event);
  const edited = use.edited.map(realPathOf).filter((file) => roots.some((root) => isInside(file, root)));
  const owed = await takeOwedBrief(event, harness);
  if (!owed && !edited.length && !use.recordings.length) return null;

  const { noteWriting, withSession } = await import("../session.ts");
  return withSession(event, async (session) => {
    const written = (await import("../written-run.ts")).writtenRun({ ...use, edited }, session);
    if (written) noteWriting(session, written);
    if (owed) return (await import("./start.ts")).briefing(session, harness);
    return edited.length ? (await import("../dead-ends.ts")).mentionDeadEnds(session, edited) : null;
  });
}
