import type { ApiError } from "../../shared/api.ts";
import { type Backend, Failure, type Listener } from "./backend.ts";

const RETRY_MS = 2000;

async function request(path: string, init?: RequestInit): Promise<unknown> {
  const response = await fetch(`api/${path}`, { cache: "no-store", ...init }).catch(() => {
    throw new Failure(0, "The server did not answer. Is Waypost still running?");
  });
  if (response.ok) return response.json();
  const refusal: Partial<ApiError> = await response.json().catch(() => ({}));
  throw new Failure(response.status, refusal.message ?? `The server answered ${response.status}.`);
}

function listen(listener: Listener): void {
  let events: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;

  let open = false;
  let heardUntil = Date.now();

  const hangUp = () => {
    if (open) heardUntil = Date.now();
    open = false;
    events?.close();
    clearTimeout(retry);
  };
  const connect = () => {
    hangUp();
    // A browser allows six connections to one server, so tabs in the background give theirs up.
    if (document.hidden) return;
    events = new EventSource("api/events");
    events.addEventListener("open", () => {
      open = true;
      listener.connected();
    });
    events.addEventListener("health", () => listener.changed(null));
    events.addEventListener("run", (event) => listener.changed((JSON.parse(event.data) as { id: string }).id));
    events.addEventListener("error", () => {
      hangUp();
      listener.lost(heardUntil);
      retry = setTimeout(connect, RETRY_MS);
    });
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

export const liveBackend: Backend = {
  exportedAt: null,
  briefBudgets: [500, 750, 1000, 1500, 2000, 3000, 4000, 8000, 16_000],
  read: (path) => request(path),
  append: (path, body, etag) =>
    request(path, {
      method: "POST",
      headers: { "content-type": "application/json", "if-match": etag },
      body: JSON.stringify(body),
    }),
  listen,
};
