import { strings } from "../../model/json.ts";
import { MOMENTS as CLAUDE_MOMENTS, mayProlong, toolIn } from "./common-shape.ts";
import { type Harness, type Moment, TIMEOUT_SECONDS } from "./harness.ts";

const MOMENTS = new Map<unknown, Moment>([
  ["sessionStart", "start"],
  ["preCompact", "compaction"],
  ["postToolUse", "tool"],
  ["stop", "stop"],
  // It runs Claude Code's hooks too, and does not document under which names.
  ...CLAUDE_MOMENTS,
]);

export const cursor: Harness = {
  name: "cursor",
  title: "Cursor",
  read(input) {
    const moment = MOMENTS.get(input.hook_event_name);
    if (!moment || (moment === "stop" && !mayProlong(input))) return null;
    // Never the hook's own folder: a user's hooks run in ~/.cursor.
    const roots = strings(input.workspace_roots);
    const folders = roots.length ? roots : strings(process.env.CURSOR_PROJECT_DIR, input.cwd).slice(0, 1);
    return {
      moment,
      session: strings(input.conversation_id, input.session_id)[0] ?? "",
      folders,
      cwd: strings(input.cwd, folders)[0],
      tool: toolIn(input),
      deliveryId: strings(input.generation_id)[0] ?? "",
    };
  },
  reply: (moment, text) => (moment === "stop" ? { followup_message: text } : { additional_context: text }),
  restartsAfterCompaction: false,
  setup: {
    program: "cursor",
    project: { hooks: ".cursor/hooks.json", mcp: ".cursor/mcp.json", instruction: "AGENTS.md" },
    user: { hooks: ".cursor/hooks.json", mcp: ".cursor/mcp.json" },
    preamble: { version: 1 },
    hooks(command) {
      const hook = { command, timeout: TIMEOUT_SECONDS };
      return { sessionStart: hook, preCompact: hook, postToolUse: hook, stop: hook };
    },
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor expands it
    server: (command, args) => ({ type: "stdio", command, args: [...args, "${workspaceFolder}"] }),
    leftToDo: () => ["Trust the workspace, enable the waypost server in the MCP settings, and start a new chat."],
    startEvent: (folder) => ({
      hook_event_name: "sessionStart",
      conversation_id: "trial",
      cursor_version: "trial",
      workspace_roots: [folder],
    }),
  },
};
