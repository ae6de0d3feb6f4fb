// Puts bytes at the end of a file: all of them and flushed, or none. The caller holds the file's lock.
import fs from "node:fs";
import path from "node:path";
import { digest } from "../model/digest.ts";
import { MAX_BYTES } from "../records/limits.ts";
import { linkStatOf, readIfPossible } from "../world/files.ts";

const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = fs.constants;

/** Holds the offset and the bytes of an append while it is under way, since a kill can cut even a single write. */
export const intentFile = (home: string, file: string): string => path.join(home, "pending", digest(file));

function noteIntent(intent: string, offset: number, bytes: Buffer): void {
  try {
    fs.mkdirSync(path.dirname(intent), { recursive: true, mode: 0o700 });
    fs.writeFileSync(intent, Buffer.concat([Buffer.from(`${offset} ${bytes.length}\n`), bytes]));
  } catch {
    // A data folder that cannot be written must not keep an entry from its record.
  }
}

function dropIntent(intent: string): void {
  if (linkStatOf(intent)) fs.rmSync(intent, { force: true });
}

/** Takes back the part of an entry that a killed writer left. Answers with what became of that writer's entry. */
export function recover(home: string, file: string): string | null {
  const intent = intentFile(home, file);
  const noted = readIfPossible(intent, MAX_BYTES);
  if (!noted) return null;
  const [offset = 0, length = 0] = noted.subarray(0, noted.indexOf("\n")).toString().split(" ").map(Number);
  const meant = noted.subarray(noted.indexOf("\n") + 1);
  const found = readIfPossible(file, MAX_BYTES)?.subarray(offset, offset + length) ?? Buffer.alloc(0);
  const begun = found.length > 0 && meant.length === length && found.equals(meant.subarray(0, found.length));
  if (begun && found.length < length) fs.truncateSync(file, offset);
  dropIntent(intent);
  const outcome = begun && found.length === length ? "its entry is there in full" : "its entry is not recorded";
  return `An earlier write to ${path.basename(file)} was interrupted; ${outcome}.`;
}

function flushFolder(folder: string): void {
  // Windows cannot open a folder, and needs no such flush.
  if (process.platform === "win32") return;
  const handle = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(handle);
  } finally {
    fs.closeSync(handle);
  }
}

/** `file` is a real path. On failure the file is as it was. */
export function appendDurably(home: string, file: string, bytes: Buffer): void {
  const existing = linkStatOf(file);
  // The superuser could write all the same, but the file was made read-only for a reason.
  if (existing && !(existing.mode & 0o222)) throw new Error("it is read-only");
  const handle = fs.openSync(file, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK);
  const { size } = fs.fstatSync(handle);
  const intent = intentFile(home, file);
  try {
    noteIntent(intent, size, bytes);
    fs.writeFileSync(handle, bytes);
    fs.fsyncSync(handle);
    if (!existing) flushFolder(path.dirname(file));
  } catch (error) {
    if (existing) fs.truncateSync(file, size);
    else fs.rmSync(file);
    throw error;
  } finally {
    fs.closeSync(handle);
    dropIntent(intent);
  }
}
