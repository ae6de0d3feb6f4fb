import { QueryClient } from "@tanstack/react-query";
import { embeddedBackend } from "./embedded.ts";
import { liveBackend } from "./live.ts";

const exported = document.getElementById("waypost-export")?.textContent;

export const backend = exported ? embeddedBackend(exported) : liveBackend;

// Events say when an answer is old, and a local server answers while the machine is offline.
export const client = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: "always", refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});

/** Asks again for what a change of these runs can have altered, or for everything. */
export async function refresh(runIds?: ReadonlySet<string | null>): Promise<void> {
  const predicate = ({ queryKey: [runId] }: { queryKey: readonly unknown[] }) =>
    !runIds || typeof runId !== "string" || runIds.has(runId);
  // An answer already on its way may be from before the change.
  await client.refetchQueries({ predicate, fetchStatus: "fetching" }, { cancelRefetch: false });
  await client.invalidateQueries({ predicate });
}
