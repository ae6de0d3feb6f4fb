// Bundles the command line into dist/: a small launcher, the commands, and the hook.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { warmHook } from "./warm-hook.ts";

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

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  mainFields: ["module", "main"],
  define: { SOURCE_DIGEST: JSON.stringify(sourceDigest()) },
  logLevel: "warning",
} satisfies BuildOptions;

/** Chunks keep Fastify, the MCP SDK and the readers out of the commands that do not use them. */
const commands: BuildOptions = {
  entryPoints: ["server/cli/program.ts"],
  outdir: "dist/chunks",
  outExtension: { ".js": ".mjs" },
  splitting: true,
  format: "esm",
  external: ["better-sqlite3", "open"],
  // CommonJS libraries in an ES bundle still call require for Node's own modules.
  banner: { js: 'import{createRequire as __require_}from"node:module";const require=__require_(import.meta.url);' },
};

/** The JavaScript of better-sqlite3 is bundled, so package.json pins the version of the addon that goes with it. */
const sqliteAddon: Plugin = {
  name: "sqlite-addon",
  setup(bundle) {
    bundle.onLoad({ filter: /[/\\]bindings\.js$/ }, () => ({
      contents: 'module.exports = () => require("better-sqlite3/build/Release/better_sqlite3.node");',
    }));
  },
};

const HOOK = "dist/chunks/hook.cjs";

/** One file, since loading modules is most of what a hook would cost. What it imports late is still run late. */
const hook: BuildOptions = {
  entryPoints: ["server/agents/hook/hook.ts"],
  outfile: HOOK,
  format: "cjs",
  external: ["*.node", "chardet", "iconv-lite", "yaml"],
  plugins: [sqliteAddon],
  // Leaves only regular expressions with other characters than ASCII, and there an escape means the same.
  supported: { "template-literal": false },
  define: { ...COMMON.define, "import.meta.url": "__url" },
  banner: {
    js: '(function(module,require,__filename){"use strict";const __url=require("node:url").pathToFileURL(__filename);',
  },
  footer: { js: "})" },
};

const toBundles: Plugin = {
  name: "to-bundles",
  setup(launcher) {
    launcher.onResolve({ filter: /\/program\.ts$/ }, () => ({ path: "./chunks/program.mjs", external: true }));
    launcher.onLoad({ filter: /hook\.ts$/ }, () => ({
      resolveDir: "server/cli",
      contents: `import { loadPrecompiled } from "./precompiled.ts";
        export const { runHook } = loadPrecompiled(__dirname + "/chunks/hook.cjs", module.require.bind(module));`,
    }));
  },
};

/** CommonJS, because Node takes a third of its own start again to load its first ES module. */
const launcher: BuildOptions = {
  entryPoints: ["server/cli/main.ts"],
  outfile: "dist/waypost.js",
  format: "cjs",
  plugins: [toBundles],
  logOverride: { "commonjs-variable-in-esm": "silent" },
};

fs.rmSync("dist/chunks", { recursive: true, force: true });
await Promise.all([commands, hook, launcher].map((options) => build({ ...COMMON, ...options })));
const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
fs.writeFileSync(HOOK, fs.readFileSync(HOOK, "utf8").replace(/[\u0080-\uffff]/g, escaped));
fs.writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
fs.chmodSync("dist/waypost.js", 0o755);
await warmHook();
