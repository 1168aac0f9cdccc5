/** Helpers for what is looked up once for each mention, call or import, and so must not walk a whole list. */

/** Computes each key's value once. Give a `WeakMap` where the function outlives a package. */
export function cached<Key, Value>(
  compute: (key: Key) => Value,
  values: Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown } = new Map(),
): (key: Key) => Value {
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key)!;
  };
}

/** Many references share one long list of files, which is then walked once. */
export function unionOf<Item>(lists: Iterable<readonly Item[]>): Set<Item> {
  return new Set(new Set(lists).values().flatMap((items) => items));
}

/** The index of the last item that `holds`, or -1. All that do must come before all that do not. */
export function lastIndexWhile<Item>(items: readonly Item[], holds: (item: Item) => boolean): number {
  let [low, high] = [-1, items.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (holds(items[middle]!)) low = middle;
    else high = middle;
  }
  return low;
}

/** The last of `items`, which are in the order of their lines, that stands at or above `line`. */
export function lastUpTo<Item extends { line: number }>(items: readonly Item[], line: number): Item | undefined {
  return items[lastIndexWhile(items, (item) => item.line <= line)];
}
