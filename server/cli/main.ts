#!/usr/bin/env node
const [command, ...args] = process.argv.slice(2);

// The hook runs on every turn of an agent, so it loads neither the parser nor the other commands.
// scripts/build-server.ts makes a bundle of each of these two imports.
if (command === "hook" && !args.includes("--help") && !args.includes("-h"))
  import("../agents/hook/hook.ts").then(
    ({ runHook }) => runHook(args),
    (error) => console.error(`waypost hook: ${error}`),
  );
else import("./program.ts").then(({ runProgram }) => runProgram(process.argv));

export {};
