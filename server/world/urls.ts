import { causeOf } from "../model/errors.ts";
import type { UrlFact } from "../model/facts.ts";

const TIME_LIMIT_MS = 5000;
const MOST_REDIRECTS = 5;

/** "Example.com:8080" and "https://example.com/" both allow example.com, on any port. */
function hostOf(allowed: string): string {
  const address = allowed.includes("://") ? allowed : `http://${allowed}`;
  return URL.canParse(address) ? new URL(address).hostname : `[${allowed}]`;
}

async function ask(url: URL, method: string, signal: AbortSignal): Promise<Response> {
  // Some servers give a compressed answer another ETag.
  const response = await fetch(url, { method, redirect: "manual", signal, headers: { "accept-encoding": "identity" } });
  await response.body?.cancel();
  return response;
}

async function follow(first: URL, hosts: string[]): Promise<UrlFact> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  let url = first;
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    if (!/^https?:$/.test(url.protocol)) return { is: "unreachable", cause: "only http and https are asked" };
    if (!hosts.includes(url.hostname)) return { is: "not-allowed", host: url.hostname };
    let response = await ask(url, "HEAD", signal);
    // Servers without HEAD refuse it in many ways, 404 among them, and some send an ETag only with a body.
    if (response.status >= 400 || (response.ok && !response.headers.has("etag")))
      response = await ask(url, "GET", signal);
    const { status, headers } = response;
    const location = headers.get("location");
    if (response.ok) return { is: "there", etag: headers.get("etag") };
    if (status === 404 || status === 410) return { is: "gone", status };
    if (status >= 400 || !location) return { is: "unreachable", cause: `it answered ${status}` };
    url = new URL(location, url);
  }
  return { is: "unreachable", cause: "it redirects too often" };
}

export async function observeUrl(url: string, allowedHosts: readonly string[]): Promise<UrlFact> {
  if (!URL.canParse(url)) return { is: "unreachable", cause: "it is not a URL" };
  try {
    return await follow(new URL(url), allowedHosts.map(hostOf));
  } catch (error) {
    const timedOut = error instanceof Error && error.name === "TimeoutError";
    const cause = error instanceof Error && error.cause ? error.cause : error;
    return { is: "unreachable", cause: timedOut ? `no answer in ${TIME_LIMIT_MS / 1000} s` : causeOf(cause) };
  }
}
