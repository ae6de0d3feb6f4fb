import { inEntry, mend, ofKind, quoted, type Rule } from "../rule.ts";

const NAMES_THE_LOSER = /\b(?:instead of|rather than|over|not|versus|vs|rejected|alternatives?)\b/i;

export const rulingWithoutLoser: Rule = (subject) =>
  ofKind(subject, "ruling")
    .filter(({ fields, native, text }) => !fields.over && (native || !NAMES_THE_LOSER.test(text)))
    .map((claim) =>
      inEntry(
        claim,
        claim.native ? "error" : "hint",
        `${quoted(claim)} does not name the option that lost, which a successor may then try. ${mend(claim, "Over")}`,
      ),
    );
