import type { Evaluator } from "./evaluator.ts";
import { Either, mergeAll, Table, type Value } from "./values.ts";

/** A copy of a list or a structure with one field changed, in a language where values are never shared. */
export function withField(run: Evaluator, whole: Value, name: string, value: Value): Table {
  const copy = Table.of([], true);
  for (const each of whole instanceof Either ? whole.alternatives : [whole]) {
    if (!(each instanceof Table)) continue;
    run.spend(each.slots.values.size >> 2);
    for (const [key, field] of each.slots.values) {
      copy.slots.values.set(key, mergeAll([copy.slots.values.get(key), field]));
    }
  }
  copy.slots.values.set(name, value);
  copy.slots.open = !(whole instanceof Table) || whole.slots.open;
  return copy;
}
