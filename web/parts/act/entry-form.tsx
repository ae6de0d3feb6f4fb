import { useId, useState } from "react";
import type { NewEntry } from "../../../shared/entry.ts";
import { FIELDS, isKind, KINDS, type Kind } from "../../../shared/kinds.ts";
import type { RunDetail } from "../../../shared/run.ts";
import { oneLine } from "../../../shared/wording.ts";
import { KIND_NAMES } from "../../lib/entries.ts";
import { AppendDialog } from "./append-dialog.tsx";
import type { Draft } from "./drafts.ts";
import { FormField } from "./form-field.tsx";

const CLAIMS: readonly Kind[] = ["verdict", "checkpoint", "dead-end"];

export function EntryForm({ draft, detail, onDone }: { draft: Draft; detail: RunDetail; onDone(): void }) {
  const [kind, setKind] = useState(draft.entry.kind);
  const [values, setValues] = useState<Record<string, string>>({
    ...draft.entry.fields,
    title: draft.entry.title,
    details: draft.entry.text ?? "",
  });
  const kindId = useId();

  const { needed } = FIELDS[kind];
  const anchored = draft.open && CLAIMS.includes(kind);
  // A note's Status closes the run, which has its own form.
  const fieldNames = [...needed, ...(kind === "note" ? [] : FIELDS[kind].optional), ...(anchored ? ["tier"] : [])];
  const names = ["title", ...fieldNames, ...(anchored ? ["paths"] : []), "details"];
  const isNeeded = (name: string) => name === "title" || needed.includes(name);
  const first = names.find((name) => isNeeded(name) && !values[name]) ?? "title";

  const typed = (name: string) => values[name]?.trim() ?? "";
  const fields = { ...draft.entry.fields, ...Object.fromEntries(fieldNames.map((name) => [name, typed(name)])) };
  const paths = typed("paths").split(/\s*\n\s*/);
  const body: NewEntry = {
    kind,
    title: oneLine(typed("title")),
    fields: Object.fromEntries(Object.entries(fields).filter(([, value]) => value)),
    anchors: anchored ? paths.filter(Boolean).map((value) => ({ type: "path", value })) : draft.entry.anchors,
    text: typed("details") || undefined,
  };

  return (
    <AppendDialog
      heading={draft.heading}
      submit="Append"
      detail={detail}
      write={{ to: "entries", body }}
      onDone={onDone}
    >
      <p className="muted">{draft.explanation}</p>
      {draft.open && (
        <div className="form-field">
          <label htmlFor={kindId}>Kind</label>
          <select
            id={kindId}
            className="field"
            value={kind}
            onChange={({ target }) => isKind(target.value) && setKind(target.value)}
          >
            {KINDS.map((known) => (
              <option key={known} value={known}>
                {KIND_NAMES[known]}
              </option>
            ))}
          </select>
        </div>
      )}
      {names.map((name) => (
        <FormField
          key={name}
          name={name}
          value={values[name] ?? ""}
          needed={isNeeded(name)}
          first={name === first}
          onChange={(value) => setValues({ ...values, [name]: value })}
        />
      ))}
    </AppendDialog>
  );
}
