import path from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { createDemo } from "../../server/demo/demo.ts";
import { Sandbox } from "../../server/testing/sandbox.ts";

/** The two forms of the page: from a server, and from the file that `waypost export` writes. */
export const FORMS = ["live", "export"] as const;

/** Writes an export of the folders and returns its address. */
export async function exportOf(box: Sandbox, ...folders: string[]): Promise<string> {
  const file = path.join(box.dir, "export.html");
  const { code, stderr } = await box.waypost(["export", ...folders, "--out", file]);
  expect(code, stderr).toBe(0);
  return pathToFileURL(file).href;
}

interface PerTest {
  box: Sandbox;
  /** Console errors that the test brings about on purpose, such as a refused request. */
  expectedErrors: RegExp[];
}

interface PerWorker {
  /** The demo's address in each form. Tests only read it. */
  demo: Record<(typeof FORMS)[number], string>;
}

export const test = base.extend<PerTest, PerWorker>({
  // It depends on the browser only because a fixture must name something.
  box: async ({ browserName: _ }, use) => {
    const box = new Sandbox();
    await use(box);
    await box.dispose();
  },

  expectedErrors: async ({ browserName: _ }, use) => use([]),

  // Every test fails on a console error, a pop-up, or a request to anywhere but the page's own server.
  // It names the sandbox so that the page is closed before the server ends.
  page: async ({ page, expectedErrors, box: _ }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => faults.push(`A script opened a dialog: ${dialog.message()}`));
    page.on("request", (request) => {
      const own = page.url().startsWith("http") && request.url().startsWith(new URL(page.url()).origin);
      if (!own && !request.isNavigationRequest()) faults.push(`Requested ${request.url()}`);
    });
    await use(page);
    const unexpected = faults.filter((fault) => !expectedErrors.some((pattern) => pattern.test(fault)));
    await page.close();
    expect(unexpected).toEqual([]);
  },

  demo: [
    async ({ browserName: _ }, use) => {
      const box = new Sandbox();
      const { folders, stop } = await createDemo(box.folder("demo").dir);
      try {
        await use({ live: (await box.listen("serve", ...folders)).url, export: await exportOf(box, ...folders) });
      } finally {
        stop();
        await box.dispose();
      }
    },
    { scope: "worker", timeout: 180_000 },
  ],
});
