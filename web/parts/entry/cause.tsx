// Why a claim has its status: the baseline, the files, the commits and their authors.
import { FileIcon, GitCommitHorizontal } from "lucide-react";
import type { Commit, FileChange, Freshness, Reason } from "../../../shared/entry.ts";
import { BASELINE_RULES } from "../../../shared/statuses.ts";
import { count, shortHash } from "../../lib/format.ts";
import { Hash, Path, Time } from "../facts.tsx";
import { FirstFew } from "../fold.tsx";
import "./cause.css";

export function describeBaseline({ baseline }: Freshness): string | null {
  if (!baseline) return null;
  const rule = BASELINE_RULES[baseline.rule];
  return baseline.commit ? `Baseline ${shortHash(baseline.commit)}, from ${rule}` : `Baseline: ${rule}`;
}

export function CommitLine({ commit }: { commit: Commit }) {
  return (
    <div className="line commit-line">
      <GitCommitHorizontal />
      <Hash hash={commit.hash} />
      <span className="wrap">
        <bdi className="cut" title={commit.subject}>
          {commit.subject}
        </bdi>
        <span className="cut muted">
          <bdi>{commit.author}</bdi>, <Time at={commit.at} />
        </span>
      </span>
    </div>
  );
}

export function FileLine({ file }: { file: FileChange }) {
  return (
    <>
      <Path path={file.path} />
      {file.to && (
        <>
          → <Path path={file.to} />
        </>
      )}
      <span className="fixed muted">{file.uncommitted ? `${file.change}, not committed` : file.change}</span>
    </>
  );
}

export function Cause({ reason: { files = [], fileCount = 0, commits = [], commitCount = 0 } }: { reason: Reason }) {
  if (files.length + commits.length === 0) return null;
  return (
    <div className="cause">
      <FirstFew of={files} few={4}>
        {(shown) =>
          shown.map((file) => (
            <div key={file.path} className="line">
              <FileIcon />
              <FileLine file={file} />
            </div>
          ))
        }
      </FirstFew>
      {fileCount > files.length && <p className="muted">{count(fileCount, "file")} in all</p>}
      {commits.map((commit) => (
        <CommitLine key={commit.hash} commit={commit} />
      ))}
      {commitCount > commits.length && <p className="muted">{count(commitCount, "commit")} in all</p>}
    </div>
  );
}
