import { findChromium } from "./chromium.ts";

export default async function globalSetup(): Promise<void> {
  process.env.WAYPOST_CHROMIUM = await findChromium();
}
