import { type ReactNode, useState } from "react";
import type { Entry } from "../../../shared/entry.ts";
import type { RunDetail } from "../../../shared/run.ts";
import { failedWith } from "../../data/backend.ts";
import { useAppend, type Write } from "../../data/writes.ts";
import { KIND_NAMES } from "../../lib/entries.ts";
import { announce } from "../../lib/notice.ts";
import { adjust, route } from "../../lib/route.ts";
import { Dialog } from "../dialog.tsx";

import { FirstFew } from "../fold.tsx";
import { Inline } from "../inline.tsx";
import "./form.css";

interface Props {
  heading: string;
  submit: string;
  detail: RunDetail;
  write: Write;
  onDone(): void;
  children: ReactNode;
}

/** A form that appends only to the record as the reader last saw it. If that changed, it says how, and asks again. */
export function AppendDialog({ heading, submit, detail, write, onDone, children }: Props) {
  const [seen, setSeen] = useState(detail);
  const append = useAppend(detail.run.id);
  const changed = failedWith(append.error, 412);

  const send = () => {
    const basis = changed ? detail : seen;
    setSeen(basis);
    const onSuccess = ({ entry }: { entry: Entry }) => {
      announce(`Appended to ${entry.source.path}`);
      if (entry.kind !== "note" && route.get().entry === entry.fields.supersedes && route.get().entry) {
        adjust({ entry: entry.id });
      }
      onDone();
    };
    append.mutate({ ...write, etag: basis.run.etag }, { onSuccess });
  };

  return (
    <Dialog label={heading} onClose={onDone}>
      <form
        className="dialog-body"
        onSubmit={(event) => {
          event.preventDefault();
          if (!append.isPending) send();
        }}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.requestSubmit();
        }}
      >
        <h2>{heading}</h2>
        {children}
        <div className="form-foot stack">
          {append.error && (
            <div className="callout" role="alert">
              {changed ? <Meanwhile before={seen.entries} after={detail.entries} /> : append.error.message}
            </div>
          )}
          <div className="line">
            <button type="button" className="button push" onClick={onDone}>
              Cancel
            </button>
            <button type="submit" className="button primary" aria-busy={append.isPending}>
              {changed ? `${submit} anyway` : submit}
            </button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}

function Meanwhile({ before, after }: { before: Entry[]; after: Entry[] }) {
  const states = new Map(before.map(({ id, state }) => [id, state]));
  const remaining = new Set(after.map(({ id }) => id));
  const changes = [
    ...after
      .filter(({ id, state }) => states.get(id) !== state)
      .map((entry) => ({ entry, how: states.has(entry.id) ? entry.state : "added" })),
    ...before.filter(({ id }) => !remaining.has(id)).map((entry) => ({ entry, how: "removed" })),
  ];
  return (
    <>
      <strong>The record changed meanwhile. Nothing was written, and your text is kept.</strong>
      {changes.length === 0 && <p>No entry was added or removed.</p>}
      <FirstFew of={changes} few={4}>
        {(shown) =>
          shown.map(({ entry, how }) => (
            <p key={entry.id} className="clamp">
              <span className="meta">
                {KIND_NAMES[entry.kind]} {how}:
              </span>{" "}
              <Inline text={entry.title} />
            </p>
          ))
        }
      </FirstFew>
    </>
  );
}
