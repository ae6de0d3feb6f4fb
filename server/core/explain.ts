// Why each file was or was not taken, and which rule gave each entry its kind.
import path from "node:path";
import { SKIPPED_FOLDERS } from "../discovery/selection.ts";
import { wants } from "../discovery/sites.ts";
import { docketsOf } from "./docket.ts";
import { casesOf } from "./site-index.ts";
import { survey } from "./survey.ts";
import type { Waypost } from "./waypost.ts";

export interface Explanation {
  files: { path: string; taken: boolean; why: string }[];
  /** Run id → entry id → the rule. */
  rules: Record<string, Record<string, string>>;
  skippedFolders: string[];
}

export async function explain({ sites, services, alone }: Waypost): Promise<Explanation> {
  const explanation: Explanation = { files: [], rules: {}, skippedFolders: [...SKIPPED_FOLDERS] };
  for (const { site } of sites) {
    const own = await survey(site, services);
    for (const { path: file, role, why } of own.scan.files.filter((scanned) => wants(site, scanned.path))) {
      const taken = own.records.has(file);
      const cause =
        taken && role === "none"
          ? "another file of its run names it"
          : !taken && role === "member"
            ? `${why}, but no file beside it leads a run`
            : why;
      explanation.files.push({ path: path.join(site.root, file), taken, why: cause });
    }
    for (const docket of await docketsOf(await casesOf(own, services, alone), own, services)) {
      if (!(docket instanceof Error))
        explanation.rules[docket.source.id] = Object.fromEntries(docket.claims.map(({ id, rule }) => [id, rule]));
    }
  }
  return explanation;
}
