import type { Command } from "commander";
import type { CheckStep, JudgedRun } from "../../../shared/run.ts";
import { oneLine } from "../../../shared/wording.ts";
import { liesHere, nearestRuns, runNamed } from "../../core/choose.ts";
import { withRuns } from "../open.ts";
import { examples, type Observing, observing } from "../options.ts";
import { nothingFound, runHeading } from "../print/runs.ts";
import { print, printJson, statusWord, warnOfProblems } from "../print/terminal.ts";

function stepLines({ name, ok, findings }: CheckStep): string[] {
  const verdict = ok
    ? statusWord("fresh", "passes")
    : ok === null
      ? statusWord("unchecked", "cannot be observed")
      : statusWord("broken", "fails");
  return [`  ${name.padEnd(12)} ${verdict}`, ...findings.map(({ message }) => `    - ${oneLine(message)}`)];
}

export function check(program: Command): void {
  observing(program.command("check"))
    .description("run the checks before resuming; exit 1 if one fails")
    .argument("[path]", "a folder or a record (default: here)")
    .option("--run <id>", "check only this run, also one on another branch or worktree")
    .addHelpText(
      "after",
      `\nThe steps are permissions, versions, budgets and pending.\n${examples("waypost check", "waypost check --allow-host docs.example.com --json")}`,
    )
    .action((path: string | undefined, options: Observing & { run?: string }) =>
      withRuns(path ? [path] : [], options, async (waypost) => {
        // As a gate it answers for this checkout, not for a colleague's branch or a deleted record.
        const here = () => nearestRuns(waypost).filter((run) => liesHere(waypost, run));
        const judged: JudgedRun[] = [];
        for (const { id } of options.run ? [runNamed(waypost, options.run)] : here())
          judged.push(await waypost.judged(id));
        const runs = judged.map(({ run, standing }) => ({ id: run.id, steps: standing.checks }));
        if (runs.some(({ steps }) => steps.some(({ ok }) => ok === false))) process.exitCode = 1;
        if (options.json) return printJson({ runs, problems: waypost.problems });
        const blocks = judged.map(({ run, standing }) =>
          [...runHeading(run), ...standing.checks.flatMap(stepLines)].join("\n"),
        );
        print(blocks.join("\n\n") || nothingFound(waypost).join("\n"));
        warnOfProblems(waypost.problems);
      }),
    );
}
