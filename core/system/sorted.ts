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
