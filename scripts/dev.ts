// `npm run dev [-- DIR…]`: the server restarts and the page reloads as their sources change. With no DIR, on the demo.
import { spawn } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { createServer } from "vite";
import { createDemo } from "../server/demo/demo.ts";
import { freePort } from "../server/testing/free-port.ts";

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "waypost-dev-")));
const given = process.argv.slice(2).map((folder) => path.resolve(process.env.INIT_CWD ?? ".", folder));
const demo = given.length ? null : await createDemo(path.join(scratch, "demo"));
// One port across the server's restarts, so that the page's proxy finds it again.
const port = await freePort();
const target = `http://127.0.0.1:${port}`;

// Code under work gets a data folder of its own, never the user's.
const serve = ["server/cli/main.ts", "serve", ...(demo?.folders ?? given), "--no-open", "--port", String(port)];
const tsx = createRequire(import.meta.url).resolve("tsx/cli");
const server = spawn(process.execPath, [tsx, "watch", "--clear-screen=false", ...serve], {
  stdio: ["ignore", "ignore", "inherit"],
  env: { ...process.env, WAYPOST_HOME: path.join(scratch, "data") },
});
process.on("exit", () => {
  server.kill();
  demo?.stop();
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => process.exit());

const page = await createServer({
  root: "web",
  clearScreen: false,
  server: {
    host: "127.0.0.1",
    proxy: {
      "/api/": {
        target,
        changeOrigin: true,
        configure(proxy) {
          // The server takes writes only from its own origin. The page's origin stands in for it, and no other.
          proxy.on("proxyReq", (outgoing, { headers }) => {
            if (headers.origin === `http://${headers.host}`) outgoing.setHeader("origin", target);
          });
          // A restart must end the page's event stream, or the page would never reconnect.
          proxy.on("proxyRes", (answer, _, response) => answer.on("error", () => response.destroy()));
        },
      },
    },
  },
});
await page.listen();
page.printUrls();
