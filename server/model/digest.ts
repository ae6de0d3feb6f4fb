import { createHash } from "node:crypto";

export const digest = (text: string | Uint8Array, length = 16): string =>
  createHash("sha256").update(text).digest("hex").slice(0, length);

/** The id that git gives these bytes. `like` is any id from the same repository, since its length tells the algorithm. */
export function blobId(bytes: Uint8Array, like?: string | null): string {
  const hash = createHash(like?.length === 64 ? "sha256" : "sha1");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}
