import { Call, type LibraryFunction } from "../call.ts";
import { Bound, Closure, Library, Quoted } from "../functions.ts";
import { forEach } from "../loops.ts";
import { Scope } from "../scope.ts";
import { isExactText, Items, List, mergeAll, Table, UNKNOWN, type Value } from "../values.ts";
import { elementsOf, someOf, Vector } from "./vectors.ts";

const OWN_ARGUMENTS = /^(?:X|FUN|FUN\.VALUE|\.[a-z]+|simplify|SIMPLIFY|USE\.NAMES|MoreArgs|mc\..*|future\..*|cl)$/;

/** Calls a function that was given as a value, by its name, or as a formula such as `~ read_csv(.x)`. */
function invoke(target: Value, call: Call): Value {
  const { run, line, values } = call;
  if (isExactText(target)) return run.apply(run.semantics.operate(run, "lazy function", [target], line), call);
  if (!(target instanceof Quoted)) return run.apply(target, call);
  const scope = new Scope(target.frame.scope);
  scope.slots.values.set(".x", values[0] ?? UNKNOWN).set(".", values[0] ?? UNKNOWN).set(".y", values[1] ?? UNKNOWN);
  return run.enter({ entry: target.frame.entry, scope, exit: { values: [] } }, () => run.evaluate(target.body));
}

/** Calls the function for each item of the vectors, side by side. */
function mapOver(call: Call, target: Value, vectors: readonly Value[], extra: readonly Value[]): Value {
  const { run, line } = call;
  const named = new Map([...call.named].filter(([name]) => !OWN_ARGUMENTS.test(name)));
  const [first = new Items([]), ...others] = vectors.map(elementsOf);
  const results: Value[] = [];
  forEach(run, first, (item) => {
    const isPlaced = first.known[results.length] === item;
    const beside = others.map((items) =>
      isPlaced && items.known.length === first.known.length ? items.known[results.length]! : items.any
    );
    results.push(invoke(target, new Call(run, line, { values: [item, ...beside, ...extra], named })));
  });
  if (/_df|_dfr|_dfc|ldply/.test(call.name)) return UNKNOWN;
  return first.isWhole && results.length === first.known.length && !(vectors[0] instanceof Table)
    ? new Vector(results)
    : someOf(mergeAll(results));
}

/** `skipped` arguments come first, as a cluster does. */
function mapping(count: number, skipped = 0): LibraryFunction {
  return (call) => {
    const rest = call.values.slice(skipped);
    const vectors = Array.from(
      { length: count },
      (_, index) => (index === 0 ? call.get(-1, "X", ".x") : call.get(-1, ".y")) ?? rest.shift() ?? UNKNOWN,
    );
    const target = call.get(-1, "FUN", ".f") ?? rest.shift() ?? UNKNOWN;
    return mapOver(call, target, vectors, call.name === "vapply" ? [] : rest);
  };
}

export const APPLY_FUNCTIONS: Record<string, LibraryFunction> = {
  [
    `lapply sapply vapply mclapply pblapply pbsapply pbmclapply future_lapply future_sapply llply ldply map walk map_df
    map_dfr map_dfc map_chr map_lgl map_dbl future_map future_walk future_map_dfr`
  ]: mapping(1),
  "parLapply parSapply": mapping(1, 1),
  "map2 walk2 map2_df map2_dfr": mapping(2),
  "Map mapply": (call) =>
    [...call.named.keys()].some((name) => !/^(?:SIMPLIFY|USE\.NAMES)$/.test(name))
      ? call.run.callUnknown(call)
      : mapOver(call, call.value(0), call.values.slice(1), []),
  "do.call": (call) => {
    const given = call.value(1, "args");
    const entries = given instanceof Table ? [...given.slots.values] : [];
    const { known, isWhole } = given instanceof List ? given.items() : new Items([], UNKNOWN);
    const named = new Map(entries.flatMap(([key, value]) => typeof key === "string" ? [[key, value] as const] : []));
    const open = given instanceof Table ? given.slots.open : !isWhole;
    return invoke(call.value(0, "what"), new Call(call.run, call.line, { values: known, named, open }));
  },
};

/** One of the package's functions, which takes an argument by the start of its name, and refuses those that it lacks. */
export function withMatching(closure: Closure, isOnlyDefinition: boolean): Bound {
  const { parameters, name: own } = closure.node;
  return new Bound(closure, (call) => {
    const named = new Map([...call.named].map(([given, value]) => {
      const meant = parameters.find(({ name }) => name === given) ??
        parameters.find(({ name, only }) => !only && name.startsWith(given) && !call.named.has(name));
      return [meant?.name ?? given, value];
    }));
    const unused = [...named.keys()].find((given) => !parameters.some(({ name }) => name === given));
    if ((unused || call.all.length > parameters.length) && isOnlyDefinition && !parameters.some(({ rest }) => rest)) {
      call.run.report(call.line, "arguments", {
        kind: "wrong-arguments",
        message: `calls ${own} with ${unused ? `${unused}, which it does not take` : "more arguments than it takes"}`,
        fix: `Make the call fit the definition in ${closure.entry.path}, line ${closure.node.line}.`,
        certain: true,
      });
    }
    return call.with({ named });
  });
}

/** A library's function, whose path keeps its position where the data before it is given by name. */
export function libraryFunction(name: string): Value {
  return !/^(?:write|save|fwrite|st_write)/.test(name) ? new Library(name) : new Bound(new Library(name), (call) => {
    const data = call.get(-1, "x", "object", "obj", "data", "text", "wb");
    return data === undefined ? call : call.with({ values: [data, ...call.values] });
  });
}
