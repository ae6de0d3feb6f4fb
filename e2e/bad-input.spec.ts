import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import {
  content,
  loaded,
  openPlace,
  openRun,
  openTab,
  overflowing,
  panel,
  RUN_TABS,
  row,
  section,
} from "./support/screen.ts";
import { exportOf, FORMS, test } from "./support/test.ts";

const LONG_RULE = `Never ${"touch the very old billing tables and ".repeat(132)}their last index`;
const UNBROKEN = `src/${"x".repeat(200)}.ts`;
const HTML = "</script><!--<script>alert(1)</script><img src=x onerror=alert(2)> $& $'";
const MIXED = "لا تحذف السجلات 不要删除日志 ログを消さない";
const SECRET = ["ghp", "aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5"].join("_");

function awkwardRepository(box) {
  const repo = box.repo();
  repo.commit({ [UNBROKEN]: "export const a = 1;\n", "LEDGER.md": `# ${"W".repeat(5000)}\n\n` });
  repo.log("goal", `${MIXED} ${HTML}`).log("constraint", LONG_RULE).log("next", "N".repeat(5000));
  repo.log("dead-end", "D".repeat(5000), `Tried: ${HTML}`, `Ruled out: ${UNBROKEN}`, `Still open: ${MIXED}`);
  repo.log("verdict", `Checked ${UNBROKEN}`, `Anchor: commit ${repo.head()}`, `Anchor: path ${UNBROKEN}`);
  repo.log("note", "Links");
  const prose = `[run me](javascript:alert(3)) ![pixel](https://example.invalid/p.png)\n\n${HTML}\n\ntoken ${SECRET}\n`;
  repo.commit({ "LEDGER.md": repo.read("LEDGER.md") + prose });
  repo.commit({ [UNBROKEN]: `export const token = "${SECRET}"; // ${HTML}\n` }, `${HTML} ${MIXED}`);
  return repo;
}

for (const form of FORMS) {
  test(`awkward text stays text, and the layout holds (${form})`, async ({ page, box }) => {
    const repo = awkwardRepository(box);
    const url = form === "live" ? (await box.listen("serve", repo.dir)).url : await exportOf(box, repo.dir);
    const holds = async (where) => {
      await loaded(page);
      expect.soft(await overflowing(page), where).toEqual([]);
      await expect(page.locator('#root :is(img, script, [href^="javascript:" i])')).toHaveCount(0);
      await expect(page.locator("#root")).not.toContainText(SECRET);
    };

    for (const width of [1280, 390]) {
      await page.setViewportSize({ width, height: 800 });
      await openRun(page, url);
      await expect(section(page, "Goal")).toContainText(`${MIXED} ${HTML}`);
      await expect(section(page, "Next action")).toBeInViewport();
      const rule = section(page, "Obligations").getByText(LONG_RULE).locator("..");
      expect(
        await rule.evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]),
      ).toEqual([0, 0]);

      for (const tab of RUN_TABS) {
        await openTab(page, tab);
        await holds(`${tab} at ${width}`);
      }
      for (const title of ["DDDD", "Checked src", "Links"]) {
        await openTab(page, "Timeline");
        await row(page, title).last().click();
        await holds(`${title} at ${width}`);
      }
      await expect(panel(page).locator(".prose")).toContainText(HTML);
      await expect(panel(page).locator(".prose").getByRole("link")).toHaveText(["pixel"]);
      for (const place of ["All dead ends", "Runs"] as const) {
        await openPlace(page, place);
        await holds(`${place} at ${width}`);
      }
    }
  });
}

test("an export is stamped, offers no writing, and holds no secret", async ({ page, box }) => {
  const url = await exportOf(box, awkwardRepository(box).dir);
  expect(fs.readFileSync(fileURLToPath(url), "utf8")).not.toContain(SECRET);
  await openRun(page, url);
  await expect(page.getByText(/Read-only export, judged .*\d{4}/)).toBeVisible();
  await row(page, "Never touch").click();
  await expect(panel(page)).toContainText("LEDGER.md");
  await expect(page.getByRole("button", { name: /Add entry|Close run|Lift/ })).toHaveCount(0);
});

test("a record that cannot be read is named, and hides no other", async ({ page, box }) => {
  const repo = box.repo().log("goal", "Make sync reliable");
  repo.write({ "big/HANDOFF.md": "" });
  fs.truncateSync(repo.path("big/HANDOFF.md"), 40_000_000);
  await page.goto((await box.listen("serve", repo.dir)).url);
  await expect(page.locator('[data-row="run"]')).toHaveCount(1);
  await page.getByText("1 problem while reading").click();
  await expect(content(page).getByRole("listitem")).toContainText(/big\/HANDOFF\.md.*32 MB/);
});
