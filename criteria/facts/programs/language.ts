import type { Call, LibraryFunction } from "./call.ts";
import type { Effects } from "./effects.ts";
import type { Evaluator } from "./evaluator.ts";
import type { NameNode, Program } from "./form.ts";
import type { Closure } from "./functions.ts";
import type { Value } from "./values.ts";

/** The kinds of failure that the evaluator foresees. A language says which of its errors catch each. */
export type Failure = "file" | "syntax" | "import" | "name" | "member" | "arguments" | "lookup" | "raised";

/** What the evaluator asks of a language. One is made for each run, so it may hold the run's modules or macros. */
export interface Semantics {
  /** Library functions that give a value, by full name. `.name` is a method of any object, and `#list.append` of one kind. */
  readonly functions: ReadonlyMap<string, LibraryFunction>;
  /** What other library functions do to files, by the same names. */
  readonly effects: Effects;
  /** Sets the run up, with its arguments and its search path, and evaluates the program. */
  start(run: Evaluator, program: Program): void;
  /** The value of a name that no scope binds: a library function, or a defect. */
  unbound(run: Evaluator, node: NameNode): Value;
  /** A member that the value does not hold itself, such as a string's methods. */
  member(run: Evaluator, of: Value, name: string, line: number): Value;
  setMember?(run: Evaluator, of: Value, name: string, value: Value): void;
  index(run: Evaluator, of: Value, key: Value, line: number): Value;
  setIndex?(run: Evaluator, of: Value, key: Value, value: Value): void;
  operate(run: Evaluator, operator: string, operands: readonly Value[], line: number): Value;
  /** A value as interpolation writes it. */
  text(value: Value): string;
  /** Whether a handler of this error is meant for the failure, or catches it among all others. */
  catches(error: string, failure: Failure): "meant" | "all" | undefined;
  /** The value of a library call that no table gives a value for. */
  result?(call: Call): Value;
  /** The arguments do not fit one of the package's own functions. `fault` reads on from "calls f". */
  misfit?(call: Call, closure: Closure, fault: string): void;
  /** One of its functions gives more or fewer values than an assignment takes. */
  misunpacked?(run: Evaluator, closure: Closure, given: number, wanted: number, line: number): void;
  /** Defaults are evaluated at each call, among the other parameters, as in R. */
  readonly hasLazyDefaults?: boolean;
}
