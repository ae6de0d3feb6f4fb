// How this very installation of Waypost is started.
import path from "node:path";
import { PACKAGE_ROOT } from "../model/product.ts";
import { statOf } from "../world/files.ts";
import { commandLine } from "./shell.ts";

/** By full paths, since a harness that is started from a desktop does not have the shell's PATH. */
export const ownCommand = (): string[] =>
  [process.execPath, path.join(PACKAGE_ROOT, "dist", "waypost.js")].map((file) => file.replaceAll(path.sep, "/"));

export const namesWaypost = (word: string): boolean => /(?:^|[/\\])waypost(?:\.js|\.cmd|@[\w.-]+)?$/.test(word);

export function isOnPath(program: string): boolean {
  const names = process.platform === "win32" ? [`${program}.cmd`, `${program}.exe`] : [program];
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return folders.some((folder) => names.some((name) => statOf(path.join(folder, name))?.isFile()));
}

/** For a text that tells an agent to run `waypost`. Empty where it can. */
export const howToRun = (): string =>
  isOnPath("waypost") ? "" : ` Here \`waypost\` is not on the PATH; it stands for \`${commandLine(ownCommand())}\`.`;
