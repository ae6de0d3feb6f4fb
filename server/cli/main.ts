#!/usr/bin/env node
// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

const [command, ...args] = process.argv.slice(2);

// The hook runs on every turn of an agent, so it loads neither the parser nor the other commands.
if (command === "hook" && !args.includes("--help") && !args.includes("-h"))
  await (await import("../agents/hook/hook.ts")).runHook(args);
else await (await import("./program.ts")).runProgram(process.argv);

export {};
