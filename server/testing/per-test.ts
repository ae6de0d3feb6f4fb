import { onTestFinished } from "vitest";
import { Sandbox } from "./sandbox.ts";

/** A sandbox that is removed when the running test ends. */
export function sandbox(): Sandbox {
  const box = new Sandbox();
  onTestFinished(() => box.dispose());
  return box;
}
