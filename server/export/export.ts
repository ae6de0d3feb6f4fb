import fs from "node:fs";
import path from "node:path";
import type { Waypost } from "../core/waypost.ts";
import { causeOf, Refusal } from "../model/errors.ts";
import { PACKAGE_ROOT } from "../model/product.ts";
import { realPathOf } from "../world/files.ts";
import { answersOf } from "./answers.ts";
import { singleFile } from "./single-file.ts";

/** Writes the dashboard of these runs as one HTML file. */
export async function writeExport(waypost: Waypost, out: string): Promise<{ bytes: number; leftOut: number }> {
  const target = realPathOf(path.resolve(out));
  const records = waypost.list().runs.flatMap(({ root, files }) => files.map((file) => path.join(root, file)));
  if (records.some((record) => realPathOf(record) === target)) {
    throw new Refusal("bad-input", `${out} is a run's record. Give --out another file.`);
  }
  const { data, leftOut } = await answersOf(waypost);
  const html = singleFile(path.join(PACKAGE_ROOT, "dist/web"), data);
  try {
    fs.writeFileSync(out, html);
  } catch (error) {
    throw new Refusal("not-writable", `Cannot write ${out}: ${causeOf(error)}`);
  }
  return { bytes: Buffer.byteLength(html), leftOut };
}
