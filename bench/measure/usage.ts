// What a running process uses, from Linux's /proc.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../server/testing/until.ts";

const MS_PER_TICK = 10;

function procPath(pid: number | undefined, name: string): string {
  if (process.platform !== "linux") throw new Error("Memory and processor time are measured on Linux only");
  return `/proc/${pid}/${name}`;
}

/** Resident memory: now, or the most that it has been. */
export function megabytes(pid: number | undefined, field: "VmRSS" | "VmHWM" = "VmRSS"): number {
  const status = fs.readFileSync(procPath(pid, "status"), "utf8");
  return Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(status)?.[1]) / 1024;
}

export const openFiles = (pid: number | undefined): number => fs.readdirSync(procPath(pid, "fd")).length;

/** Processor time of the process and of its children that have ended. */
export function processorMs(pid: number | undefined): number {
  const stat = fs.readFileSync(procPath(pid, "stat"), "utf8");
  const ticks = stat
    .slice(stat.lastIndexOf(") ") + 2)
    .split(" ")
    .slice(11, 15);
  return ticks.reduce((sum, count) => sum + Number(count), 0) * MS_PER_TICK;
}

/** Waits out the work that follows a start or a change. */
export async function atRest(pid: number | undefined): Promise<void> {
  await until("the server to rest", async () => {
    const before = processorMs(pid);
    await sleep(500);
    return processorMs(pid) - before <= MS_PER_TICK;
  });
}
