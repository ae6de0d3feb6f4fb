// What repeated runs of one command show, in the words that a dead end's Rests on is read in.
import type { Entry } from "../../shared/entry.ts";
import { counted } from "../../shared/wording.ts";
import { commandOf, valuesOf } from "../judge/anchors.ts";

/** The newest measured failure rate of a command. */
function earlierRate(command: string, entries: readonly Entry[]): string | null {
  const measured = entries.findLast(
    ({ kind, fields, anchors }) =>
      kind === "verdict" &&
      Number(fields.failures) > 0 &&
      valuesOf(anchors, "command").map(commandOf).includes(command),
  );
  return measured ? `${measured.fields.failures} in ${measured.fields.trials}` : null;
}

export function trialFields(
  command: string,
  trials: number,
  failures: number,
  earlier: readonly Entry[],
): Record<string, string> {
  const rate = failures ? null : earlierRate(command, earlier);
  const restsOn = failures
    ? `a failure rate of ${failures} in ${trials}`
    : `${counted(trials, "clean run")}${rate ? ` against a failure rate of ${rate}` : ""}`;
  return { trials: String(trials), failures: String(failures), "rests on": restsOn };
}
