import { chardet, iconv } from "../libraries.cjs";

interface Text {
  text: string;
  encoding: string;
  bom: boolean;
}

function utf16Order(bytes: Uint8Array): "utf16le" | "utf16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf16be";
  const pairs = Math.min(bytes.length, 4096) >> 1;
  let [little, big] = [0, 0];
  for (let i = 0; i < pairs * 2; i += 2) {
    if (bytes[i] !== 0 && bytes[i + 1] === 0) little++;
    if (bytes[i] === 0 && bytes[i + 1] !== 0) big++;
  }
  if (little > pairs / 8 + 1 && big < little / 8) return "utf16le";
  return big > pairs / 8 + 1 && little < big / 8 ? "utf16be" : null;
}

/** Text with a few damaged characters, or cut inside one, still has more whole sequences than broken ones. */
function isUtf8(text: string): boolean {
  const first = text.indexOf("\uFFFD");
  if (first === -1 || (first >= text.length - 1 && first > 0)) return true;
  let balance = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === 0xfffd) balance -= text[i + 1] === "\n" && text.startsWith("\n## ", i + 2) ? 0 : 1;
    else if (code > 127) balance++;
  }
  return balance >= 0;
}

const CODE_PAGES = ["windows-1251", "koi8-r", "shift_jis", "euc-jp", "gb18030", "euc-kr", "big5"];
const COMMON_LETTERS: [RegExp, RegExp][] = [
  [/^(?:windows-1251|koi8-r)$/, /[оеаинтсрвл]/g],
  [/^(?:shift_jis|euc-jp)$/, /[ぁ-んァ-ヶ]/g],
  [/^(?:gb18030|big5)$/, /[的一是不了在有已完成下步目标標中用加试試件，。：]/g],
  [/^euc-kr$/, /[이다는의에을를하고가지기로한음할목표완료사정]/g],
];

/** Detectors need more text than a short record has, so common letters are asked first. */
function codePage(bytes: Uint8Array): string {
  const start = Math.max(
    0,
    bytes.findIndex((byte) => byte > 127),
  );
  const sample = bytes.subarray(start, start + 16_384);
  let [high, paired] = [0, 0];
  for (let i = 0; i < sample.length; i++) {
    if ((sample[i] ?? 0) > 127) high++;
    if ((sample[i] ?? 0) > 127 && (sample[i + 1] ?? 0) > 127) paired++;
  }
  if (paired < high / 4 || high < 6) return "windows-1252";
  const [best] = CODE_PAGES.map((name) => {
    const text = iconv().decode(sample, name);
    const common = COMMON_LETTERS.find(([names]) => names.test(name))?.[1] ?? /$^/g;
    const width = /1251|koi8/.test(name) ? 0.7 : 3;
    return {
      name,
      score: (text.match(common)?.length ?? 0) * width - (text.match(/\uFFFD|[а-я][А-Я]|[─-╬]/g)?.length ?? 0) * 3,
    };
  }).sort((a, b) => b.score - a.score);
  if (best && best.score > high / 8) return best.name;
  const detected = chardet().detect(sample)?.toLowerCase() ?? "";
  return CODE_PAGES.includes(detected) ? detected : "windows-1252";
}

export function toText(bytes: Uint8Array): Text {
  const order = utf16Order(bytes);
  if (order) {
    const text = new TextDecoder(order === "utf16le" ? "utf-16le" : "utf-16be").decode(bytes);
    return { text, encoding: order, bom: (bytes[0] ?? 0) + (bytes[1] ?? 0) === 0xff + 0xfe };
  }
  const bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const text = new TextDecoder().decode(bytes);
  if (bom || isUtf8(text)) return { text, encoding: "utf8", bom };
  const encoding = codePage(bytes);
  return { text: iconv().decode(bytes, encoding), encoding, bom: false };
}
