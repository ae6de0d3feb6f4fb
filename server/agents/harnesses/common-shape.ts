// Claude Code's shape of events and answers, which Codex shares and Gemini CLI follows under other names.
import { type Json, strings } from "../../model/json.ts";
import { statOf } from "../../world/files.ts";
import { type HookEvent, type Moment, TIMEOUT_SECONDS } from "./harness.ts";

export const MOMENTS = new Map<unknown, Moment>([
  ["SessionStart", "start"],
  ["PreCompact", "compaction"],
  ["PostToolUse", "tool"],
  ["Stop", "stop"],
]);

/** The hooks to install, given which of the harness's tools matter. */
export const hooksFor = (matcher: string) => (command: string) => {
  const hooks = [{ type: "command", command, timeout: TIMEOUT_SECONDS }];
  return { SessionStart: { hooks }, PreCompact: { hooks }, PostToolUse: { matcher, hooks }, Stop: { hooks } };
};

export const toolIn = ({ tool_name, tool_input }: Json): HookEvent["tool"] =>
  typeof tool_name === "string" ? { name: tool_name, input: tool_input } : undefined;

/** A turn that a hook has prolonged must be allowed to end, and so must one that was broken off or may not write. */
export const mayProlong = (input: Json): boolean =>
  !input.stop_hook_active &&
  !input.loop_count &&
  (input.status ?? "completed") === "completed" &&
  input.permission_mode !== "plan";

export function eventIn(input: Json, moment: Moment | undefined, projectFolder?: string): HookEvent | null {
  if (!moment || (moment === "stop" && !mayProlong(input))) return null;
  const named = strings(input.cwd, projectFolder);
  const cwd = named.length ? named.find((folder) => statOf(folder)?.isDirectory()) : process.cwd();
  return {
    moment,
    session: strings(input.session_id, input.transcript_path)[0] ?? "",
    subagent: strings(input.agent_id)[0],
    folders: strings(cwd),
    cwd,
    tool: toolIn(input),
  };
}

export function reply(moment: Moment, text: string): Json {
  if (moment === "stop") return { decision: "block", reason: text };
  const hookEventName = moment === "start" ? "SessionStart" : "PostToolUse";
  return { hookSpecificOutput: { hookEventName, additionalContext: text } };
}

export const startEvent = (cwd: string): Json => ({
  hook_event_name: "SessionStart",
  source: "startup",
  session_id: "trial",
  cwd,
});
