// `waypost hook`. To a harness any exit code but 0 means failure or "block", so nothing here is allowed to fail.
import { causeOf } from "../../model/errors.ts";
import type { Json } from "../../model/json.ts";
import type { Harness, HookEvent, Moment } from "../harnesses/harness.ts";
import { HARNESS_NAMES, HARNESSES, senderOf } from "../harnesses/table.ts";
import { readEvent } from "./input.ts";

/** Answers with what to tell the model, if anything. */
type Handler = (event: HookEvent, harness: Harness) => Promise<string | null>;

const HANDLERS: Record<Moment, () => Promise<Handler>> = {
  start: async () => (await import("./moments/start.ts")).atStart,
  compaction: async () => (await import("./moments/compaction.ts")).beforeCompaction,
  tool: async () => (await import("./moments/tool.ts")).afterTool,
  stop: async () => (await import("./moments/stop.ts")).atStop,
};

function complain(error: unknown): void {
  process.stderr.on("error", () => {}).write(`waypost hook: ${causeOf(error)}\n`);
  if (process.env.WAYPOST_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
}

function harnessIn(args: readonly string[]): Harness {
  const words = args.flatMap((arg) => (arg.startsWith("--harness=") ? arg.split("=") : arg));
  const at = words.indexOf("--harness");
  const name = at < 0 ? "claude" : words.splice(at, 2)[1];
  if (words.length) complain(`ignored ${words.join(" ")}`);
  const harness = HARNESSES.find((known) => known.name === name);
  if (!harness) throw new Error(`--harness must be one of ${HARNESS_NAMES.join(", ")}, not "${name ?? ""}"`);
  return harness;
}

async function answerTo(input: Json, configured: Harness): Promise<Json | undefined> {
  const harness = senderOf(input, configured);
  const event = harness.read(input);
  if (!event?.folders.length) return undefined;
  const text = await (await HANDLERS[event.moment]())(event, harness);
  return text ? harness.reply(event.moment, text) : undefined;
}

export async function runHook(args: readonly string[]): Promise<void> {
  process.on("uncaughtException", (error) => {
    complain(error);
    process.exit(0);
  });
  let answer: Json | undefined;
  try {
    const harness = harnessIn(args);
    answer = harness.silence;
    if (process.stdin.isTTY) throw new Error("a harness runs this, with an event on standard input. See --help");
    answer = (await answerTo(await readEvent(process.stdin), harness)) ?? answer;
  } catch (error) {
    complain(error);
  }
  if (answer) process.stdout.write(`${JSON.stringify(answer)}\n`);
}
