import { createInterface } from "node:readline";

/** Asks on the terminal. Anything but yes is no, the end of input and Ctrl-C included. */
export function confirmed(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise<boolean>((resolve) => {
    terminal.on("close", () => resolve(false));
    terminal.question(`${question} [y/N] `, (answer) => resolve(/^y(?:es)?$/i.test(answer.trim())));
  }).finally(() => terminal.close());
}
