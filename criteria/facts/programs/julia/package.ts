import type { Code } from "../../code/code.ts";
import type { Source } from "../../code/source.ts";
import { cached } from "../../lookups.ts";
import type { Entry, Tree } from "../../tree.ts";
import { guideText } from "../scripts.ts";

/** What all runs of a package's Julia share. */
export class JuliaPackage {
  /** Whether the package is for Julia 1.0 or later, if it tells. */
  readonly isModern: boolean | undefined;
  /** The files that define each global name. */
  readonly definers = new Map<string, Source[]>();
  #docs: string;
  #sources: Source[];

  constructor(readonly tree: Tree, readonly code: Code) {
    this.#docs = guideText(tree);
    this.#sources = code.sources.filter(({ language }) => language === "Julia");
    for (const source of this.#sources) {
      for (const name of source.program?.globals.keys() ?? []) this.definers.getOrInsert(name, []).push(source);
    }
    const major = /\bjulia\W{0,5}(?:version )?v?([01])\.\d/i.exec(this.#docs)?.[1];
    this.isModern = major ? major === "1" : tree.named("Project.toml").length > 0 || undefined;
  }

  /** The one file that defines a function, unless the docs name that file, and so may say to load it first. */
  helperFor(name: string): Entry | undefined {
    const [only, other] = this.definers.get(name) ?? [];
    // A single word may well be a library's function too.
    const isOwn = only?.program?.globals.get(name) === 0 && !other && /^[a-z]+_[a-z]/i.test(name);
    return isOwn && !this.#docs.includes(only.entry.name) ? only.entry : undefined;
  }

  /** The Julia files that a file names in quotes, by whichever call it loads them. */
  namedBy: (file: Entry) => Entry[] = cached((file: Entry) => {
    const text = this.tree.content(file) ?? "";
    return this.#sources.map(({ entry }) => entry).filter(({ name }) => text.includes(`${name}"`));
  });

  /** Whether another file names this one, and so may include it after what it needs. */
  mayBeIncluded: (file: Entry) => boolean = cached((file: Entry) =>
    this.#sources.some(({ entry }) => entry !== file && this.tree.content(entry)?.includes(`${file.name}"`))
  );
}
