import fs from "node:fs";
import path from "node:path";
import { Folder } from "../../server/testing/folder.ts";
import type { Sandbox } from "../../server/testing/sandbox.ts";
import type { Options } from "../options.ts";

/** Where a workload is built: in the sandbox, or in the folder that is to keep it. */
export function placeFor(box: Sandbox, { keep }: Options, name: string): Folder {
  if (!keep) return box.folder(name);
  const dir = path.resolve(process.env.INIT_CWD ?? ".", keep, name);
  if (fs.existsSync(dir)) throw new Error(`${dir} is there already: remove it, or keep the workload elsewhere`);
  return new Folder(box, fs.realpathSync(new Folder(box, dir).dir));
}
