// Campaigns that are killed and resumed until enough kills have landed.
import { interrupt } from "./interruption/trial.ts";
import { inSandbox } from "./measure/product.ts";
import { line } from "./measure/report.ts";
import type { Options } from "./options.ts";

const KILLS_A_CAMPAIGN = 20;
const AT_ONCE = 2;

export async function run({ small }: Options): Promise<void> {
  const wanted = small ? 20 : 500;
  const total = { campaigns: 0, kills: 0, unacknowledged: 0 };
  const play = async () => {
    while (total.kills < wanted) {
      const seed = ++total.campaigns;
      const { kills, unacknowledged } = await inSandbox((box) => interrupt(box, seed, KILLS_A_CAMPAIGN));
      total.kills += kills;
      total.unacknowledged += unacknowledged;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, play));
  line(
    `${total.kills} kills in ${total.campaigns} campaigns; ${total.unacknowledged} fell between a write and its acknowledgement`,
  );
  line(
    "Each campaign finished: no entry lost or doubled, no obligation missing from a brief, no recorded step done again",
  );
}
