import type { Reading } from "../model/reading.ts";

export interface SessionFile {
  path: string;
  id: string;
  line: number;
  at: string;
}

const NO_ID = /^(?:unknown|unavailable|none|n\/a|not\b|[<[(-])/i;

/** The files that name both their session and their time. */
export const sessionFiles = (files: readonly Reading[]): SessionFile[] =>
  files.flatMap(({ path, header: { session, updatedAt }, entries }) => {
    const at = updatedAt ?? entries[0]?.at;
    return session && at && !NO_ID.test(session.id) ? [{ path, ...session, at }] : [];
  });
