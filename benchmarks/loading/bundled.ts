import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../core/system/errors.ts";

/** The manifests of one kind that ship here: `NAME-packages.tsv` or `NAME-papers.tsv`, each beside `NAME-labels.tsv`. */
export class BundledManifests {
  #folder: string;
  #kind: string;

  constructor(folder: URL, kind: "packages" | "papers") {
    this.#folder = fileURLToPath(folder);
    this.#kind = kind;
  }

  names(): string[] {
    const ending = `-${this.#kind}.tsv`;
    const manifests = readdirSync(this.#folder).filter((name) => name.endsWith(ending));
    return manifests.map((name) => name.slice(0, -ending.length)).sort();
  }

  holds(path: string): boolean {
    return path.startsWith(this.#folder);
  }

  /** Each name is one of ours, or a path from `from`. `fresh` stands for `fresh-a`, `fresh-b` and so on. */
  manifestsNamed(names: string[], from: string): string[] {
    const paths = names.flatMap((name) => {
      const own = this.names().filter((one) => one === name || one.startsWith(`${name}-`));
      if (own.length > 0) return own.map((one) => join(this.#folder, `${one}-${this.#kind}.tsv`));
      if (existsSync(resolve(from, name))) return resolve(from, name);
      throw new InputError(
        `"${name}" is neither a file nor a corpus. Give a manifest's path, or one of ${this.names().join(", ")}.`,
      );
    });
    return [...new Set(paths)];
  }

  /** It serves a user's own manifests too. */
  labelsBeside(manifests: string[]): string[] {
    return manifests.flatMap((manifest) => {
      const path = manifest.replace(new RegExp(`${this.#kind}(?=\\.\\w+$)`), "labels");
      return path !== manifest && existsSync(path) ? [path] : [];
    });
  }
}
