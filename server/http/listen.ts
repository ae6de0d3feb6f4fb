import { randomBytes } from "node:crypto";
import type { AddressInfo } from "node:net";
import type { Live } from "../core/live.ts";
import type { Waypost } from "../core/waypost.ts";
import { causeOf, errorCode, Refusal } from "../model/errors.ts";
import { buildApp } from "./app.ts";
import { isLoopback } from "./guards.ts";

const USUAL_PORT = 4747;
const PORTS_TRIED = 50;

export interface Address {
  host: string;
  /** If none is given, the usual one or the next that is free. */
  port?: number;
}

/** Any address but the loopback one needs a token. */
function tokenFor(host: string): string | undefined {
  if (isLoopback(host)) return undefined;
  const chosen = process.env.WAYPOST_TOKEN;
  if (chosen && !/^[\w-]{16,}$/.test(chosen))
    throw new Refusal("bad-input", "WAYPOST_TOKEN needs at least 16 letters, digits, - or _");
  return chosen || randomBytes(24).toString("base64url");
}

export async function listen(
  waypost: Waypost,
  live: Live,
  { host, port }: Address,
): Promise<{ url: string; close(): Promise<void> }> {
  const token = tokenFor(host);
  const app = await buildApp(waypost, live, token);
  for (let tried = port ?? USUAL_PORT; ; tried++) {
    try {
      await app.listen({ host, port: tried });
      break;
    } catch (error) {
      const taken = errorCode(error) === "EADDRINUSE";
      if (taken && port === undefined && tried < USUAL_PORT + PORTS_TRIED) continue;
      throw new Refusal(
        "bad-input",
        taken
          ? `Port ${tried} is taken; choose another with --port`
          : `Cannot listen on ${host}:${tried}: ${causeOf(error)}`,
      );
    }
  }
  const origin = `http://${host.includes(":") ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
  return { url: token ? `${origin}/?token=${token}` : origin, close: () => app.close() };
}
