// Processes that a test starts, so that none of them outlives it.
import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Started {
  child: ChildProcess;
  /** What it has printed so far. */
  output: Omit<Outcome, "code">;
  ended: Promise<Outcome>;
}

export class Children {
  readonly #running = new Set<Started>();

  start(program: string, args: string[], options: SpawnOptions): Started {
    const child = spawn(program, args, options);
    const output = { stdout: "", stderr: "" };
    child.stdout?.setEncoding("utf8").on("data", (more) => (output.stdout += more));
    child.stderr?.setEncoding("utf8").on("data", (more) => (output.stderr += more));
    // A program may end without reading its input.
    child.stdin?.on("error", () => {});
    const ended = new Promise<Outcome>((resolve) =>
      child.once("close", (code) => {
        this.#running.delete(started);
        resolve({ code, ...output });
      }),
    );
    const started = { child, output, ended };
    this.#running.add(started);
    return started;
  }

  async killAll(): Promise<void> {
    for (const { child, ended } of [...this.#running]) {
      child.kill("SIGKILL");
      // Its own children may hold the pipes open.
      for (const pipe of child.stdio) pipe?.destroy();
      await ended;
    }
  }
}
