// npm start: the demo if no folder is given, else the dashboard on that folder.
const args = process.argv.slice(2);
const isValue = (at: number) => /^--(?:port|host|allow-host)$/.test(args[at - 1] ?? "");
const namesFolder = args.some((arg, at) => arg === "--all" || (!arg.startsWith("-") && !isValue(at)));

// npm runs scripts in the package's folder, but the user's paths are relative to their own.
process.chdir(process.env.INIT_CWD ?? ".");
process.argv.splice(2, 0, namesFolder ? "serve" : "demo");
await import(new URL("../dist/waypost.js", import.meta.url).href);

export {};
