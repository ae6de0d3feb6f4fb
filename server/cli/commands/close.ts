import type { Command } from "commander";
import { print, printJson } from "../../print/terminal.ts";
import { examples, observing } from "../options.ts";
import { choosingRecord, printWritten, type Writing, withRecord } from "../writing.ts";

export function close(program: Command): void {
  observing(choosingRecord(program.command("close")))
    .description("close a run; exit 1 while it would leave something behind")
    .option("--title <text>", "the closing note's title")
    .option("--force", "close it all the same, and list in the note what is left behind")
    .option("--if-match <etag>", "close only if the run still has this ETag; else exit 1")
    .addHelpText("after", examples("waypost close", 'waypost close --force --title "Handed to the platform team"'))
    .action(async (options: Writing & { title?: string; force?: boolean; ifMatch?: string }) => {
      const { closeRun, LeftBehind } = await import("../../ledger/close.ts");
      try {
        const written = await withRecord(options, (waypost, to) => closeRun(waypost, to, options));
        printWritten(written, options);
        if (!options.json && written.entry.text) print(written.entry.text);
      } catch (error) {
        if (!(error instanceof LeftBehind)) throw error;
        process.exitCode = 1;
        if (options.json) printJson({ error: error.code, message: error.message, leftBehind: error.findings });
        else print(error.message, "End each with `waypost add note TITLE --supersedes ID`, or close with --force.");
      }
    });
}
