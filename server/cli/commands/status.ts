import type { Command } from "commander";
import type { RunList } from "../../../shared/api.ts";
import { withRuns } from "../open.ts";
import { examples, type Observing, observing } from "../options.ts";
import { nothingFound, runLines } from "../print/runs.ts";
import { print, printJson, warnOfProblems } from "../print/terminal.ts";

export function status(program: Command): void {
  observing(program.command("status"))
    .description("say where each run is, most in need first")
    .argument("[path...]", "folders to search, or files to read as records (default: here)")
    .addHelpText("after", examples("waypost status", "waypost status ~/code --json"))
    .action((paths: string[], options: Observing) =>
      withRuns(paths, options, (waypost) => {
        const list: RunList = waypost.list();
        if (options.json) return printJson(list);
        print(list.runs.map((run) => runLines(run).join("\n")).join("\n\n") || nothingFound(waypost).join("\n"));
        warnOfProblems(list.problems);
      }),
    );
}
