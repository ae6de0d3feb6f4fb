import { inEntry, mend, ofKind, quoted, type Rule } from "../rule.ts";

export const unanchoredCheckpoint: Rule = (subject) => {
  const withHeaderCommit = new Set(subject.files.flatMap(({ path, header }) => (header.commit ? [path] : [])));
  return ofKind(subject, "checkpoint")
    .filter((claim) => claim.native || !withHeaderCommit.has(claim.path))
    .filter((claim) => claim.anchors.every(({ type }) => type === "text"))
    .filter((claim) => subject.judged(claim)?.freshness?.status === "unanchored")
    .map((claim) =>
      inEntry(
        claim,
        claim.native ? "warning" : "hint",
        `${quoted(claim)} names no commit or path that is found here, so it cannot be checked. ${mend(claim, "its commit or a path")}`,
      ),
    );
};
