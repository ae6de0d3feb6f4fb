// What a tool call did, as far as its name and its input tell.
import path from "node:path";
import { isObject, type Json, parsedIfPossible, strings } from "../../model/json.ts";
import type { HookEvent } from "../harnesses/harness.ts";
import { namesWaypost } from "../program.ts";
import { commandsIn } from "../shell.ts";

/** A write through Waypost, with the file or the run that it named. */
export interface Recording {
  file?: string;
  run?: string;
}

export interface ToolUse {
  /** Absolute. */
  edited: string[];
  recordings: Recording[];
}

const EDITING = /^(?:(?:multi|notebook)?edit|write|replace|str_?replace|search_?replace|delete)(?:_?file)?$/i;
const SHELL = /^(?:bash|shell|run_shell_command)$/i;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$/gm;
const WRITING_COMMANDS = ["add", "run", "recheck", "close"];

const patchedIn = (texts: string[]) =>
  texts.flatMap((text) => [...text.matchAll(PATCHED_FILE)].flatMap((match) => match[1] ?? []));

function optionIn(words: readonly string[], name: string): string | undefined {
  const own = words.slice(0, words.includes("--") ? words.indexOf("--") : undefined);
  const joined = own.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
  return joined ?? (own.includes(name) ? own[own.indexOf(name) + 1] : undefined);
}

function editedBy([program, ...args]: readonly string[]): string[] {
  const inPlace = program === "sed" && args.some((arg) => /^(?:-[a-zA-Z]*i|--in-place)/.test(arg));
  return inPlace || program === "tee" ? args.filter((arg) => arg && !arg.startsWith("-")) : [];
}

const resolved = (cwd: string, files: string[]) => files.map((file) => path.resolve(cwd, file));

function inShell(script: string, start: string): ToolUse {
  const use: ToolUse = { edited: resolved(start, patchedIn([script])), recordings: [] };
  let cwd = start;
  for (const { words, outputs } of commandsIn(script)) {
    if (words[0] === "cd" && words[1]) cwd = path.resolve(cwd, words[1]);
    use.edited.push(...resolved(cwd, [...outputs, ...editedBy(words)]));
    const writes = words.some((word, at) => namesWaypost(word) && WRITING_COMMANDS.includes(words[at + 1] ?? ""));
    if (!writes || words.includes("--help") || words[0] === "echo") continue;
    const [file] = resolved(cwd, strings(optionIn(words, "--file")));
    use.recordings.push({ file, run: optionIn(words, "--run") });
  }
  return use;
}

/** Harnesses put the server's name before a tool's in different ways, or not at all. */
const isAddTool = (name: string, input: Json) => /(?:^|[_:. ])add$/.test(name) && "kind" in input && "title" in input;

export function toolUseOf({ tool, cwd = "" }: HookEvent): ToolUse {
  const name = tool?.name ?? "";
  const given = typeof tool?.input === "string" ? parsedIfPossible(tool.input) : tool?.input;
  const input = isObject(given) ? given : { command: tool?.input };
  if (SHELL.test(name)) {
    const [folder = ""] = strings(input.dir_path, input.workdir, input.working_directory);
    return inShell(strings(input.command).join("\n"), path.resolve(cwd, folder));
  }
  if (isAddTool(name, input))
    return { edited: [], recordings: [{ file: strings(input.file)[0], run: strings(input.run)[0] }] };
  if (/^apply_?patch$/i.test(name))
    return { edited: resolved(cwd, patchedIn(strings(...Object.values(input)))), recordings: [] };
  const files = EDITING.test(name) ? strings(input.file_path, input.notebook_path, input.path, input.target_file) : [];
  return { edited: resolved(cwd, files), recordings: [] };
}
