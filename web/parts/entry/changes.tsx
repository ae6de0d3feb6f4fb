import type { EntryDiff } from "../../../shared/api.ts";
import type { Entry } from "../../../shared/entry.ts";
import { useDiff } from "../../data/queries.ts";
import { count } from "../../lib/format.ts";
import { Code, type CodeLine } from "../code.tsx";
import { Loaded } from "../empty.tsx";
import { FirstFew } from "../fold.tsx";
import { FileLine } from "./cause.tsx";

function linesOf({ hunks }: EntryDiff["files"][number]): CodeLine[] {
  return hunks.flatMap(({ newStart, lines }, index) => {
    let number = newStart;
    const drawn = lines.map((line): CodeLine => {
      const content = line.slice(1);
      if (line.startsWith("-")) return { mark: "removed", content };
      return { number: number++, mark: line.startsWith("+") ? "added" : undefined, content };
    });
    return index === 0 ? drawn : [{ mark: "gap", content: "⋯" }, ...drawn];
  });
}

/** The diff of an entry's scope since its baseline. */
export function Changes({ entry }: { entry: Entry }) {
  return (
    <Loaded query={useDiff(entry)} small>
      {({ files, fileCount }) => (
        <div className="stack">
          <FirstFew of={files} few={6}>
            {(shown) =>
              shown.map((file) => (
                <Code key={file.path} head={<FileLine file={file} />} lines={linesOf(file)} note={file.note} />
              ))
            }
          </FirstFew>
          {fileCount === 0 && <p className="muted">No file in its scope differs from the baseline.</p>}
          {fileCount > files.length && <p className="meta">{count(fileCount - files.length, "more file")} changed.</p>}
        </div>
      )}
    </Loaded>
  );
}
