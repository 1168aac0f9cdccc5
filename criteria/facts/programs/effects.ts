import { extensionOf } from "../../../core/package/names.ts";
import { UNKNOWN as ANY } from "../paths.ts";
import type { Call } from "./call.ts";
import { Handle } from "./files.ts";
import { itemsOf, List, textOf, type Value } from "./values.ts";

const ACTIONS = {
  read: ({ run, line }, path, ending) => void run.files.read(path, line, "data", ending ? [ending] : undefined),
  list: ({ run, line }, path) => void run.files.read(path, line, "listing"),
  write: ({ run, line }, path, ending) => run.files.write(withEnding(path, ending), line),
  /** Writes, and makes the folders above. */
  create: ({ run, line }, path, ending) => run.files.write(withEnding(path, ending), line, true),
  folder: ({ run, line }, path) => run.files.makeFolder(path, line),
  /** Makes a folder, but none above it. */
  subfolder: ({ run, line }, path) => run.files.makeFolder(path, line, true),
  /** Makes a folder, and writes files of its own naming there. */
  fill: ({ run, line }, path) => {
    if (path !== null && textOf(path) !== ANY) run.files.write(`${textOf(path)}/${ANY}`, line, true);
  },
  download: ({ run, line, all }, path) =>
    run.files.download(path, line, all.map(textOf).find((text) => text.includes("://"))),
  chdir: ({ run, line }, path) => run.files.changeFolder(path, line),
  /** Reads or writes, as the next argument or the one named `mode` says. */
  open: (call, path) => openFile(call, path, call.get(call.values.indexOf(path) + 1, "mode")),
  spawn: ({ run, line, named }, command) => {
    const folder = named.get("cwd") ?? undefined;
    const words = command instanceof List ? itemsOf(command) : undefined;
    const given = words
      ? [...words.known, ...words.isWhole ? [] : [ANY]].map((word) => run.semantics.text(word))
      : textOf(command);
    run.files.spawn(given, line, folder === undefined ? undefined : textOf(folder));
  },
} satisfies Record<string, (call: Call, path: Value, ending?: string) => Value | void>;

interface Effect {
  action: keyof typeof ACTIONS;
  position: number;
  names: string[];
  /** What the function adds to a path that has no ending. */
  ending?: string;
  /** What stands for the argument where it is left out. */
  fallback?: Value;
}

export type Effects = ReadonlyMap<string, readonly Effect[]>;

/**
 * Reads lines such as `write 1 fname +.npy: numpy.save`: an action, the position of its path (`-` if it has none), the
 * argument's names, and the functions. `=.` gives the path where the call leaves it out, and `=` says that it is then a
 * library's own affair. A line without a colon goes on with more functions. One on several lines does each thing.
 */
export function effectTable(text: string): Effects {
  const table = new Map<string, Effect[]>();
  let effect: Effect;
  for (const line of text.trim().split("\n")) {
    const colon = line.indexOf(": ");
    if (colon >= 0) {
      const [action, position, ...words] = line.slice(0, colon).trim().split(" ");
      const marked = (mark: string): string | undefined => words.find((word) => word.startsWith(mark))?.slice(1);
      effect = {
        action: action as Effect["action"],
        position: position === "-" ? -1 : Number(position),
        names: words.filter((word) => !/^[+=]/.test(word)),
        ending: marked("+"),
        fallback: marked("=") === "" ? null : marked("="),
      };
    }
    for (const name of line.slice(colon + 1).match(/\S+/g) ?? []) table.getOrInsert(name, []).push(effect!);
  }
  return table;
}

/** Gives the open file, if the call opens one. */
export function applyEffects(effects: readonly Effect[], call: Call): Value | undefined {
  let result: Value | undefined;
  for (const { action, position, names, ending, fallback } of effects) {
    const given = call.get(position, ...names);
    const path = given === undefined ? fallback : given;
    if (path === undefined) continue;
    const paths = path instanceof List && action !== "spawn" ? [...path.items().known, path.items().rest] : [path];
    for (const each of paths) if (each !== undefined) result = ACTIONS[action](call, each, ending) ?? result;
  }
  return result;
}

/** Opens a file in the way of C's `fopen`. */
export function openFile({ run, line, open }: Call, path: Value, mode: Value | undefined): Value {
  const letters = mode === undefined ? open ? ANY : "r" : textOf(mode);
  if (/^[bt]?[rU]/.test(letters)) return new Handle(run.files.read(path, line));
  if (letters.startsWith(ANY)) run.guarded(() => (run.files.write(path, line), null));
  else run.files.write(path, line);
  return new Handle();
}

function withEnding(path: Value, ending: string | undefined): Value {
  const text = textOf(path);
  const keeps = !ending || text.endsWith(ANY) || text.endsWith(ending) ||
    (!/^\.np[yz]$/.test(ending) && extensionOf(text) !== "");
  return keeps ? path : text + ending;
}
