import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: ".",
  outputDir: "../test-results",
  globalSetup: "./support/global-setup.ts",
  // Each test starts git, a server and a browser, so a busy machine needs patience more than workers.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    // Set by the global setup, which runs before the workers read this file.
    launchOptions: { executablePath: process.env.WAYPOST_CHROMIUM },
  },
});
