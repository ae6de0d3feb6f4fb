// Loads a CommonJS bundle with the bytecode that the build made of it, which saves parsing and compiling it anew.
import fs from "node:fs";
import vm from "node:vm";

/** The bundle is one function expression, in ASCII. Any other Node than the one that built it does without bytecode. */
export function loadPrecompiled(bundle: string, require: NodeJS.Require): unknown {
  const bytecode = `${bundle}.${process.version}-${process.platform}-${process.arch}.bytecode`;
  const cachedData = fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined;
  const script = new vm.Script(fs.readFileSync(bundle, "latin1"), { filename: bundle, cachedData });
  // Set by the build. At the end of a run the script holds just the functions that such a run calls.
  if (process.env.WAYPOST_SAVE_BYTECODE)
    process.on("exit", () => fs.writeFileSync(bytecode, script.createCachedData()));
  const module = { exports: {} };
  script.runInThisContext()(module, require, bundle);
  return module.exports;
}
