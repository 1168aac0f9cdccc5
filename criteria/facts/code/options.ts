import type { Place } from "../tree.ts";
import { type Source, unquote } from "./source.ts";
import { argumentsOf } from "./values.ts";

/** A command-line option that a script declares. */
export interface Option extends Place {
  /** With underscores, and without dashes in front: `learning_rate`. */
  name: string;
  /** The expression for its default, if it has one. */
  fallback?: string;
  required: boolean;
}

export function optionsOf(source: Source): Option[] {
  return source.calls.filter(({ method }) => /^(?:add_argument|add_option|make_option|option|DEFINE_\w+)$/.test(method))
    .flatMap((call) => {
      const given = argumentsOf(call);
      const flags = given.filter(({ name }) => !name).map(({ text }) => text);
      const written = flags.map(unquote).find((flag) => flag.startsWith("--")) ?? unquote(flags[0] ?? "");
      const stated = call.method.startsWith("DEFINE_") ? flags[1] : given.find(({ name }) => name === "default")?.text;
      const fallback = stated === undefined || /^(?:None|NULL)$/.test(stated) ? undefined : stated;
      const required = fallback === undefined &&
        (/required\s*=\s*True/.test(call.text) || (call.method === "add_argument" && !written.startsWith("-")));
      return written
        ? [{
          entry: source.entry,
          line: call.line,
          name: written.replace(/^-+/, "").replaceAll("-", "_"),
          fallback,
          required,
        }]
        : [];
    });
}
