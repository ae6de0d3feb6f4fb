// What each route takes and answers. The server validates with these, and the page and `--json` are typed by them.
import * as z from "zod";
import { Entry, FileChange } from "./entry.ts";
import { KINDS } from "./kinds.ts";
import { Brief, Finding, Problem, RevisionSummary, Run } from "./run.ts";
import { STATUSES } from "./statuses.ts";

/** GET /api/health */
export const Health = z.object({
  ready: z.boolean(),
  progress: z.object({ done: z.number(), total: z.number() }).describe("Repositories and folders indexed"),
  folders: z.array(z.string()),
  pollSeconds: z.number().describe("About how long a change that is not watched takes to show"),
  version: z.string(),
});
export type Health = z.infer<typeof Health>;

/** GET /api/runs: most in need first. */
export const RunList = z.object({ runs: z.array(Run), problems: z.array(Problem) });
export type RunList = z.infer<typeof RunList>;

/** GET /api/runs/:id/entries */
export const EntryQuery = z.object({
  kind: z.enum(KINDS).optional(),
  status: z.enum(STATUSES).optional(),
  limit: z.coerce.number().int().min(1).max(10_000).default(100),
  cursor: z
    .string()
    .regex(/^\d{1,9}$/)
    .optional(),
});
export type EntryQuery = z.infer<typeof EntryQuery>;
export const EntryPage = z.object({ entries: z.array(Entry), nextCursor: z.string().nullable() });
export type EntryPage = z.infer<typeof EntryPage>;

/** GET /api/runs/:id/brief */
export const BriefQuery = z.object({ budget: z.coerce.number().int().min(1).optional() });

/** GET /api/search */
export const SearchQuery = z.object({ q: z.string().max(2000) });
export const Hits = z.object({ hits: z.array(Entry) });
export type Hits = z.infer<typeof Hits>;

/** GET /api/dead-ends: those of every run, similar ones in one group, the largest groups first. */
export const DeadEndGroups = z.object({ groups: z.array(z.array(Entry)) });
export type DeadEndGroups = z.infer<typeof DeadEndGroups>;

/** GET /api/runs/:id/source: one of the run's files with secrets masked, now or at a revision. */
export const SourceQuery = z.object({ path: z.string(), revision: z.string().optional() });
export const Source = z.object({ path: z.string(), text: z.string() });
export type Source = z.infer<typeof Source>;

/** GET /api/runs/:id/entries/:entryId/diff: what changed in an entry's scope since its baseline. */
export const EntryDiff = z.object({
  files: z.array(
    FileChange.extend({
      hunks: z.array(
        z.object({
          oldStart: z.number(),
          newStart: z.number(),
          lines: z.array(z.string()).describe('Each begins with " ", "+" or "-"'),
        }),
      ),
      note: z.string().nullable().describe("Why no lines are shown"),
    }),
  ),
  fileCount: z.number(),
});
export type EntryDiff = z.infer<typeof EntryDiff>;

/** GET /api/runs/:id/revisions/:revision: the record as it stood then. Its claims are not judged. */
export const PastRevision = z.object({
  revision: RevisionSummary,
  text: z.string(),
  previousText: z.string(),
  added: z.array(Entry),
  lost: z.array(Entry),
  reworded: z.array(z.object({ before: Entry, after: Entry, forceChanged: z.boolean() })),
  brief: Brief,
});
export type PastRevision = z.infer<typeof PastRevision>;

/** POST /api/runs/:id/entries (body: NewEntry) and POST /api/runs/:id/close answer 201 with this. */
export const Appended = z.object({ entry: Entry, etag: z.string() });
export type Appended = z.infer<typeof Appended>;

/** POST /api/runs/:id/close: 409 while something is left behind, unless forced. */
export const CloseRequest = z.object({ force: z.boolean().default(false), title: z.string().optional() });

export const ApiError = z.object({ error: z.string(), message: z.string(), leftBehind: z.array(Finding).optional() });
export type ApiError = z.infer<typeof ApiError>;
