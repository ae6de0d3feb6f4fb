import type { Command } from "commander";
import { counted } from "../../../shared/wording.ts";
import { withRuns } from "../open.ts";
import { examples, type Observing, observing } from "../options.ts";
import { entryLines } from "../print/runs.ts";
import { bold, dim, print, printJson, warnOfProblems } from "../print/terminal.ts";

export function tried(program: Command): void {
  observing(program.command("tried"))
    .description("find dead ends like this one, dropped ones included")
    .argument("<query>", "what you are about to try, in your own words")
    .argument("[path...]", "folders to search (default: here)")
    .option("--all", "search the remembered folders too")
    .addHelpText(
      "after",
      examples('waypost tried "freeze the clock in the worker"', 'waypost tried "batch the inserts" ~/code'),
    )
    .action(async (query: string, paths: string[], options: Observing & { all?: boolean }) => {
      const { withRemembered } = await import("../../core/folders.ts");
      await withRuns(options.all ? withRemembered(paths.length ? paths : ["."]) : paths, options, async (waypost) => {
        const answer = (await import("../../core/dead-ends.ts")).tried(waypost, query);
        if (options.json) return printJson(answer);
        for (const hit of answer.hits) {
          const run = waypost.run(hit.runId);
          print(`${bold(run.project)}  ${run.title}`, ...entryLines(hit), "");
        }
        const searched = `${counted(answer.searched.deadEnds, "dead end")} in ${counted(answer.searched.runs, "run")}`;
        print(
          answer.hits.length
            ? dim(`Searched ${searched}.`)
            : `Nothing like it among ${searched}. What was tried and not recorded cannot be found.`,
        );
        warnOfProblems(waypost.problems);
      });
    });
}
