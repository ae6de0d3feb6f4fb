import v8 from "node:v8";
import vm from "node:vm";

/**
 * Indexing leaves a large heap behind, and V8 hands it back only under pressure that an idle process never feels.
 * This asks for the collection that it would run as a last resort, which also shrinks the heap.
 */
export function releaseMemory(): void {
  v8.setFlagsFromString("--expose-gc");
  v8.setFlagsFromString("--compact-on-every-full-gc");
  vm.runInNewContext("gc")();
  v8.setFlagsFromString("--no-compact-on-every-full-gc");
}
