// Prints figures as they come, one a line. A missed target is a result; only a failed check fails the run.
import { causeOf } from "../../server/model/errors.ts";

export type Unit = (value: number) => string;

export const whole: Unit = (value) => Math.round(value).toLocaleString("en-US");
const short: Unit = (value) => (value >= 100 ? whole(value) : value.toPrecision(3));
export const ms: Unit = (value) => (value >= 1000 ? `${short(value / 1000)} s` : `${short(value)} ms`);
export const mb: Unit = (value) => `${whole(value)} MB`;
export const percent: Unit = (value) => `${value.toFixed(2)}%`;
const ratio: Unit = (value) => (value < 0.5 ? `1/${short(1 / value)}` : `${short(value)}×`);

const WIDTHS = [48, 11, 22, 9, 16];

export function line(...cells: string[]): void {
  const padded = cells.map((cell, column) => cell.padEnd(WIDTHS[column] ?? 0));
  console.log(`  ${padded.join(" ")}`.trimEnd());
}

const outcome = (value: number, most: number) => (value <= most ? "met" : "MISSED");

export function againstLimit(name: string, unit: Unit, value: number, most: number): void {
  line(name, unit(value), "", "", `≤ ${unit(most)}`, outcome(value, most));
}

export interface Yardstick {
  name: string;
  /** Absent if it was not measured. */
  value: number | undefined;
  /** The target, as a multiple of the value. */
  most: number;
}

export function against(name: string, unit: Unit, value: number, other: Yardstick): void {
  const target = `≤ ${ratio(other.most).replace(/\.0+(?!\d)/, "")}`;
  if (other.value === undefined) line(name, unit(value), `${other.name} not measured`, "", target);
  else {
    const share = value / other.value;
    line(name, unit(value), `${other.name} ${unit(other.value)}`, ratio(share), target, outcome(share, other.most));
  }
}

/** Reports a failure and carries on, so that one fault does not cost the other figures. */
export async function attempt<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    console.log(`  ${name} FAILED: ${causeOf(error)}`);
    process.exitCode = 1;
    return undefined;
  }
}
