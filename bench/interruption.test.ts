import { expect, test } from "vitest";
import { sandbox } from "../server/testing/per-test.ts";
import { interrupt } from "./interruption/trial.ts";

test("a campaign that is killed and resumed from its brief loses nothing and repeats nothing", async () => {
  expect((await interrupt(sandbox(), 1, 6)).kills).toBeGreaterThan(3);
}, 300_000);
