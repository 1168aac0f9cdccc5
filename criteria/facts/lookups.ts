/** Helpers for what is looked up once for each mention, call or import, and so must not walk a whole list. */

import { lastIndexWhile } from "../../core/system/sorted.ts";

/** Computes each key's value once. Give a `WeakMap` where the function outlives a package. */
export function cached<Key, Value>(
  compute: (key: Key) => Value,
  values: { getOrInsertComputed(key: Key, compute: (key: Key) => Value): Value } = new Map(),
): (key: Key) => Value {
  return (key) => values.getOrInsertComputed(key, compute);
}

/** Many references share one long list of files, which is then walked once. */
export function unionOf<Item>(lists: Iterable<readonly Item[]>): Set<Item> {
  return new Set(new Set(lists).values().flatMap((items) => items));
}

/** The last of `items`, which are in the order of their lines, that stands at or above `line`. */
export function lastUpTo<Item extends { line: number }>(items: readonly Item[], line: number): Item | undefined {
  return items[lastIndexWhile(items, (item) => item.line <= line)];
}
