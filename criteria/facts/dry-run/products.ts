import { isSpecific } from "../locate.ts";
import { cached } from "../lookups.ts";
import { baseName, extensionOf } from "../../../core/package/names.ts";
import { folderOf, foldersUpFrom, UNKNOWN } from "../paths.ts";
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
          if (event.action !== "make-folder" || extensionOf(path) === "") makers.push({ event, isClear });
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

  /**
   * Whether something makes the folder by the time of the write. It is `perhaps` made by a step that comes later or is
   * not on the route, and by an archive that is unpacked above it.
   */
  makes(folder: string, write: FileEvent): boolean | "perhaps" {
    const wanted = folder.toLowerCase();
    let verdict: false | "perhaps" = this.#folders.size > MAX_TRIES && "perhaps";
    for (const [path, events] of this.#folders.entries().take(MAX_TRIES)) {
      const isAbove = path !== "" && mayBeSame(wanted, `${path}/*`) && !mayBeSame(wanted, path);
      if (!isAbove && !mayBeSame(wanted, path) && !mayBeSame(`${wanted}/*`, path)) continue;
      for (const { action, order, run } of events) {
        if (order === write.order) continue;
        const isEarlier = order < write.order || (run !== write.run && !write.run.step);
        // Making a folder makes none below it.
        if (isEarlier && (action === "download" ? path !== UNKNOWN : !isAbove || action === "write")) return true;
        if (path === UNKNOWN ? isEarlier : !isAbove || run !== write.run) verdict = "perhaps";
      }
    }
    return verdict;
  }
}
