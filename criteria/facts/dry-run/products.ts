import { isSpecific } from "../locate.ts";
import { cached } from "../lookups.ts";
import { baseName, endingOf, fitsPattern, folderOf, foldersUpFrom, UNKNOWN } from "../paths.ts";
import { isInPackage, knownTail } from "./shipped.ts";
import type { FileEvent } from "./trace.ts";

/** Paths with unknown parts have to be tried one by one. */
const MAX_PATTERNS = 1500;
const MAX_PER_PATH = 20;

/** An event that may put a file at a path. `isClear` unless it would fit nearly any path. */
export interface Maker {
  event: FileEvent;
  isClear: boolean;
}

/** What runs write, make, download or hand to other programs, to be looked up by path. */
export class Products {
  #byPath = cached((_path: string): FileEvent[] => []);
  #byName = cached((_name: string): FileEvent[] => []);
  #patterns = new Map<string, FileEvent[]>();
  #all = new Map<string, FileEvent[]>();

  constructor(events: readonly FileEvent[]) {
    for (const event of events) {
      if (event.action === "read" || event.action === "enter") continue;
      for (const path of event.paths.map((each) => each.toLowerCase())) {
        const lists = path.includes(UNKNOWN) ? [] : [this.#byPath(path), this.#byName(baseName(path))];
        if (path.includes(UNKNOWN) && this.#patterns.size < MAX_PATTERNS) {
          lists.push(this.#patterns.getOrInsert(path, []));
        }
        if (this.#all.size < 2 * MAX_PATTERNS) lists.push(this.#all.getOrInsert(path, []));
        for (const list of lists) if (list.length < MAX_PER_PATH) list.push(event);
      }
    }
  }

  /** All that may put something at one of the event's paths, or make a folder above it that may hold anything. */
  makersOf(wanted: FileEvent): Maker[] {
    const makers: Maker[] = [];
    for (const path of wanted.paths.map((each) => each.toLowerCase())) {
      const add = (events: readonly FileEvent[], isClear: boolean): void => {
        for (const event of events) {
          if (event.action !== "make-folder" || endingOf(path) === "") makers.push({ event, isClear });
        }
      };
      add(this.#byPath(path), true);
      for (const above of foldersUpFrom(folderOf(path))) add(this.#byPath(above), above !== "" && above !== "..");
      if (wanted.isFolderAssumed) {
        const tail = `/${knownTail(wanted.spelled.toLowerCase().replaceAll("\\", "/").replaceAll("./", "/"))}`;
        add(this.#byName(baseName(path)).filter((event) => `/${event.path.toLowerCase()}`.endsWith(tail)), true);
      }
      for (const [other, events] of path.includes(UNKNOWN) ? this.#all : this.#patterns) {
        if (mayBeSame(path, other)) {
          add(events, isSpecific(other) || (isInPackage(other) && other.includes("/") && isInPackage(path)));
        }
      }
    }
    return makers;
  }

  /** Whether any code makes one of these very folders, in whatever order. */
  isMadeAnywhere(folders: readonly string[]): boolean {
    return folders.some((folder) => this.#byPath(folder.toLowerCase()).some(({ action }) => action === "make-folder"));
  }

  /** Whether something may have made the folder by then. */
  mayHaveMade(folder: string, before: FileEvent): boolean {
    const wanted = folder.toLowerCase();
    for (const [path, events] of this.#all) {
      const fits = mayBeSame(wanted, path) || mayBeSame(`${wanted}/*`, path) ||
        (path !== "" && wanted.startsWith(`${path}/`));
      const makes = ({ action, makesFolders, order, run }: FileEvent): boolean =>
        (order < before.order || run !== before.run && !before.run.step) &&
        (action === "make-folder" ? !wanted.startsWith(`${path}/`) : action === "download" || makesFolders === true);
      if (fits && events.some(makes)) return true;
    }
    return this.#all.size >= 2 * MAX_PATTERNS;
  }
}

/** Whether some path fits both, where `*` stands for any text. */
export function mayBeSame(a: string, b: string): boolean {
  const [inA, inB] = [a.indexOf(UNKNOWN), b.indexOf(UNKNOWN)];
  if (inA < 0 || inB < 0) return inA < 0 ? fitsPattern(a, b) : fitsPattern(b, a);
  const start = Math.min(inA, inB);
  const end = Math.min(a.length - a.lastIndexOf(UNKNOWN), b.length - b.lastIndexOf(UNKNOWN)) - 1;
  return a.startsWith(b.slice(0, start)) && a.endsWith(b.slice(b.length - end));
}
