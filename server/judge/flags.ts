import type { Entry, Reason } from "../../shared/entry.ts";
import type { FlagGroup } from "../../shared/run.ts";
import { isFlag } from "../../shared/statuses.ts";
import { groupBy } from "../model/collections.ts";
import { describeCommit } from "./commits.ts";

export const isFlagged = (entry: Entry): boolean => entry.state === "active" && isFlag(entry.freshness?.status);

function causeOf({ code, message, commits = [], files = [] }: Reason): string {
  if (code !== "content-changed") return message;
  if (commits[0]) return `Changed by later commits, the newest ${describeCommit(commits[0])}`;
  return files.some((file) => file.uncommitted) ? "Changed by edits that are not committed" : message;
}

/** Flags with one cause form one group: broken ones first, then the larger. */
export function flagGroups(entries: readonly Entry[]): FlagGroup[] {
  const flags = entries.filter(isFlagged).flatMap(({ id, freshness }) => {
    const reason = freshness?.reasons[0];
    return reason ? [{ id, code: reason.code, cause: causeOf(reason), broken: freshness.status === "broken" }] : [];
  });
  return [...groupBy(flags, ({ code, cause }) => code + cause).values()]
    .flatMap(([first, ...others]): FlagGroup[] =>
      first
        ? [
            {
              status: first.broken ? "broken" : "stale",
              code: first.code,
              cause: first.cause,
              entryIds: [first, ...others].map(({ id }) => id),
            },
          ]
        : [],
    )
    .sort(
      (a, b) => Number(b.status === "broken") - Number(a.status === "broken") || b.entryIds.length - a.entryIds.length,
    );
}
