// Smooth scrolling comes from drawing only the rows in view, so that is what these count.
import { expect } from "@playwright/test";
import { content, openRun, openTab, panel, row } from "./support/screen.ts";
import { test } from "./support/test.ts";

const MOST_DRAWN = 80;

async function scrollToEnd(page, last) {
  await expect(async () => {
    await content(page).evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
    await expect(last).toBeInViewport({ timeout: 1000 });
  }).toPass();
  expect(await content(page).locator("[data-row]").count()).toBeLessThan(MOST_DRAWN);
}

test("a run of 10,000 entries scrolls to its end, and a link finds an entry in the middle", async ({ page, box }) => {
  const start = Date.now() - 20_000 * 60_000;
  const entries = Array.from({ length: 10_000 }, (_, step) => {
    const kind = step % 5 === 0 ? "assumption" : "checkpoint";
    return `## ${new Date(start + step * 60_000).toISOString()} ${kind}: Step ${step}.\n- Id: step-${step}\n`;
  });
  const repo = box.repo().write({ "LEDGER.md": entries.join("\n") });
  await openRun(page, (await box.listen("serve", repo.dir)).url);
  await openTab(page, "Timeline");
  await expect(row(page, "Step 9999.")).toBeInViewport();
  await scrollToEnd(page, row(page, "Step 0."));

  await page.goto(`${page.url()}?entry=step-5001`);
  await page.reload();
  await expect(row(page, "Step 5001.")).toBeInViewport();
  for (let step = 5000; step > 4975; step--) {
    await page.keyboard.press("j");
    await expect(row(page, `Step ${step}.`)).toBeFocused();
  }
  await expect(panel(page)).toContainText("Step 4976.");

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Command or search" }).fill("1234");
  await page.getByRole("option", { name: "Step 1234." }).click();
  await expect(row(page, "Step 1234.")).toBeInViewport();
});

test("a list of 2,000 runs scrolls to its end, and filters", async ({ page, box }) => {
  const folder = box.folder("campaigns");
  for (let run = 1000; run < 3000; run++) {
    folder.write({ [`${run}/LEDGER.md`]: `# Campaign ${run}\n\n## ${box.tick()} goal: Reach goal ${run}\n` });
  }
  await page.goto(`${(await box.listen("serve", folder.dir)).url}/#/?sort=title`);
  await expect(row(page, "Campaign 1000")).toBeInViewport();
  await scrollToEnd(page, row(page, "Campaign 2999"));
  await page.getByLabel("Filter runs").fill("campaign 2345");
  await expect(page.locator('[data-row="run"]')).toHaveText([/Campaign 2345/]);
});
