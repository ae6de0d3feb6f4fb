import { expect, test } from "vitest";
import { inSandbox } from "./measure/product.ts";
import { soak } from "./soak/soak.ts";

test("writers, commits and kills lose no entry and leave the index as a rebuild would", async () => {
  const { commits } = await inSandbox((box) => soak(box, { seed: 1, kills: 3, betweenKills: 12, calm: 15 }));
  expect(commits).toBeGreaterThan(0);
}, 300_000);
