import type { Entry } from "../tree.ts";
import type { NameNode } from "./form.ts";
import type { Closure } from "./functions.ts";
import type { Mark } from "./state.ts";
import { Slots, type Value } from "./values.ts";

export class Scope {
  readonly slots = new Slots();
  readonly global: Scope;
  /** A class's body, which the functions in it do not see. */
  isClass = false;

  /** `locals` hide outer names even before they are bound. */
  constructor(readonly parent?: Scope, readonly locals?: ReadonlySet<string>) {
    this.global = parent?.global ?? this;
  }

  /** The scope that holds the name, or that will. */
  holder(name: string): Scope | undefined {
    return this.slots.values.has(name) || (!this.isClass && this.locals?.has(name)) ? this : this.parent?.holder(name);
  }

  /** The scope in which an assignment binds the name. */
  binder({ name, reach }: NameNode): Scope {
    return reach === "global" ? this.global : reach === "outer" ? this.parent?.holder(name) ?? this.global : this;
  }
}

/** A function or a loop that some branch may have left early. */
export interface Exit {
  /** What is written after this may not have been. */
  since?: Mark;
  values: Value[];
}

/** Where the evaluator is: in which file, scope, function and loop. */
export interface Frame {
  readonly entry: Entry;
  readonly scope: Scope;
  readonly closure?: Closure;
  /** The first argument, which is the object in a method. */
  readonly self?: Value;
  readonly exit: Exit;
  readonly loop?: Exit;
  readonly onYield?: (value: Value) => void;
}
