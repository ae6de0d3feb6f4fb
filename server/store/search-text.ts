// Text as the full-text table needs it. Its tokenizer sees a Chinese or Japanese sentence as one word, so such text
// is stored a character at a time and searched as a phrase.
import { fewMarks, UNSPACED, wordsOf } from "../model/terms.ts";

const MOST_WORDS = 32;

export function searchable(text: string): string {
  if (!/\P{ASCII}/u.test(text)) return text;
  const plain = fewMarks(text).normalize("NFKC").replace(/ё/gi, "е").replaceAll("ß", "ss");
  return plain.replace(UNSPACED, (run) => ` ${[...run].join(" ")} `);
}

/** Russian endings vary, and the table stems English only. */
const withoutEnding = (word: string) => (/^[а-я]{5,}$/.test(word) ? word.replace(/[аеиоуыэюяйь]{1,2}$/, "") : word);

/** Every word must be there, perhaps as the start of a longer one. Each is quoted, so none is ever an operator. */
export function matchExpression(query: string): string | null {
  const phrases = query
    .split(/\s+/)
    .map((word) => wordsOf(searchable(word)).map(withoutEnding).join(" "))
    .filter(Boolean);
  return phrases.length
    ? phrases
        .slice(0, MOST_WORDS)
        .map((phrase) => `"${phrase}"*`)
        .join(" ")
    : null;
}
