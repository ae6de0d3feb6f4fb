import { inFile, type Rule } from "../rule.ts";

export const secret: Rule = ({ files }) =>
  files.flatMap(({ path, secrets }) =>
    secrets.map(({ line, message: sort }) =>
      inFile(path, line, "error", `This line holds ${sort}. Revoke it, and write where it is kept instead.`),
    ),
  );
