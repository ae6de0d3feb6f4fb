import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const HOW_TO_INSTALL = `No working Chromium was found, and none could be installed. Do one of these:
  npx playwright install --with-deps chromium
  sudo apt-get install chromium
  set WAYPOST_CHROMIUM to the path of a Chrome or Chromium`;

/** A file may be there and still not start: a stub for a snap, or a download whose libraries are missing. */
async function firstThatStarts(files: string[]): Promise<string | undefined> {
  for (const executablePath of files.filter((file) => fs.existsSync(file))) {
    const browser = await chromium.launch({ executablePath }).catch(() => null);
    await browser?.close();
    if (browser) return executablePath;
  }
  return undefined;
}

function onPath(): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
}

function succeeds(minutes: number, command: string, ...args: string[]): boolean {
  console.log(`Getting a browser for the tests: ${command} ${args.join(" ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return (
    spawnSync(command, args, { stdio: ["ignore", "ignore", "inherit"], env, timeout: minutes * 60_000 }).status === 0
  );
}

function download(): boolean {
  const cli = createRequire(import.meta.url).resolve("@playwright/test/cli");
  return succeeds(3, process.execPath, cli, "install", "--no-shell", "chromium");
}

/** Only as root, as in a container: a test run never asks for a password. */
function installPackage(): boolean {
  if (process.getuid?.() !== 0 || !fs.existsSync("/etc/debian_version")) return false;
  succeeds(3, "apt-get", "update");
  return succeeds(10, "apt-get", "install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation");
}

/** Prefers one that is installed, and only then downloads or installs one. */
export async function findChromium(): Promise<string> {
  const found =
    process.env.WAYPOST_CHROMIUM ||
    (await firstThatStarts([...onPath(), chromium.executablePath()])) ||
    (download() && (await firstThatStarts([chromium.executablePath()]))) ||
    (installPackage() && (await firstThatStarts(onPath())));
  if (!found) throw new Error(HOW_TO_INSTALL);
  return found;
}
