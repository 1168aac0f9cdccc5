import { fitsPattern } from "../paths.ts";
import type { Constant } from "./form.ts";
import { List, merge, mergeAll, Slots, Table, Thing, UNKNOWN, type Value } from "./values.ts";

/** A moment to come back to. What is made after it is new to a branch, and is never undone. */
export interface Mark {
  readonly length: number;
  readonly age: number;
}

export type Changes = Map<Slots, Map<Constant, Value | undefined>>;

/** Every write of a run, in order, so that both sides of a branch can start from the same values. */
export class State {
  #log: { slots: Slots; key: Constant; before: Value | undefined }[] = [];

  constructor(private readonly spend: (steps: number) => void) {}

  write(slots: Slots, key: Constant, value: Value): void {
    this.#log.push({ slots, key, before: slots.values.get(key) });
    slots.values.set(key, value);
  }

  /** Any key that fits the pattern may have been given any value. */
  forget(slots: Slots, pattern = "*"): void {
    slots.open = true;
    this.spend(slots.values.size >> 2);
    for (const [key, value] of slots.values) {
      // Settings that are not known replace data, and not modules or functions.
      const isData = value instanceof List || value instanceof Table || !(value instanceof Thing) ||
        value.text() !== "*";
      if (isData && key !== "__name__" && key !== "__file__" && fitsPattern(String(key), pattern)) {
        this.write(slots, key, UNKNOWN);
      }
    }
  }

  mark(): Mark {
    return { length: this.#log.length, age: Slots.made };
  }

  /** Undoes the writes since the mark, and gives their last values. */
  undo(mark: Mark): Changes {
    const changes: Changes = new Map();
    this.spend(Math.max(0, this.#log.length - mark.length) >> 2);
    while (this.#log.length > mark.length) {
      const { slots, key, before } = this.#log.pop()!;
      if (slots.age >= mark.age) continue;
      changes.getOrInsertComputed(slots, () => new Map()).getOrInsert(key, slots.values.get(key));
      if (before === undefined) slots.values.delete(key);
      else slots.values.set(key, before);
    }
    return changes;
  }

  /** Makes each cell stand for what any of the branches left in it. Says whether a known value was lost. */
  join(branches: readonly Changes[]): boolean {
    let isWider = false;
    for (const slots of new Set(branches.flatMap((changes) => [...changes.keys()]))) {
      const written = branches.map((changes) => changes.get(slots));
      // The log was read backwards, and a table keeps the order of its keys.
      for (const key of new Set(written.flatMap((cells) => [...cells?.keys() ?? []].reverse()))) {
        const before = slots.values.get(key);
        const values = written.map((cells) => cells?.has(key) ? cells.get(key) : before);
        if (values.includes(undefined)) (slots.unsure ??= new Set()).add(key);
        const after = mergeAll(values);
        if (after !== before) this.write(slots, key, after);
        isWider ||= before === undefined ? slots.wasAsked : merge(before, after) !== before;
      }
    }
    return isWider;
  }

  /** The writes since the mark may not have happened. */
  weaken(mark: Mark): boolean {
    return this.join([new Map(), this.undo(mark)]);
  }
}
