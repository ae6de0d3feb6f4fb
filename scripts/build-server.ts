// Bundles the command line. Chunks keep Fastify, the MCP SDK and the readers out of the commands that do not use them.
import fs from "node:fs";
import { build } from "esbuild";

fs.rmSync("dist/chunks", { recursive: true, force: true });
await build({
  entryPoints: { waypost: "server/cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["better-sqlite3", "open"],
  // CommonJS libraries in an ES bundle still call require for Node's own modules.
  banner: { js: 'import{createRequire as __require_}from"node:module";const require=__require_(import.meta.url);' },
  logLevel: "warning",
});
fs.chmodSync("dist/waypost.js", 0o755);
