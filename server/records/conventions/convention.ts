import type { Reading } from "../../model/reading.ts";
import type { Source } from "../source.ts";

/** What a convention makes of a file. Without a role, it is judged by its name and by what was found in it. */
export type Draft = Pick<Reading, "entries"> &
  Partial<Omit<Reading, "path" | "secrets" | "problems">> & {
    /** The line that gave the header's time. */
    updatedLine?: number;
    /** A sign of the convention itself, in words, which spares a file the need for a record's name. */
    sign?: string;
    /** It is plainly of the convention but too malformed to read, so its problems are reported. */
    damaged?: boolean;
  };

export interface Convention {
  name: string;
  /** Null if the file is not of this convention. */
  read(source: Source): Draft | null;
}
