import { counted, shortHash } from "../../../shared/wording.ts";
import { inFile, ofKind, type Rule } from "../rule.ts";

/** How the title of a note begins that owns up to a rewrite, as taking out a secret needs one. */
const OWNED_UP = "Rewritten";

export const logRewritten: Rule = (subject) => {
  const admissions = ofKind(subject, "note").filter(({ native, title }) => native && title.startsWith(OWNED_UP));
  return subject.removals.flatMap(({ path, count, revision }) => {
    const file = subject.files.find((one) => one.path === path);
    const isLedger = file?.convention === "ledger" || /(?:^|[/.])ledger\.md$/i.test(path);
    // Entries appended to a handoff go with its next overwrite, as is its custom. What mattered shows as dropped.
    if (!isLedger && !file?.appendOnly) return [];
    if (admissions.some(({ origin }) => Date.parse(origin.at) >= Date.parse(revision.at))) return [];
    const by = revision.commit ? shortHash(revision.commit.hash) : "an uncommitted edit";
    const message = `This log is only appended to, but ${counted(count, "entry was", "entries were")} changed or removed, last by ${by}. Put the text back, or say why with \`waypost add note "${OWNED_UP}: …"\`.`;
    return [inFile(path, 1, isLedger ? "error" : "warning", message)];
  });
};
