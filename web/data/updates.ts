import { createStore } from "../lib/store.ts";
import { backend, refresh } from "./client.ts";

/** The pause between rounds. The first event after a quiet spell does not wait. */
const GATHER_MS = 80;

/** While the connection is lost, when the page was last current. */
export const lostAt = createStore<number | null>(null);

/** Turns the server's events into fresh answers. A burst of events costs one round of requests at a time. */
export function followUpdates(): void {
  let changed = new Set<string | null>();
  let draining = false;

  const drain = async () => {
    draining = true;
    while (changed.size) {
      const batch = changed;
      changed = new Set();
      await refresh(batch);
      await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    }
    draining = false;
  };

  backend.listen({
    connected() {
      lostAt.set(null);
      void refresh();
    },
    lost: lostAt.set,
    changed(runId) {
      changed.add(runId);
      if (!draining) void drain();
    },
  });
}
