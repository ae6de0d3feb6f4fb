import { expect } from "@playwright/test";
import { content, openRun, openTab, panel, row, section } from "./support/screen.ts";
import { test } from "./support/test.ts";

test("an entry appears, a commit makes it stale, and the brief says so, with no reload", async ({ page, box }) => {
  const repo = box.repo().log("goal", "Make sync reliable");
  await openRun(page, (await box.listen("serve", repo.dir)).url);
  let loads = 0;
  page.on("load", () => loads++);

  await openTab(page, "Timeline");
  repo.log("verdict", "Sync tests pass", `Anchor: commit ${repo.head()}`, "Anchor: path src/sync", "Tier: verified");
  await expect(row(page, "Sync tests pass")).toContainText("fresh");

  await openTab(page, "Stale");
  await expect(content(page)).toContainText("Nothing is stale");
  repo.commit({ "src/sync/push.ts": "export const retries = 3;\n" }, "Retry a failed push");
  await expect(row(page, "Sync tests pass")).toContainText("stale");
  await expect(content(page).getByRole("button", { name: "src/sync/push.ts" })).toBeVisible();
  await expect(content(page)).toContainText("Retry a failed push");

  await openTab(page, "Brief");
  await expect(page.getByRole("article")).toContainText(/Re-check first.*Sync tests pass.*Next action/s);
  expect(loads).toBe(0);
});

test("new rows wait while someone reads, and nothing moves", async ({ page, box }) => {
  const repo = box.repo().log("goal", "Make sync reliable");
  for (let step = 1; step <= 40; step++) repo.log("assumption", `Guess number ${step}.`);
  await openRun(page, (await box.listen("serve", repo.dir)).url);
  await openTab(page, "Timeline");
  const read = row(page, "Guess number 5.");
  await read.click();
  await expect(panel(page)).toContainText("Guess number 5.");
  const place = await read.boundingBox();

  repo.log("note", "First arrival").log("note", "Second arrival");
  const waiting = page.getByRole("button", { name: "2 new" });
  await expect(waiting).toBeVisible();
  expect(await read.boundingBox()).toEqual(place);
  await expect(read).toBeFocused();
  await expect(row(page, "arrival")).toHaveCount(0);

  await waiting.click();
  await expect(row(page, "Second arrival")).toBeInViewport();
  await expect(panel(page)).toContainText("Guess number 5.");
});

test("what came since the last look is listed until it is marked as seen", async ({ page, box }) => {
  const repo = box.repo().log("goal", "Make sync reliable");
  const { url } = await box.listen("serve", repo.dir);
  await openRun(page, url);
  await page.goto("about:blank");

  repo.log("ruling", "Retry three times", "Over: giving up", "Why: the link is flaky");
  await openRun(page, url);
  const news = section(page, "New since you last looked");
  await expect(news.getByRole("link")).toHaveText([/Retry three times/]);
  await news.getByRole("button", { name: "Mark as seen" }).click();
  await expect(news).toBeHidden();
});

test("an empty folder says where Waypost looked, and a first record appears", async ({ page, box, expectedErrors }) => {
  const repo = box.repo();
  const { url } = await box.listen("serve", repo.dir);
  expectedErrors.push(/404/);
  await page.goto(`${url}/#/runs/unknown/where`);
  await expect(content(page)).toContainText("There is no such run");
  await page.getByRole("link", { name: "See all runs" }).click();
  await expect(content(page)).toContainText("No records found");
  await expect(content(page).getByRole("button", { name: repo.dir })).toBeVisible();

  repo.log("goal", "Make sync reliable");
  await expect(page.locator('[data-row="run"]')).toHaveCount(1);
});

test("a lost connection is told, and the page catches up when it returns", async ({ page, box, expectedErrors }) => {
  const repo = box.repo().log("next", "Write the first test");
  const server = await box.listen("serve", repo.dir);
  await openRun(page, server.url);
  expectedErrors.push(/net::ERR_/);
  server.child.kill();
  await server.ended;
  await expect(page.getByRole("alert")).toContainText(/Disconnected.*current just now/);
  await expect(section(page, "Next action")).toContainText("Write the first test");

  repo.log("next", "Write the second test");
  await box.listen("serve", repo.dir, "--port", new URL(server.url).port);
  await expect(section(page, "Next action")).toContainText("Write the second test");
  await expect(page.getByRole("alert")).toBeHidden();
});
