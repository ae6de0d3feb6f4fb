// Before a compaction: a note of where the run stood. No harness passes a hook's text to the model at this moment.
import type { NewEntry } from "../../../../shared/entry.ts";
import { COMPACTION_TITLE } from "../../../../shared/kinds.ts";
import type { Run } from "../../../../shared/run.ts";
import { listed, oneLine } from "../../../../shared/wording.ts";
import type { Waypost } from "../../../core/waypost.ts";
import { addEntry, viewNow } from "../../../ledger/add.ts";
import { destinationOf } from "../../../ledger/destination.ts";
import { HASH_LENGTH } from "../../../ledger/given-anchors.ts";
import { Refusal } from "../../../model/errors.ts";
import type { Harness, HookEvent } from "../../harnesses/harness.ts";
import { markKey } from "../marks.ts";
import { ownRun, runsStillOpen, type Session, withSession } from "../session.ts";

const MOST_FILES = 20;
/** Two deliveries of one event come within this time; two compactions do not. */
const SAME_EVENT_MS = 60_000;
const ATTEMPTS = 5;

/** The commit is told and not anchored: it claims nothing, so a later rebase must not flag it. */
async function noteOf(waypost: Waypost, run: Run): Promise<NewEntry> {
  const { repository } = (await waypost.judged(run.id)).standing;
  const view = repository ? await viewNow(waypost, repository) : null;
  if (!view) return { kind: "note", title: COMPACTION_TITLE, fields: {} };
  const dirty = [...view.dirty.keys()].filter((file) => !view.isRecord(file)).map((file) => `\`${oneLine(file)}\``);
  const commit = view.tip ? `at commit ${view.tip.slice(0, HASH_LENGTH)}` : "before the first commit";
  return {
    kind: "note",
    title: `${COMPACTION_TITLE} ${commit}${view.branch ? ` on ${view.branch}` : ""}`,
    fields: {},
    text: dirty.length ? `Uncommitted: ${listed(dirty.sort(), MOST_FILES)}.` : "Nothing was uncommitted.",
  };
}

/** Written against the run's ETag, since any entry would reopen a run that was closed a moment ago. */
async function record(session: Session): Promise<void> {
  const { waypost } = session;
  for (let attempt = 1, run = ownRun(session); run; attempt++) {
    try {
      await addEntry(waypost, destinationOf(run), await noteOf(waypost, run), { ifMatch: run.etag });
      return;
    } catch (error) {
      if (attempt === ATTEMPTS || !(error instanceof Refusal && error.code === "changed")) throw error;
      await waypost.refresh();
      const { id }: Run = run;
      run = runsStillOpen(session).find((open) => open.id === id);
    }
  }
}

export const beforeCompaction = (event: HookEvent, harness: Harness): Promise<null> =>
  withSession(event, async (session) => {
    const { seen } = session.waypost.services;
    const [first] = runsStillOpen(session);
    if (!first) return null;
    const { id } = ownRun(session) ?? first;
    const key = markKey("compacted", event, event.deliveryId);
    if (event.deliveryId !== undefined && !seen.mark(key, id, SAME_EVENT_MS)) return null;
    if (!harness.restartsAfterCompaction) seen.mark(markKey("owed-brief", event), id);
    await record(session);
    return null;
  });
