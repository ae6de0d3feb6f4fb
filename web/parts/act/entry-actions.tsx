import type { Entry } from "../../../shared/entry.ts";
import type { Run } from "../../../shared/run.ts";
import { canWrite } from "../../data/writes.ts";
import { act } from "./acting.tsx";
import { draftsFor } from "./drafts.ts";

export function EntryActions({ entry, run }: { entry: Entry; run: Run }) {
  const drafts = canWrite(run) ? draftsFor(entry) : [];
  if (drafts.length === 0) return null;
  return (
    <div className="line fixed">
      {drafts.map((draft) => (
        <button key={draft.verb} type="button" className="button small" onClick={() => act(run.id, draft)}>
          {draft.verb}
        </button>
      ))}
    </div>
  );
}
