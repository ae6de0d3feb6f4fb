import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { Kind } from "../../shared/kinds.ts";
import { isoSeconds } from "../../shared/wording.ts";

/** Content by path; null removes the path. */
type Files = Record<string, string | null>;

const MINUTE = 60_000;

/** A git working tree with a clock of its own, which dates its files, commits and ledger entries. */
export class Repository {
  #time = Date.now();

  private constructor(
    readonly dir: string,
    private readonly author: string,
  ) {}

  static create(dir: string, author: string): Repository {
    fs.mkdirSync(dir, { recursive: true });
    const repository = new Repository(dir, author);
    repository.git("init", "--template=");
    repository.git("symbolic-ref", "HEAD", "refs/heads/main");
    return repository;
  }

  /** A linked worktree on a new branch. */
  worktree(dir: string, branch: string, author: string): Repository {
    this.git("worktree", "add", "-b", branch, dir);
    return new Repository(dir, author);
  }

  ago({ days = 0, hours = 0, minutes = 0 }): this {
    this.#time = Date.now() - ((days * 24 + hours) * 60 + minutes) * MINUTE;
    return this;
  }

  later(minutes: number): this {
    this.#time += minutes * MINUTE;
    return this;
  }

  get now(): string {
    return isoSeconds(this.#time);
  }

  get head(): string {
    return this.git("rev-parse", "--short", "HEAD");
  }

  write(files: Files): this {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.dir, name);
      if (content === null) {
        fs.rmSync(file);
        continue;
      }
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
      fs.utimesSync(file, this.#time / 1000, this.#time / 1000);
    }
    return this;
  }

  append(name: string, text: string): this {
    return this.write({ [name]: this.#read(name) + text });
  }

  replace(name: string, before: string, after: string): this {
    const text = this.#read(name);
    if (!text.includes(before)) throw new Error(`The demo's ${name} does not hold "${before}"`);
    return this.write({ [name]: text.replace(before, after) });
  }

  /** Commits the whole working tree and returns the short hash. */
  commit(subject: string, author = this.author): string {
    this.git("add", "--all");
    this.git("commit", "--message", subject, `--author=${author} <${author}@example.invalid>`);
    return this.head;
  }

  /** Appends a native entry to LEDGER.md. Each field is a line such as "Anchor: path src". */
  log(kind: Kind, title: string, ...fields: string[]): this {
    const lines = [`## ${this.now} ${kind}: ${title}`, ...fields.map((field) => `- ${field}`)];
    return this.append("LEDGER.md", `\n${lines.join("\n")}\n`).later(1);
  }

  git(...args: string[]): string {
    // The user's identity, hooks, signing and ignore rules would make the demo differ between machines, or fail.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
    const nowhere = path.join(this.dir, ".git", "no-user-settings");
    const env: NodeJS.ProcessEnv = {
      ...Object.fromEntries(inherited),
      HOME: nowhere,
      XDG_CONFIG_HOME: nowhere,
      GIT_CONFIG_NOSYSTEM: "1",
    };
    for (const role of ["AUTHOR", "COMMITTER"]) {
      env[`GIT_${role}_NAME`] = this.author;
      env[`GIT_${role}_EMAIL`] = `${this.author}@example.invalid`;
      env[`GIT_${role}_DATE`] = this.now;
    }
    const options = { cwd: this.dir, env, encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("git", ["-c", "maintenance.auto=false", ...args], options).trim();
  }

  #read(name: string): string {
    const file = path.join(this.dir, name);
    return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  }
}
