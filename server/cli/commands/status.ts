import type { Command } from "commander";
import { statusText } from "../../print/answers.ts";
import { print, printJson, warnOfProblems } from "../../print/terminal.ts";
import { withRuns } from "../open.ts";
import { examples, type Observing, observing, PATHS_HELP } from "../options.ts";

export function status(program: Command): void {
  observing(program.command("status"))
    .description("say where each run is, most in need first")
    .argument("[path...]", PATHS_HELP)
    .addHelpText("after", examples("waypost status", "waypost status ~/code --json"))
    .action((paths: string[], options: Observing) =>
      withRuns(paths, options, (waypost) => {
        if (options.json) return printJson(waypost.list());
        print(statusText(waypost));
        warnOfProblems(waypost.problems);
      }),
    );
}
