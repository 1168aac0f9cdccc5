import type { Evaluator } from "./evaluator.ts";
import { textOf, UNKNOWN, type Value } from "./values.ts";

interface CallFields {
  values: readonly Value[];
  named: ReadonlyMap<string, Value>;
  /** Further arguments may follow, spread from a list or a table that is not known. */
  open: boolean;
  /** The library function's full name. */
  name: string;
  /** The object whose method it is. */
  self: Value | undefined;
  /** The last part of the callee, as the code spells it, where each argument is written out too. */
  spelled: string | undefined;
}

const NO_NAMES: ReadonlyMap<string, Value> = new Map();

/** One call, with its arguments evaluated. */
export class Call implements CallFields {
  readonly values: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
  readonly open: boolean;
  readonly name: string;
  readonly self: Value | undefined;
  readonly spelled: string | undefined;

  constructor(readonly run: Evaluator, readonly line: number, fields: Partial<CallFields> = {}) {
    this.values = fields.values ?? [];
    this.named = fields.named ?? NO_NAMES;
    this.open = fields.open ?? false;
    this.name = fields.name ?? "";
    this.self = fields.self;
    this.spelled = fields.spelled;
  }

  with(fields: Partial<CallFields>): Call {
    return Object.assign(new Call(this.run, this.line, this), fields);
  }

  /** The argument of one of these names, or else at this position. */
  get(position: number, ...names: string[]): Value | undefined {
    for (const name of names) if (this.named.has(name)) return this.named.get(name);
    return position >= 0 && position < this.values.length ? this.values[position] : undefined;
  }

  /** The same, but unknown where it is not given. */
  value(position: number, ...names: string[]): Value {
    const value = this.get(position, ...names);
    return value === undefined ? UNKNOWN : value;
  }

  text(position: number, ...names: string[]): string {
    return textOf(this.get(position, ...names));
  }

  get all(): readonly Value[] {
    return this.named.size === 0 ? this.values : [...this.values, ...this.named.values()];
  }
}

export type LibraryFunction = (call: Call) => Value;

/** A table of library functions. A key may hold several names, with blanks between them. */
export function functionTable(...tables: Record<string, LibraryFunction>[]): Map<string, LibraryFunction> {
  return new Map(
    tables.flatMap(Object.entries).flatMap(([names, body]) =>
      names.trim().split(/\s+/).map((name) => [name, body] as const)
    ),
  );
}
