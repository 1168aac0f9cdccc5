import { ROOT } from "../../dry-run/machine.ts";
import { UNKNOWN as ANY } from "../../paths.ts";
import type { Call, LibraryFunction } from "../call.ts";
import { isExactText, Items, itemsOf, joinText, List, Table, textOf, Thing, UNKNOWN, type Value } from "../values.ts";

/** A float with nothing after its point, which JavaScript would write as an integer. */
export class WholeFloat extends Thing {
  constructor(readonly value: number) {
    super();
  }

  override text(): string {
    return Math.abs(this.value) < 1e16 ? `${this.value}.0` : ANY;
  }

  override truth(): boolean {
    return this.value !== 0;
  }
}

export function float(value: number): Value {
  return !Number.isFinite(value) ? UNKNOWN : Number.isInteger(value) ? new WholeFloat(value) : value;
}

export function numberOf(value: Value | undefined): number | undefined {
  return value instanceof WholeFloat
    ? value.value
    : typeof value === "number" || typeof value === "boolean"
    ? Number(value)
    : undefined;
}

/** As `str` writes it. */
export function str(value: Value | undefined): string {
  if (value === null || typeof value === "boolean") return value === null ? "None" : value ? "True" : "False";
  if (typeof value !== "number" || Number.isInteger(value)) return textOf(value);
  return Math.abs(value) >= 1e-4 ? String(value) : value.toExponential().replace(/e-(\d)$/, "e-0$1");
}

/** Of the formats, those that name files: zeros in front, and digits after the point. */
function formatted(value: Value | undefined, format: string): string {
  const number = numberOf(value);
  if (format === "" || format === "s") return str(value);
  const [, width, digits, kind] = /^(?:0(\d))?(?:\.(\d))?([dif]?)$/.exec(format) ?? [];
  if (number === undefined || kind === undefined || number < 0 || (kind === "" && digits)) return ANY;
  return (kind === "f" ? number.toFixed(Number(digits ?? 6)) : String(Math.trunc(number))).padStart(
    Number(width ?? 0),
    "0",
  );
}

export function percentFormat(template: string, given: Value): string {
  const values = given instanceof List
    ? given.items().known
    : given instanceof Thing && given.isUnknown && /%.*%/.test(template)
    ? []
    : [given];
  let index = 0;
  return joinText([template.replace(/%(?:\((\w+)\))?([-+ #\d.]{0,8}[a-zA-Z%])/g, (_, name, format) => {
    if (format === "%") return format;
    return formatted(
      name ? given instanceof Table ? given.slots.values.get(name) : undefined : values[index++],
      format,
    );
  })]);
}

function braceFormat(call: Call): string {
  let index = 0;
  const fill = (all: string, field?: string, format = ""): string => {
    if (field === undefined) return all[0]!;
    const [name = "", ...members] = field.split(".");
    const value = /^\d*$/.test(name) ? call.get(name === "" ? index++ : Number(name)) : call.named.get(name);
    const member = (of: Value, each: string): Value => call.run.quietly(() => call.run.member(of, each, call.line));
    return value === undefined ? ANY : formatted(members.reduce(member, value), format);
  };
  return joinText([own(call).replace(/\{\{|\}\}|\{([^{}:]{0,80})(?::([^{}]{0,20}))?\}/g, fill)]);
}

/** The root stands for a folder whose name is not known. */
export function withoutRoot(text: string): string {
  return text.replace(ROOT, `/${ANY}`);
}

export function contains(text: string, part: Value): boolean | undefined {
  if (!isExactText(part)) return undefined;
  return withoutRoot(text).includes(part) || (withoutRoot(text).includes(ANY) ? undefined : false);
}

function hasEdge(call: Call, isStart: boolean): Value {
  const pieces = withoutRoot(own(call)).split(ANY);
  const edge = isStart ? pieces[0]! : pieces.at(-1)!;
  const has = (text: string, part: string): boolean => isStart ? text.startsWith(part) : text.endsWith(part);
  const given = call.value(0);
  const wanted = given instanceof List && given.items().isWhole ? given.items().known : [given];
  if (call.values.length > 1 || !wanted.every(isExactText)) return UNKNOWN;
  if (wanted.some((part) => has(edge, part))) return true;
  return pieces.length > 1 && wanted.some((part) => has(part, edge)) ? UNKNOWN : false;
}

function split(call: Call): Value {
  const [text, separator, most] = [own(call), call.get(0, "sep") ?? null, numberOf(call.get(1, "maxsplit") ?? -1)];
  if ((separator !== null && !isExactText(separator)) || most === undefined || text === ANY) return List.of(ANY);
  if (text.includes(ROOT) && separator !== "/" && separator !== ".") return List.of(ANY);
  const pieces = separator === null ? text.split(/\s+/).filter(Boolean) : text.split(separator);
  const glue = separator ?? " ";
  if (most >= 0 && most < pieces.length - 1) {
    const cut = call.name === "#str.rsplit" ? pieces.length - most : most;
    return new List(
      call.name === "#str.rsplit"
        ? [pieces.slice(0, cut).join(glue), ...pieces.slice(cut)]
        : [...pieces.slice(0, cut), pieces.slice(cut).join(glue)],
    );
  }
  // What is unknown may hold the separator, unless it is a word of a command.
  const unsure = separator === null || separator === " " ? -1 : pieces.findIndex((piece) => piece.includes(ANY));
  return new List(unsure < 0 ? pieces : new Items(pieces.slice(0, unsure), ANY, true));
}

function strip(call: Call): Value {
  const letters = call.get(0) ?? " \t\r\n";
  if (!isExactText(letters)) return ANY;
  const text = own(call);
  let [start, end] = [0, text.length];
  while (call.name !== "#str.rstrip" && start < end && letters.includes(text[start]!)) start++;
  while (call.name !== "#str.lstrip" && end > start && letters.includes(text[end - 1]!)) end--;
  return text.slice(start, end);
}

const own = (call: Call): string => textOf(call.self);

export const TEXT_FUNCTIONS: Record<string, LibraryFunction> = {
  "str": (call) => call.values.length === 0 ? "" : str(call.get(0)),
  "format": (call) => formatted(call.get(0), textOf(call.get(1) ?? "")),
  "#str.format": braceFormat,
  "#str.join": (call) => {
    const { known, isWhole } = itemsOf(call.get(0));
    return joinText([known.map(textOf).join(own(call)), isWhole ? "" : ANY]);
  },
  "#str.replace": (call) => {
    const [text, old] = [own(call), call.get(0)];
    if (!isExactText(old) || old === "" || call.values.length > 2) return ANY;
    if (text.includes(ROOT) && !text.includes(old) && old !== "\\") return ANY;
    return joinText(text.split(old), call.text(1));
  },
  "#str.split #str.rsplit": split,
  "#str.strip #str.lstrip #str.rstrip": strip,
  "#str.startswith": (call) => hasEdge(call, true),
  "#str.endswith": (call) => hasEdge(call, false),
  "#str.lower #str.casefold": (call) => own(call).toLowerCase(),
  "#str.upper": (call) => withoutRoot(own(call)).toUpperCase(),
  "#str.capitalize": (call) => own(call).slice(0, 1).toUpperCase() + own(call).slice(1).toLowerCase(),
  "#str.zfill": (call) =>
    isExactText(call.self) ? call.self.padStart(Math.min(numberOf(call.get(0)) ?? 0, 20), "0") : ANY,
  "#str.removesuffix": (call) =>
    hasEdge(call, false) === true
      ? own(call).slice(0, own(call).length - call.text(0).length)
      : hasEdge(call, false) === false
      ? own(call)
      : ANY,
  "#str.encode #str.decode": own,
  "shlex.split": (call) => split(call.with({ self: call.text(0).replace(/["']/g, ""), values: [] })),
  "shlex.quote textwrap.dedent": (call) => call.text(0),
};
