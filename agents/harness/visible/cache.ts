import { dirname, join } from "node:path";
import { cacheFolder } from "../../../core/system/cache-folder.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import project from "../../../package.json" with { type: "json" };

/** Less work than this is done again sooner than it is read back. */
const WORTH_KEEPING_MS = 100;

/** What was found under one path, by keys that change with the files. It is only ever a saving. */
export class SearchCache<T> implements Disposable {
  #path: string;
  #earlier: Record<string, T> = {};
  #current: Record<string, T> = {};
  #workMs = 0;

  constructor(root: string) {
    this.#path = join(cacheFolder("searches"), `${sha256Hex(`${project.version} ${root}`).slice(0, 32)}.json`);
    try {
      this.#earlier = { ...JSON.parse(Deno.readTextFileSync(this.#path)) };
    } catch {
      // The first search of this path.
    }
  }

  async get(key: string, search: () => Promise<T>): Promise<T> {
    if (key in this.#earlier) return this.#current[key] = this.#earlier[key]!;
    const started = performance.now();
    const found = this.#current[key] = await search();
    this.#workMs += performance.now() - started;
    return found;
  }

  [Symbol.dispose](): void {
    if (this.#workMs < WORTH_KEEPING_MS) return;
    try {
      Deno.mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      Deno.writeTextFileSync(`${this.#path}.${Deno.pid}`, JSON.stringify(this.#current));
      Deno.renameSync(`${this.#path}.${Deno.pid}`, this.#path);
    } catch {
      // The next search reads the files again.
    }
  }
}
