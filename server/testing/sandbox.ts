// The one builder of real repositories for tests and benchmarks. Nothing here touches the real home folder.
import { execFileSync, type SpawnOptions, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../dist/waypost.js", import.meta.url));

/** Content by path; null removes the path. */
export type Files = Record<string, string | Uint8Array | null>;

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export const sourceFile = (name: string): string =>
  Array.from({ length: 24 }, (_, line) => `export function ${name}Step${line}() { return ${line}; }\n`).join("");

export class Sandbox {
  readonly dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "waypost-test-")));
  readonly home = path.join(this.dir, "data");
  readonly env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    HOME: path.join(this.dir, "user"),
    WAYPOST_HOME: this.home,
    GIT_CONFIG_NOSYSTEM: "1",
    LANG: "C.UTF-8",
  };
  #clock = Math.floor(Date.now() / 1000) - 7200;
  #stops: (() => Promise<unknown>)[] = [];

  constructor() {
    fs.mkdirSync(path.join(this.dir, "user"));
    const config = "[user]\nname=Agent\nemail=agent@example.invalid\n[init]\ndefaultBranch=main\n[gc]\nauto=0\n";
    fs.writeFileSync(path.join(this.dir, "user/.gitconfig"), config);
  }

  /** A time two hours ago that moves on a second with each call. */
  tick(): string {
    return new Date(this.#clock++ * 1000).toISOString().replace(".000", "");
  }

  folder(name: string): Folder {
    return new Folder(this, path.join(this.dir, name));
  }

  /** A repository with one commit: a README, two files in src/sync and one in src/report. */
  repo(name = "app"): Folder {
    const repo = this.folder(name);
    repo.git("init");
    repo.commit({
      "README.md": "# Field notes\n",
      "src/sync/push.ts": sourceFile("push"),
      "src/sync/pull.ts": sourceFile("pull"),
      "src/report/chart.ts": sourceFile("chart"),
    });
    return repo;
  }

  /** Starts a process that ends with the sandbox. */
  spawn(command: string, args: string[], options: SpawnOptions = {}) {
    const child = spawn(command, args, { cwd: this.dir, ...options, env: { ...this.env, ...options.env } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
      });
    }
    child.stdin?.on("error", () => {});
    const ended = new Promise<Outcome>((resolve) => child.on("close", (code) => resolve({ code, ...output })));
    this.#stops.push(() => {
      child.kill("SIGKILL");
      child.stdout?.destroy();
      child.stderr?.destroy();
      return ended;
    });
    return { child, output, ended };
  }

  /** Runs the built product to its end. */
  waypost(args: string[], { input = "", ...options }: SpawnOptions & { input?: string } = {}): Promise<Outcome> {
    const { child, ended } = this.spawn(process.execPath, [BIN, ...args], options);
    child.stdin?.end(input);
    return ended;
  }

  /** Starts the built `serve` or `demo` on a free port, and waits until all is indexed. */
  async listen(command: "serve" | "demo", ...args: string[]) {
    const started = this.spawn(process.execPath, [BIN, command, "--no-open", "--port", "0", ...args]);
    const url = await until("the server's address", () => {
      if (started.child.exitCode !== null) throw new Error(started.output.stderr);
      return /http:\/\/127\.0\.0\.1:\d+/.exec(started.output.stdout)?.[0];
    });
    await until("the index", async () => (await (await fetch(`${url}/api/health`)).text()).includes('"ready":true'));
    return { url, ...started };
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#stops.map((stop) => stop()));
    fs.rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

export class Folder {
  constructor(
    readonly box: Sandbox,
    readonly dir: string,
  ) {
    fs.mkdirSync(dir, { recursive: true });
  }

  path(file: string): string {
    return path.join(this.dir, file);
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), "utf8");
  }

  write(files: Files): this {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) fs.rmSync(this.path(file), { recursive: true });
      else {
        fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
        fs.writeFileSync(this.path(file), content);
      }
    }
    return this;
  }

  git(...args: string[]): string {
    const date = this.box.tick();
    const env = { ...this.box.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, GIT_EDITOR: "true" };
    return execFileSync("git", args, { cwd: this.dir, env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Writes the files, commits everything and returns the short hash. */
  commit(files: Files = {}, subject = `Update ${Object.keys(files).join(", ") || "notes"}`): string {
    this.write(files).git("add", "-A");
    this.git("commit", "--allow-empty", "-m", subject);
    return this.head();
  }

  head(): string {
    return this.git("rev-parse", "--short=10", "HEAD");
  }

  ignore(pattern: string): this {
    fs.appendFileSync(this.path(".git/info/exclude"), `${pattern}\n`);
    return this;
  }

  /** Appends a native entry to LEDGER.md. Each field is a line such as "Anchor: path src". */
  log(kind: string, title: string, ...fields: string[]): this {
    const lines = [`## ${this.box.tick()} ${kind}: ${title}`, ...fields.map((field) => `- ${field}`)];
    fs.appendFileSync(this.path("LEDGER.md"), `${lines.join("\n")}\n\n`);
    return this;
  }

  waypost(args: string[], options: SpawnOptions & { input?: string } = {}): Promise<Outcome> {
    return this.box.waypost(args, { cwd: this.dir, ...options });
  }

  /** Runs the built product with --json, and parses what it prints. */
  async json(...args: string[]) {
    const { stdout, stderr } = await this.waypost([...args, "--json"]);
    if (!stdout) throw new Error(`waypost ${args.join(" ")} printed nothing: ${stderr}`);
    return JSON.parse(stdout);
  }
}

/** Polls until the probe gives something truthy. */
export async function until<T>(what: string, probe: () => T | Promise<T>, ms = 60_000): Promise<NonNullable<T>> {
  for (const end = Date.now() + ms; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 15))) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}
