import { extensionOf } from "../../core/package/names.ts";
import { fitsPattern, UNKNOWN } from "./paths.ts";
import type { Entry } from "./tree.ts";

/** Finds files by their name or ending, in any folder. */
export class FileNames {
  #entries: readonly Entry[];
  #byName?: Map<string, Entry[]>;
  #byEnding?: Map<string, Entry[]>;

  constructor(entries: readonly Entry[]) {
    this.#entries = entries;
  }

  withEnding(ending: string): readonly Entry[] {
    return (this.#byEnding ??= Map.groupBy(this.#entries, (entry) => entry.ending)).get(ending) ?? [];
  }

  /** In any letter case. `*` stands for any text. */
  named(name: string): readonly Entry[] {
    const wanted = name.toLowerCase();
    if (wanted.includes(UNKNOWN)) {
      return this.candidatesFor(wanted).filter((entry) => fitsPattern(entry.name.toLowerCase(), wanted));
    }
    return (this.#byName ??= Map.groupBy(this.#entries, (entry) => entry.name.toLowerCase())).get(wanted) ?? [];
  }

  /** The files that a name with a `*` is tried on. */
  candidatesFor(pattern: string): readonly Entry[] {
    const ending = extensionOf(pattern);
    return ending === "" || ending.includes(UNKNOWN) ? this.#entries : this.withEnding(ending);
  }
}
