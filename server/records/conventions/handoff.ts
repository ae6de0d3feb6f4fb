// Any other free-form record. It takes what no other convention does.
import { readProse } from "../prose/walk.ts";
import { timeInName } from "../text/dates.ts";
import type { Convention } from "./convention.ts";

/** Files whose names differ only in their date are one series. */
function seriesOf(folder: string, name: string): string | undefined {
  if (!timeInName(name)) return undefined;
  return (
    folder +
    name.replace(
      /20\d\d[-_.]?\d\d[-_.]?\d\d(?:[t_ -]\d\d[-:]?\d\d(?:[-:]?\d\d)?z?)?(?:[-_]?(?:\d{1,2}|[a-z]|am|pm)(?=\.))?/,
      "*",
    )
  );
}

export const handoff: Convention = {
  name: "handoff",
  read: (source) => ({ ...readProse(source), group: seriesOf(source.folder, source.name) }),
};
