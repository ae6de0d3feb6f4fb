// Sentences like those of an agent's notes, with a few common words and a long tail of rare ones.
import { type Random, times } from "./random.ts";

const list = (words: string) => words.split(/,\s+/);

export const MODULES = list(`queue, billing, search, auth, export, sync, report, upload, mailer, payouts, tiles, audit,
  webhooks, catalog, pricing, accounts, importer, metrics, routing, storage`).map((name) => `${name}-service`);

const THINGS = list(`cache, request, worker, schema, index, timeout, batch, cursor, token, socket, payload, migration,
  parser, scheduler, replica, checksum, template, manifest, throttle, snapshot, listener, encoder, partition, lease,
  certificate, backlog, fixture, thumbnail, invoice, locale, watermark, quota, redirect, digest, tombstone, heartbeat`);
const QUALITIES = list(`shared, nightly, cold, oversized, signed, nested, regional, legacy, buffered, partial, idle,
  outgoing, duplicate, compressed, optional, sorted, anonymous, streaming`);
const ACTS =
  list(`split, cap, reorder, wrap, inline, validate, memoize, shard, debounce, trim, index, isolate, paginate,
  normalize, serialize, prefetch`);
const FAULTS = list(`stalls, leaks memory, times out, loses its order, doubles a write, reads an old value, overflows,
  holds the lock too long, returns nothing, skips a page`);
const OCCASIONS =
  list(`under load, after a restart, on the first call, when two clients race, at midnight, behind the proxy,
  with an empty body, during a deploy, on a slow disk, in the staging cluster`);
const SYLLABLES = list("ka, lo, mir, ten, vos, pra, dun, zel, bri, hal, nok, sua, fen, gor, wil, tas");

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export class Prose {
  constructor(readonly random: Random) {}

  /** One of 4,096 made-up names, which stand for the identifiers and tenants of a real project. */
  name(): string {
    return times(3, () => this.random.pick(SYLLABLES)).join("");
  }

  thing(): string {
    return `the ${this.random.favour(QUALITIES)} ${this.random.favour(THINGS)}`;
  }

  task(): string {
    return `${this.random.favour(ACTS)} ${this.thing()} for ${this.name()}`;
  }

  fault(): string {
    return `${this.thing()} ${this.random.favour(FAULTS)} ${this.random.pick(OCCASIONS)}`;
  }

  sentence(): string {
    const { random } = this;
    const forms = [
      () => `${capital(this.fault())}, about ${random.between(2, 40)} times a day.`,
      () => `The trace from ${this.name()} puts ${random.between(5, 900)} ms in ${this.thing()}.`,
      () => `It is cheaper to ${this.task()} than to touch ${this.thing()}.`,
      () => `${capital(this.thing())} and ${this.thing()} share a pool of ${random.between(2, 64)}.`,
      () => `Callers reach ${this.thing()} through ${this.name()}, mostly ${random.pick(OCCASIONS)}.`,
    ];
    return random.pick(forms)();
  }

  paragraph(): string {
    return times(this.random.between(1, 3), () => this.sentence()).join(" ");
  }
}

/** Common words, middling ones, pairs, and rare names that the text is known to hold. */
export function searchQueries(texts: readonly { title: string }[]): string[] {
  const names = texts.flatMap(({ title }) => / for (\w+)$/.exec(title)?.[1] ?? []);
  const rare = [0.2, 0.5, 0.8].flatMap((place) => names[Math.floor(names.length * place)] ?? []);
  return ["cache", "request", "checksum", "tombstone", "nightly worker", "signed payload", ...rare];
}
