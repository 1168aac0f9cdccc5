import { isSpecific } from "../locate.ts";
import { cached } from "../lookups.ts";
import { baseName, endingOf, folderOf, foldersUpFrom } from "../paths.ts";
import { mayBeSame, PathIndex } from "./path-index.ts";
import { isInPackage, knownTail } from "./shipped.ts";
import type { FileEvent } from "./trace.ts";

/** Paths with unknown parts have to be tried one by one. */
const MAX_TRIES = 3000;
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
  #index: PathIndex;
  /** Those that make a folder, or may bring one. */
  #folders = new Map<string, FileEvent[]>();

  constructor(events: readonly FileEvent[]) {
    const paths = new Set<string>();
    for (const event of events) {
      if (event.action === "read" || event.action === "enter") continue;
      const makesFolder = event.action === "make-folder" || event.action === "download" || event.makesFolders;
      for (const path of event.paths.map((each) => each.toLowerCase())) {
        paths.add(path);
        const lists = [this.#byPath(path), this.#byName(baseName(path))];
        if (makesFolder) lists.push(this.#folders.getOrInsert(path, []));
        for (const list of lists) if (list.length < MAX_PER_PATH) list.push(event);
      }
    }
    this.#index = new PathIndex(paths);
  }

  /** All that may put something at one of the event's paths, or make a folder above it that may hold anything. Nothing if there is too much to try. */
  makersOf(wanted: FileEvent): Maker[] | undefined {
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
      let tries = MAX_TRIES;
      for (const other of this.#index.candidatesFor(path)) {
        if (tries-- === 0) return undefined;
        if (other === path || !mayBeSame(path, other)) continue;
        add(this.#byPath(other), isSpecific(other) || (isInPackage(other) && other.includes("/") && isInPackage(path)));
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
    for (const [path, events] of this.#folders.entries().take(MAX_TRIES)) {
      const fits = mayBeSame(wanted, path) || mayBeSame(`${wanted}/*`, path) ||
        (path !== "" && wanted.startsWith(`${path}/`));
      const makes = ({ action, order, run }: FileEvent): boolean =>
        (order < before.order || (run !== before.run && !before.run.step)) &&
        (action !== "make-folder" || !wanted.startsWith(`${path}/`));
      if (fits && events.some(makes)) return true;
    }
    return this.#folders.size > MAX_TRIES;
  }
}
