/** Splits a "Still open" field into its items: at semicolons outside code, and at the lines of a list. */
export function openQuestions(stillOpen: string): string[] {
  const items = stillOpen.replace(/\n(?!\s*[-*+] )/g, " ").match(/(?:`[^`\n]*`|[^;；\n])+/g) ?? [];
  return items
    .map((item) => item.trim().replace(/^[-*+] /, ""))
    .filter((item) => !/^(none|nothing|n\/a|-)?\.?$/i.test(item));
}
