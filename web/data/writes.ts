import { useMutation } from "@tanstack/react-query";
import type { Appended } from "../../shared/api.ts";
import type { NewEntry } from "../../shared/entry.ts";
import { runPath } from "../../shared/paths.ts";
import type { Run } from "../../shared/run.ts";
import { whyReadOnly } from "../lib/runs.ts";
import { createStore } from "../lib/store.ts";
import { backend, refresh } from "./client.ts";

export type Write = { to: "entries"; body: NewEntry } | { to: "close"; body: { force: boolean; title?: string } };

/** The id of the entry that this page appended last. Lists show the reader's own entry at once. */
export const lastAppended = createStore("");

export const canWrite = (run: Run): boolean => backend.exportedAt === null && whyReadOnly(run) === null;

/** Appends to the record if it still has that etag. Whatever the outcome, the page holds the current record afterwards. */
export function useAppend(runId: string) {
  return useMutation({
    mutationFn: async ({ to, body, etag }: Write & { etag: string }) => {
      try {
        return (await backend.append(runPath(runId, to), body, etag)) as Appended;
      } finally {
        await refresh(new Set([runId]));
      }
    },
    onSuccess: ({ entry }) => lastAppended.set(entry.id),
  });
}
