import { FIELDS } from "../../../shared/kinds.ts";
import { inEntry, labels, mend, quoted, type Rule } from "../rule.ts";

const WITH_A_RULE_OF_THEIR_OWN = [...FIELDS["dead-end"].needed, "leaves open", "over", "reverse"];

export const missingField: Rule = ({ claims }) =>
  claims.flatMap((claim) => {
    const needed = claim.native ? FIELDS[claim.kind].needed : [];
    const missing = needed.filter((name) => !claim.fields[name] && !WITH_A_RULE_OF_THEIR_OWN.includes(name));
    if (!missing.length) return [];
    return [
      inEntry(claim, "error", `${quoted(claim)} lacks what a ${claim.kind} needs. ${mend(claim, labels(missing))}`),
    ];
  });
