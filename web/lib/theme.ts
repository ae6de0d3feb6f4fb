import { recall, remember } from "./storage.ts";
import { createStore } from "./store.ts";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export const theme = createStore<Theme>(THEMES.find((name) => name === recall("theme")) ?? "system");

export function chooseTheme(name: Theme): void {
  document.documentElement.dataset.theme = name;
  remember("theme", name);
  theme.set(name);
}
