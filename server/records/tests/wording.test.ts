import { describe, expect, it } from "vitest";
import { readRecord } from "../read.ts";
import { read, summary } from "./samples.ts";

const under = (heading: string, item: string) => read(`# Handoff\n\n## ${heading}\n- ${item}\n`).entries[0];

describe("free-form wording", () => {
  it.each([
    ["Tile tests pass, 12/12", "pass"],
    ["`npm run build` succeeds", "pass"],
    ["Lint: clean", "pass"],
    ["Tests: ✅", "pass"],
    ["Test suite: 40 passed, 0 failed", "pass"],
    ["Ran the tile tests: 2 failed", "fail"],
    ["45/200 tests passing", undefined],
    ["单元测试全部通过", "pass"],
  ])("%s is a verdict", (item, result) => {
    expect([under("Done", item)?.kind, under("Done", item)?.fields.result]).toEqual(["verdict", result]);
  });

  it.each([
    "Fixed the failing tile test",
    "Added 12 tests, all passing",
    "The tests should pass once the cache is warm",
    "Run the tests until they pass",
    "The build script passes the zoom level to the decoder",
    "✅ Integration tests for the decoder",
  ])("%s is no verdict", (item) => {
    expect(under("Done", item)?.kind).toBe("checkpoint");
  });

  it.each([
    ["Do not flush the cache", "constraint"],
    ["Always restart the tracer first", "constraint"],
    ["Don't forget the tracer", "note"],
    ["The tracer never logs tile contents", "note"],
    ["Pinning the decoder didn't help", "dead-end"],
    ["不要直接修改缓存", "constraint"],
    ["キャッシュを消してはいけない", "constraint"],
    ["Никогда не очищать кэш", "constraint"],
    ["Ne jamais vider le cache", "constraint"],
  ])("%s under Gotchas is a %s", (item, kind) => {
    expect(under("Gotchas", item)?.kind).toBe(kind);
  });

  it.each(["none", "N/A", "None yet.", "None — only design is left", "No known blockers", "无", "なし", "Нет."])(
    "%s is no entry",
    (item) => {
      expect(under("Blockers", item)).toBeUndefined();
    },
  );

  it.each([
    ["目标", "已完成", "失败的尝试", "下一步"],
    ["ゴール", "完了したこと", "うまくいかなかったこと", "次のステップ"],
    ["목표", "완료한 작업", "실패한 시도", "다음 단계"],
    ["Цели", "Что сделано", "Что не сработало", "Следующие шаги"],
    ["Ziel", "Erledigt", "Was nicht funktioniert hat", "Nächste Schritte"],
    ["Objectifs", "Travail réalisé", "Ce qui n'a pas marché", "Prochaines étapes"],
    ["Objetivo", "Trabajo completado", "Intentos fallidos", "Próximos pasos"],
    ["Objetivo", "O que foi feito", "O que não funcionou", "Próximos passos"],
  ])("reads the headings %s, %s, %s and %s", (...headings) => {
    const { entries } = read(headings.map((heading) => `## ${heading}\n- Tiles\n`).join("\n"));
    expect(entries.map((entry) => entry.kind)).toEqual(["goal", "checkpoint", "dead-end", "next"]);
  });

  it("tells bare lines apart", () => {
    const { entries } = read("<h1>Handoff</h1>\nNext: profile it\nBlocked on: a larger disk\nNever flush the cache.\n");
    expect(summary(entries)).toEqual([
      "next: profile it",
      "blocker: a larger disk",
      "constraint: Never flush the cache.",
    ]);
  });

  it("takes no heading from a fence or a comment", () => {
    const { entries } = read(
      "## Done\n- Drew a tile\n\n## Commands\n```sh\n# Blocked\n- ls\n```\n<!--\n## Blocked\n- a sample\n-->\n",
    );
    expect(summary(entries)).toEqual(["checkpoint: Drew a tile"]);
  });

  it("follows the user's own headings", () => {
    const { entries } = readRecord("HANDOFF.md", "## 🪦 Graveyard\n- A larger cache\n", {
      headings: { graveyard: "dead-end" },
    });
    expect(entries).toMatchObject([{ kind: "dead-end", rule: expect.stringContaining("settings") }]);
  });
});
