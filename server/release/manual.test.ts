// The manual lacks nothing that has a name, and leads nowhere that does not exist.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Entry } from "../../shared/entry.ts";
import { ANCHOR_TYPES, COMMON_FIELDS, FIELDS, fieldLabel, KINDS } from "../../shared/kinds.ts";
import { Run } from "../../shared/run.ts";
import { LINT_RULES, REASON_CODES, STATUSES } from "../../shared/statuses.ts";
import { connectMcp } from "../testing/mcp.ts";
import { sandbox } from "../testing/per-test.ts";
import { commandsOf } from "./surface.ts";

const ROOT = path.join(import.meta.dirname, "../..");
const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");
const rowOf = (page, name) =>
  read(`docs/${page}.md`)
    .split("\n")
    .find((line) => line.startsWith(`| \`${name}`) && /[ `]/.test(line[name.length + 3])) ?? "";
const lacking = (text, names) => names.filter((name) => !text.includes(`\`${name}\``));

test.each(commandsOf())("the reference has %s with its flags", (name, { options }) => {
  const row = rowOf("reference", name);
  const flags = options.filter(({ helpGroupHeading }) => helpGroupHeading !== "Fields:").map(({ long }) => long);
  expect([row !== "", lacking(row, flags)]).toEqual([true, []]);
});

test("the manual has every route and MCP tool", async () => {
  const repo = sandbox().repo();
  const { paths } = await (await fetch(`${(await repo.box.listen("serve", repo.dir)).url}/api/openapi.json`)).json();
  const routes = Object.entries(paths).flatMap(([route, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${route.replace(/\{(\w+)\}/g, ":$1")}`),
  );
  expect(routes.length).toBeGreaterThan(7);
  expect(lacking(read("docs/reference.md"), routes)).toEqual([]);
  for (const { name, inputSchema } of (await (await connectMcp(repo)).client.listTools()).tools)
    expect(lacking(rowOf("agents", name), [name, ...Object.keys(inputSchema.properties ?? {})])).toEqual([]);
});

test("the manual has every kind, field, anchor, status, reason and lint rule", () => {
  const ledger = read("docs/ledger.md");
  for (const kind of KINDS)
    for (const field of [kind, ...[...FIELDS[kind].needed, ...FIELDS[kind].optional].map(fieldLabel)])
      expect(rowOf("ledger", kind)).toContain(field);
  for (const field of COMMON_FIELDS) expect(ledger).toContain(fieldLabel(field));
  for (const type of ANCHOR_TYPES) expect(ledger).toMatch(new RegExp(`\` ?${type} `));
  expect(lacking(ledger, LINT_RULES)).toEqual([]);
  expect(lacking(read("docs/freshness.md"), [...STATUSES, ...REASON_CODES])).toEqual([]);
  expect(lacking(read("docs/reference.md"), [...Object.keys(Run.shape), ...Object.keys(Entry.shape)])).toEqual([]);
});

test("every link in the manual leads to a file and a heading", () => {
  const pages = fs.readdirSync(path.join(ROOT, "docs")).filter((file) => file.endsWith(".md"));
  const slugsOf = (file) =>
    (read(file).match(/(?<=^#+ ).*/gm) ?? []).map((title) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const dead = ["README.md", ...pages.map((page) => `docs/${page}`)].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, target, slug]) => {
      const file = target ? path.join(path.dirname(page), target) : page;
      return fs.existsSync(path.join(ROOT, file)) && (!slug || slugsOf(file).includes(slug)) ? [] : [`${page} ${link}`];
    }),
  );
  expect(dead).toEqual([]);
});
