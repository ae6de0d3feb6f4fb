import { createHash, hash } from "node:crypto";

export const digest = (text: string | Uint8Array, length = 16): string => hash("sha256", text).slice(0, length);

/** The id that git gives these bytes. `like` is any id from the same repository, since its length tells the algorithm. */
export function blobId(bytes: Uint8Array, like?: string | null): string {
  return createHash(like?.length === 64 ? "sha256" : "sha1")
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest("hex");
}
