// What Waypost must know of a program that runs agents: its events, its answers and its settings.
import type { Json } from "../../model/json.ts";

export type Moment = "start" | "compaction" | "tool" | "stop";

export interface HookEvent {
  moment: Moment;
  /** Empty if the harness names none. */
  session: string;
  /** A subagent shares its parent's session, but has a context of its own. */
  subagent?: string;
  /** Where the session works. */
  folders: string[];
  /** What relative paths in a tool call start from. */
  cwd?: string;
  tool?: { name: string; input: unknown };
  /** Set where one event may reach the hook twice, and the same both times. */
  deliveryId?: string;
}

/** Relative to the project, or to the home folder. */
export interface SettingsFiles {
  hooks: string;
  mcp?: string;
  instruction?: string;
}

export interface Setup {
  /** Its command. */
  program: string;
  /** The variable that moves its folder out of the home folder. */
  folderVariable?: string;
  project: SettingsFiles;
  user: SettingsFiles;
  /** A file of instructions that it reads only while a project lacks its own. */
  fallbackInstruction?: string;
  /** What a new hooks file must hold beside its hooks. */
  preamble?: Json;
  /** Event → the item for its list of hooks. */
  hooks(command: string): Record<string, Json>;
  /** Its entry for an MCP server. */
  server(command: string, args: string[]): Json;
  /** What only the user can do before it all works. */
  leftToDo(forUser: boolean, mcpCommand: string): string[];
  /** An event of its own shape, to try the hook with. */
  startEvent(folder: string): Json;
}

export interface Harness {
  /** As given to --harness. */
  name: string;
  title: string;
  /** Null for an event that calls for nothing. */
  read(input: Json): HookEvent | null;
  /** The answer that puts this text before the model. */
  reply(moment: Moment, text: string): Json;
  /** The answer when there is nothing to say, if it needs one. */
  silence?: Json;
  /** Whether it starts a session anew after a compaction. If not, the brief goes with the next tool's result. */
  restartsAfterCompaction: boolean;
  /** Beyond this it cuts a hook's text. */
  mostTokens?: number;
  setup: Setup;
}

/** Enough for a first look at a large repository. */
export const TIMEOUT_SECONDS = 30;
