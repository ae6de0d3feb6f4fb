#!/usr/bin/env node
// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

await (await import("./program.ts")).runProgram(process.argv);

export {};
