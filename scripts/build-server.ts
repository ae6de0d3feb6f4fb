// Bundles the command line. Chunks keep Fastify, the MCP SDK and the readers out of the commands that do not use them.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { build } from "esbuild";

/** The index keeps only what this very code worked out. */
function sourceDigest(): string {
  const hash = createHash("sha256").update(fs.readFileSync("package.json"));
  for (const folder of ["server", "shared"]) {
    const sources = fs
      .readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /(?<!\.test)\.ts$/.test(file));
    for (const file of sources.sort()) hash.update(fs.readFileSync(`${folder}/${file}`));
  }
  return hash.digest("hex").slice(0, 12);
}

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
  minifyWhitespace: true,
  minifySyntax: true,
  mainFields: ["module", "main"],
  define: { SOURCE_DIGEST: JSON.stringify(sourceDigest()) },
  external: ["better-sqlite3", "open"],
  // CommonJS libraries in an ES bundle still call require for Node's own modules.
  banner: { js: 'import{createRequire as __require_}from"node:module";const require=__require_(import.meta.url);' },
  logLevel: "warning",
});
fs.chmodSync("dist/waypost.js", 0o755);
