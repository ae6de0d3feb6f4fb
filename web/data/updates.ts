import { createStore } from "../lib/store.ts";
import { backend, refresh } from "./client.ts";

const GATHER_MS = 80;

/** When the connection was lost, which is the age of what the page shows. Null while it stands. */
export const lostAt = createStore<number | null>(null);

/** Turns the server's events into fresh answers. A burst of events costs one round of requests at a time. */
export function followUpdates(): void {
  let changed = new Set<string | null>();
  let draining = false;

  const drain = async () => {
    draining = true;
    while (changed.size) {
      await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
      const batch = changed;
      changed = new Set();
      await refresh(batch);
    }
    draining = false;
  };

  backend.listen({
    connected() {
      lostAt.set(null);
      void refresh();
    },
    lost: () => lostAt.set(lostAt.get() ?? Date.now()),
    changed(runId) {
      changed.add(runId);
      if (!draining) void drain();
    },
  });
}
