// Builds a history through `git fast-import`, which makes thousands of commits a second.
import { createInterface } from "node:readline";
import type { Folder } from "../../server/testing/folder.ts";
import { isoSeconds } from "../../shared/wording.ts";

const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;

const STEP_SECONDS = 600;

export class Importer {
  readonly #git;
  readonly #hashes: AsyncIterator<string>;
  /** By hash. Until its pack is written, fast-import knows a commit only by its mark. */
  readonly #marks = new Map<string, string>();
  #seconds: number;

  /** The last of `commits` is an hour old. */
  constructor(
    private readonly repo: Folder,
    commits: number,
  ) {
    repo.git("init");
    this.#seconds = Math.floor(Date.now() / 1000) - 3600 - commits * STEP_SECONDS;
    this.#git = repo.box.spawn("git", ["fast-import", "--quiet"], { cwd: repo.dir });
    const { stdout } = this.#git.child;
    if (!stdout) throw new Error("git fast-import has no output");
    this.#hashes = createInterface(stdout)[Symbol.asyncIterator]();
  }

  /** The time of the last commit. */
  get now(): string {
    return isoSeconds(this.#seconds * 1000);
  }

  /** Returns the commit's whole hash. A new branch begins at `from`. */
  async commit(subject: string, files: Record<string, string>, branch = "main", from?: string): Promise<string> {
    this.#seconds += STEP_SECONDS;
    const mark = `:${this.#marks.size + 1}`;
    this.#git.child.stdin?.write(
      [
        `commit refs/heads/${branch}\nmark ${mark}\n`,
        `committer Agent <agent@example.invalid> ${this.#seconds} +0000\n${data(subject)}`,
        from ? `from ${this.#marks.get(from)}\n` : "",
        ...Object.entries(files).map(([file, text]) => `M 100644 inline ${file}\n${data(text)}`),
        `\nget-mark ${mark}\n`,
      ].join(""),
    );
    const hash = await this.#hashes.next();
    if (hash.done) throw new Error(`git fast-import failed: ${(await this.#git.ended).stderr}`);
    this.#marks.set(hash.value, mark);
    return hash.value;
  }

  async checkOut(): Promise<void> {
    this.#git.child.stdin?.end();
    const { code, stderr } = await this.#git.ended;
    if (code !== 0) throw new Error(`git fast-import failed: ${stderr}`);
    this.repo.git("reset", "--hard", "--quiet");
  }
}

/** Git reads a file again and again while it is as new as the index, which no repository in use stays for long. */
export async function settle(repos: readonly Folder[]): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, 2100));
  for (const repo of repos) repo.git("update-index", "-q", "--refresh", "--force-write-index");
}
