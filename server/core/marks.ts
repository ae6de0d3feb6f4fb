// A hook's marks, for the many events that need nothing else of the core.
import { HistoryStore } from "../store/history-store.ts";
import { dataHome } from "./services.ts";

/** Removes a mark. Of several processes that try at once, one is told that it was there. */
export function takeMark(key: string): boolean {
  const seen = new HistoryStore(dataHome());
  try {
    return seen.markedRun(key) !== null && seen.unmark(key);
  } finally {
    seen.close();
  }
}
