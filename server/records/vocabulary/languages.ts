import { de } from "./de.ts";
import { en } from "./en.ts";
import { es } from "./es.ts";
import { fr } from "./fr.ts";
import { ja } from "./ja.ts";
import { ko } from "./ko.ts";
import type { Language } from "./language.ts";
import { pt } from "./pt.ts";
import { ru } from "./ru.ts";
import { zh } from "./zh.ts";

/** Where two languages share a phrase, the earlier gives its meaning. */
export const LANGUAGES: readonly Language[] = [en, zh, ja, ko, ru, de, fr, es, pt];
