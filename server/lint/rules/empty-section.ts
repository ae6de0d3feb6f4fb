import { inFile, type Rule } from "../rule.ts";

export const emptySection: Rule = ({ files }) =>
  files.flatMap(({ path, emptySections }) =>
    emptySections.map(({ line, message: heading }) =>
      inFile(
        path,
        line,
        "warning",
        `"${heading}" is empty, which may mean none or forgotten. Fill it, or write "None".`,
      ),
    ),
  );
