// The built product, driven from outside as a user would.
import assert from "node:assert/strict";
import fs from "node:fs";
import type { Outcome } from "../../server/testing/children.ts";
import { BIN, Sandbox } from "../../server/testing/sandbox.ts";
import { until } from "../../server/testing/until.ts";
import type { Health, RunList } from "../../shared/api.ts";
import type { Entry } from "../../shared/entry.ts";
import type { Run } from "../../shared/run.ts";
import { timed } from "./samples.ts";

export const TIME_LIMIT_MS = 300_000;

export async function inSandbox<T>(work: (box: Sandbox) => Promise<T>, box = new Sandbox()): Promise<T> {
  const interrupted = () => void box.dispose().finally(() => process.exit(130));
  process.once("SIGINT", interrupted);
  try {
    return await work(box);
  } finally {
    process.off("SIGINT", interrupted);
    await box.dispose();
  }
}

export const forgetAll = (box: Sandbox): void => fs.rmSync(box.home, { recursive: true, force: true });

/** The standard output of a command that has to succeed. */
export async function outputOf(ended: Promise<Outcome>): Promise<string> {
  const { code, stdout, stderr } = await ended;
  assert.equal(code, 0, `A command ended with ${code ?? "a signal"}: ${stderr.trim().slice(-500)}`);
  return stdout;
}

export const command = (box: Sandbox, ...args: string[]): Promise<string> =>
  outputOf(box.waypost(args, { timeout: TIME_LIMIT_MS }));

export type ShownRun = Run & { entries: Entry[] };

export async function show(box: Sandbox, dir: string): Promise<ShownRun[]> {
  const shown: Pick<RunList, "problems"> & { runs: ShownRun[] } = JSON.parse(await command(box, "show", dir, "--json"));
  assert.deepEqual(shown.problems, []);
  return shown.runs;
}

export async function getJson<T>(url: string, limitMs = TIME_LIMIT_MS): Promise<T> {
  const response = await fetch(url, { signal: AbortSignal.timeout(limitMs) });
  assert.equal(response.status, 200, `${url} answered ${response.status}`);
  return (await response.json()) as T;
}

/** Starts the server, and waits only until it listens. */
export async function launch(box: Sandbox, dir: string, home = box.home) {
  const { child, output, ended } = box.spawn(process.execPath, [BIN, "serve", dir, "--no-open", "--port", "0"], {
    env: { WAYPOST_HOME: home },
  });
  const address = () => {
    assert.equal(child.exitCode, null, `The server ended: ${output.stderr}`);
    return /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout)?.[0];
  };
  const url = await until("the server's address", address, TIME_LIMIT_MS);
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  return { url, pid: child.pid, stop };
}

/** Starts the server, and times it until it has judged all and served the list of runs. */
export async function serve(box: Sandbox, dir: string, home?: string) {
  let slowestHealthMs = 0;
  const { ms, value } = await timed(async () => {
    const server = await launch(box, dir, home);
    const isReady = async () => {
      const health = await timed(() => getJson<Health>(`${server.url}/api/health`));
      slowestHealthMs = Math.max(slowestHealthMs, health.ms);
      return health.value.ready;
    };
    await until("the index", isReady, TIME_LIMIT_MS);
    return { ...server, ...(await getJson<RunList>(`${server.url}/api/runs`)) };
  });
  assert.deepEqual(value.problems, []);
  return { ...value, ms, slowestHealthMs };
}

export type Server = Awaited<ReturnType<typeof serve>>;

export const total = (runs: readonly Run[], count: keyof Run["counts"]): number =>
  runs.reduce((sum, { counts }) => sum + counts[count], 0);
