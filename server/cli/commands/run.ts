import type { Command } from "commander";
import { allowingHosts, examples, repeated, wholeNumber } from "../options.ts";
import { choosingRecord, type Writing, withRecord } from "../writing.ts";

interface Options extends Writing {
  title?: string;
  path?: string[];
  repeat?: number;
}

export function run(program: Command): void {
  allowingHosts(choosingRecord(program.command("run")))
    .description("run a command, record its verdict on the content that it ran on, and exit as it did")
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments; no shell reads them")
    .option("--title <text>", "the verdict's title (default: the command and its result)")
    .option("--path <path>", "what the verdict judges (repeatable; default: the whole repository)", repeated)
    .option("--repeat <n>", "run it this many times, and record trials and failures", wholeNumber(1, 100_000))
    .passThroughOptions()
    .addHelpText(
      "after",
      examples("waypost run --path src/sync -- npm test -- sync", "waypost run --repeat 20 -- node test/flaky.js"),
    )
    .action(async (argv: string[], { title, path = [], repeat, ...options }: Options) => {
      const { runAndRecord } = await import("../running.ts");
      const anchors = path.map((value) => ({ type: "path", value }));
      await withRecord(options, (waypost, to) =>
        runAndRecord(waypost, to, { invocation: { cwd: process.cwd(), argv }, title, repeat, anchors, fields: {} }),
      );
    });
}
