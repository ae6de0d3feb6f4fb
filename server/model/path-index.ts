import { byText, groupBy, remember } from "../../shared/collections.ts";

/** Look-ups by folder and by file name, so that a path in prose does not cost a pass over the whole tree. */
class PathIndex {
  readonly #sorted: string[];
  #byName: Map<string, string[]> | undefined;

  constructor(paths: Iterable<string>) {
    this.#sorted = [...paths].sort(byText);
  }

  startingWith(prefix: string): string[] {
    return this.#sorted.slice(this.#firstFrom(prefix), this.#firstFrom(`${prefix}\uffff`));
  }

  named(name: string): string[] {
    this.#byName ??= groupBy(this.#sorted, (path) => path.slice(path.lastIndexOf("/") + 1));
    return this.#byName.get(name) ?? [];
  }

  #firstFrom(text: string): number {
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#sorted[middle] ?? "") < text) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

const indexes = new WeakMap<object, PathIndex>();

export function indexOf(tree: ReadonlyMap<string, unknown>): PathIndex {
  return remember(indexes, tree, () => new PathIndex(tree.keys()));
}
