// The blob ids of what is not committed.
import fs from "node:fs";
import path from "node:path";
import { blobId } from "../../model/digest.ts";
import type { Memo } from "../../model/memo.ts";
import { filteredPaths, withoutFilters } from "./filters.ts";
import { asLines, git } from "./git.ts";
import { blobsAt } from "./objects.ts";
import type { WorkingStatus } from "./status.ts";

export interface Dirty {
  /** Path → blob id, or null where the file is deleted. Only what differs from HEAD. */
  blobs: Map<string, string | null>;
  /** Those that could not be compared: they need a filter program, or cannot be read. */
  filtered: Set<string>;
  modifiedAt(path: string): string | undefined;
}

export const CLEAN: Dirty = { blobs: new Map(), filtered: new Set(), modifiedAt: () => undefined };

const UNREADABLE = "unreadable";

const quoted = (file: string) => `"${file.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r")}"`;

/** Git does the hashing, as it knows which line ends it would convert. It stops at a file that it cannot open. */
async function hashFiles(root: string, files: string[], filters: string[]): Promise<string[]> {
  const blobs: string[] = [];
  while (blobs.length < files.length) {
    const input = asLines(files.slice(blobs.length).map(quoted));
    const output = await git(root, ["hash-object", "--stdin-paths"], {
      input,
      config: withoutFilters(filters),
      allow: [128],
    });
    for (const blob of output.split("\n")) if (blob) blobs.push(blob);
    if (blobs.length < files.length) blobs.push(UNREADABLE);
  }
  return blobs;
}

function linkBlob(file: string, like: string | null): string | null {
  try {
    return blobId(fs.readlinkSync(file, "buffer"), like);
  } catch {
    return null;
  }
}

/** `known` holds the ids of files that were read anyway. */
export async function dirtyBlobs(
  root: string,
  status: WorkingStatus,
  known: Map<string, string>,
  memo: Memo,
): Promise<Dirty> {
  const kept = new Map(memo.get<[string, [string, string]][]>(`blobs:${root}`)?.value);
  const files = [...status.suspects].filter(
    ([file, { blob, isLink }]) => blob === undefined && !isLink && !known.has(file),
  );
  const unread = files.filter(([file, { signature }]) => kept.get(file)?.[0] !== signature);
  const untold = [...status.suspects].filter(([, { atHead }]) => atHead === undefined).map(([file]) => file);
  const [hashed, atHead] = await Promise.all([
    hashFiles(
      root,
      unread.map(([file]) => file),
      status.filters,
    ),
    status.head
      ? blobsAt(
          root,
          untold.map((file) => `${status.head}:${file}`),
        )
      : [],
  ]);
  for (const [index, [file, { signature }]] of unread.entries())
    kept.set(file, [signature, hashed[index] ?? UNREADABLE]);
  if (unread.length)
    memo.set(
      `blobs:${root}`,
      "",
      files.map(([file]) => [file, kept.get(file)]),
    );

  const committed = new Map(untold.map((file, index) => [file, atHead[index] ?? null]));
  const blobs = new Map<string, string | null>();
  for (const [file, suspect] of status.suspects) {
    const read = () =>
      suspect.isLink ? linkBlob(path.join(root, file), status.head) : (known.get(file) ?? kept.get(file)?.[1]);
    const blob = suspect.blob === undefined ? (read() ?? null) : suspect.blob;
    if (blob !== (suspect.atHead ?? committed.get(file) ?? null)) blobs.set(file, blob);
  }
  const differing = files.map(([file]) => file).filter((file) => blobs.has(file));
  const filtered = await filteredPaths(root, status.filters, differing);
  for (const file of differing) if (blobs.get(file) === UNREADABLE) filtered.add(file);
  return { blobs, filtered, modifiedAt: (file) => status.suspects.get(file)?.modifiedAt };
}
