// Tables of text, apart by tabs, commas or semicolons, perhaps with a title above their head.
import { MAX_LINES } from "../limits.ts";

export interface DelimitedRow {
  line: number;
  text: string;
  /** By the column's name in lower case. */
  cells: Map<string, string>;
}

function split(line: string, delimiter: string): string[] {
  const cells: string[] = [];
  let quoted = false;
  for (const piece of line.split(delimiter, 200)) {
    if (quoted) cells[cells.length - 1] += delimiter + piece;
    else cells.push(piece.trimStart());
    if (cells.at(-1)?.[0] === '"' && piece.split('"').length % 2 === 0) quoted = !quoted;
  }
  return cells
    .map((cell) => cell.trim())
    .map((cell) => (cell[0] === '"' && cell.endsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell));
}

/** Null unless one of the first lines names all the `needed` columns. */
export function readDelimited(text: string, needed: RegExp[]): DelimitedRow[] | null {
  for (const [index, head] of text.slice(0, 8000).split("\n", 12).entries()) {
    for (const delimiter of ["\t", ",", ";"]) {
      const names = split(head.toLowerCase(), delimiter);
      if (!needed.every((column) => names.some((name) => column.test(name)))) continue;
      return text.split("\n", MAX_LINES).flatMap((line, i) => {
        const cells = i > index ? split(line, delimiter) : [];
        if (!cells.some(Boolean) || line === head) return [];
        // An unquoted delimiter in the last column is part of its text.
        const last = cells
          .splice(names.length - 1)
          .filter(Boolean)
          .join(delimiter === "\t" ? " " : `${delimiter} `);
        return [
          {
            line: i + 1,
            text: line.trim(),
            cells: new Map(names.map((name, n) => [name, (n === names.length - 1 ? last : cells[n]) ?? ""])),
          },
        ];
      });
    }
  }
  return null;
}
