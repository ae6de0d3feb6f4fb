import { inEntry, mend, ofKind, quoted, type Rule } from "../rule.ts";

export const noLeavesOpen: Rule = (subject) =>
  ofKind(subject, "checkpoint")
    .filter(({ fields }) => !fields["leaves open"])
    .map((claim) =>
      inEntry(
        claim,
        claim.native ? "error" : "hint",
        `${quoted(claim)} does not say what it leaves open, so it reads as covering everything. ${mend(claim, "Leaves open")}`,
      ),
    );
