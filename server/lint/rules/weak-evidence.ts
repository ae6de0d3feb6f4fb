import { counted } from "../../../shared/wording.ts";
import type { Claim } from "../../model/claim.ts";
import { inEntry, ofKind, quoted, type Rule } from "../rule.ts";

const FINAL = /(?<!\bnot |n't )\b(?:eliminated|definit(?:iv)?ely|conclusively|for good)\b/i;
const NOTHING = /^(?:nothing|none|n\/a|-)\.?$/i;

function isStatedAsFinal({ fields, title, text }: Claim): boolean {
  if (fields.status) return /^eliminated/i.test(fields.status);
  return NOTHING.test(fields["still open"] ?? "") || FINAL.test(`${title} ${text}`);
}

export const weakEvidence: Rule = (subject) =>
  ofKind(subject, "dead-end").flatMap((claim) => {
    const evidence = subject.judged(claim)?.evidence;
    if (evidence?.grade !== "weak" || !isStatedAsFinal(claim)) return [];
    const luck = Math.round((evidence.missProbability ?? 0) * 100);
    const message = `${quoted(claim)} is stated as final, but ${counted(evidence.trials ?? 0, "trial")} would pass by luck ${luck}% of the time. Run ${evidence.trialsNeeded} in all, or record it as deprioritized.`;
    return [inEntry(claim, "warning", message)];
  });
