import { lastIndexWhile } from "../../../core/system/sorted.ts";
import { fitsPattern, UNKNOWN } from "../paths.ts";

/** Finds the paths that may be the same as a given one, where any of them may have unknown parts. */
export class PathIndex {
  /** Two such paths can be the same only if one's known ending ends the other's. */
  #byEnding: Map<string, string[]>;
  #reversed: string[];

  constructor(paths: Iterable<string>) {
    this.#byEnding = Map.groupBy(paths, (path) => reversed(knownEnding(path)));
    this.#reversed = [...this.#byEnding.keys()].sort();
  }

  /** Those that are worth trying with `mayBeSame`. */
  *candidatesFor(path: string): Generator<string> {
    const ending = reversed(knownEnding(path));
    for (let length = 0; length <= ending.length; length++) yield* this.#byEnding.get(ending.slice(0, length)) ?? [];
    if (!path.includes(UNKNOWN)) return;
    const endings = this.#reversed;
    for (let at = lastIndexWhile(endings, (each) => each <= ending) + 1; endings[at]?.startsWith(ending); at++) {
      yield* this.#byEnding.get(endings[at]!)!;
    }
  }
}

/** Whether some path fits both, where `*` stands for any text. */
export function mayBeSame(a: string, b: string): boolean {
  const [inA, inB] = [a.indexOf(UNKNOWN), b.indexOf(UNKNOWN)];
  if (inA < 0 && inB < 0) return a === b;
  if (inA < 0 || inB < 0) return inA < 0 ? a.startsWith(b.slice(0, inB)) && fitsPattern(a, b) : mayBeSame(b, a);
  const end = Math.min(knownEnding(a).length, knownEnding(b).length);
  return a.startsWith(b.slice(0, Math.min(inA, inB))) && a.endsWith(b.slice(b.length - end));
}

function knownEnding(path: string): string {
  return path.slice(path.lastIndexOf(UNKNOWN) + 1);
}

function reversed(text: string): string {
  return text.split("").reverse().join("");
}
