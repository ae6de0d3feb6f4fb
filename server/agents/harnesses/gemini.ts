import { eventIn, startEvent } from "./common-shape.ts";
import { type Harness, type Moment, TIMEOUT_SECONDS } from "./harness.ts";

const MOMENTS = new Map<unknown, Moment>([
  ["SessionStart", "start"],
  ["PreCompress", "compaction"],
  ["AfterTool", "tool"],
  ["AfterAgent", "stop"],
]);

export const gemini: Harness = {
  name: "gemini",
  title: "Gemini CLI",
  read(input) {
    const moment = MOMENTS.get(input.hook_event_name);
    // "auto" is sent before the size of the context is looked at, so it can come on every turn.
    if (moment === "compaction" && input.trigger !== "manual") return null;
    return eventIn(input, moment, process.env.GEMINI_PROJECT_DIR);
  },
  reply: (moment, text) =>
    moment === "stop" ? { decision: "deny", reason: text } : { hookSpecificOutput: { additionalContext: text } },
  // With nothing on standard output it takes standard error for the answer.
  silence: {},
  restartsAfterCompaction: false,
  setup: {
    program: "gemini",
    project: { hooks: ".gemini/settings.json", mcp: ".gemini/settings.json", instruction: "GEMINI.md" },
    user: { hooks: ".gemini/settings.json", mcp: ".gemini/settings.json", instruction: ".gemini/GEMINI.md" },
    hooks(command) {
      // Its time-outs are in milliseconds, and the matchers of these events are exact strings.
      const hooks = [{ name: "waypost", type: "command", command, timeout: TIMEOUT_SECONDS * 1000 }];
      return { SessionStart: { hooks }, PreCompress: { hooks }, AfterTool: { hooks }, AfterAgent: { hooks } };
    },
    server: (command, args) => ({ command, args }),
    leftToDo: (forUser) => [
      forUser ? "Start a new session." : "Start a new session, and accept its warning about this project's new hooks.",
    ],
    startEvent,
  },
};
