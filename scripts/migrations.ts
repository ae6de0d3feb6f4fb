// Writes a migration for each database whose schema has changed: npm run migrations -- NAME
import { execFileSync } from "node:child_process";

for (const database of ["index", "history"]) {
  const places = ["--schema", `server/store/${database}-schema.ts`, "--out", `drizzle/${database}`];
  const name = ["--name", process.argv[2] ?? "change"];
  execFileSync("npx", ["drizzle-kit", "generate", "--dialect", "sqlite", ...places, ...name], { stdio: "inherit" });
}
