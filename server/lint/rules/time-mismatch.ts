import { inFile, type Rule } from "../rule.ts";

export const timeMismatch: Rule = ({ files }) =>
  files.flatMap(({ path, timeMismatch: times }) => {
    const message =
      "The time here is not the one in the file's name. The series is ordered by this one; rename the file.";
    return times ? [inFile(path, times.line, "warning", message)] : [];
  });
