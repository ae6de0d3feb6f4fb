import path from "node:path";
import { docsSite } from "./campaigns/docs-site.ts";
import { fieldApp } from "./campaigns/field-app.ts";
import { ranker } from "./campaigns/ranker.ts";
import { relay } from "./campaigns/relay.ts";
import { storefront } from "./campaigns/storefront.ts";
import { startSoak } from "./soak.ts";

/** Makes the example repositories under `dir`. `stop` ends the one process that the demo starts. */
export async function createDemo(dir: string): Promise<{ folders: string[]; stop(): void }> {
  storefront(path.join(dir, "storefront"));
  fieldApp(path.join(dir, "field-app"));
  ranker(path.join(dir, "ranker"));
  docsSite(path.join(dir, "docs-site"));
  const soak = startSoak(path.join(dir, "relay", "logs", "soak.log"));
  try {
    relay(path.join(dir, "relay"), soak.anchor);
  } catch (error) {
    soak.stop();
    throw error;
  }
  return { folders: [dir], stop: soak.stop };
}
