// Which run a tool call wrote to.
import path from "node:path";
import type { Run } from "../../../shared/run.ts";
import { realPathOf } from "../../world/files.ts";
import { runsStillOpen, type Session } from "./session.ts";
import type { Recording, ToolUse } from "./tool-use.ts";

/** A relative path comes from the MCP server, which stands at the root. */
const holds = ({ root, files }: Run, file: string) =>
  files.some((own) => realPathOf(path.join(root, own)) === realPathOf(path.resolve(root, file)));

function recordedIn({ file, run: name }: Recording, session: Session): Run | undefined {
  const { runs } = session.waypost.list();
  if (file) return runs.find((run) => holds(run, file));
  if (name) return runs.find((run) => holds(run, name) || run.id.startsWith(name));
  // Among several open runs a write that names none is refused.
  const open = runsStillOpen(session);
  return open.length === 1 ? open[0] : undefined;
}

export function writtenRun({ edited, recordings }: ToolUse, session: Session): Run | undefined {
  const writes: Recording[] = [...edited.map((file) => ({ file })), ...recordings];
  return writes.flatMap((write) => recordedIn(write, session) ?? []).at(-1);
}
