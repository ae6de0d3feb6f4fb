// Reading JSON of unknown shape. The hook runs on every turn of an agent, and cannot afford to load a schema library.
export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The strings among these values, and in those that are lists. */
export const strings = (...values: unknown[]): string[] =>
  values.flat().filter((value): value is string => typeof value === "string" && value !== "");

export function parsedIfPossible(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
