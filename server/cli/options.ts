// Options that several commands take.
import { type Command, InvalidArgumentError } from "commander";

export interface Observing {
  allowHost?: string[];
  json?: boolean;
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const wholeNumber =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (value: string): number => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(
      `It must be a whole number${most === Number.MAX_SAFE_INTEGER ? `, at least ${least}` : ` from ${least} to ${most}`}.`,
    );
  };

export const allowingHosts = (command: Command): Command =>
  command.option("--allow-host <host>", "let URL anchors on this host be checked (repeatable)", repeated);

export const withJson = (command: Command): Command =>
  command.option("--json", "print one JSON value and nothing else");

export const observing = (command: Command): Command => withJson(allowingHosts(command));

export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export const PATHS_HELP = "folders to search, or files to read as records (default: here)";
