import { normalName } from "../../dependencies/declared.ts";
import { cached } from "../../lookups.ts";
import type { Place, Tree } from "../../tree.ts";
import { escapePattern } from "../../words.ts";

/** A version that a manifest, a recipe or the docs give for a library or for Python. */
export interface Stated extends Place {
  version: string;
  bound: "exact" | "least" | "most" | "below";
}

const MAX_FILES = 60;
const MAX_LINES = 3000;
const MAX_LINE = 400;
const STATES_VERSIONS =
  /^readme|install|require|^req|env|conda|docker|^pipfile|^pyproject|^setup\.|\.lock$|\.def$|^\.python-v|^runtime|artifact/i;
const BRINGS_CODE =
  /\b(?:download|clone|copy|cp|mv|ln|move|place|put|create|rename|generate|compile|symlink|wget|unzip)/;
const BOUNDS: Record<string, Stated["bound"]> = {
  ">": "least",
  ">=": "least",
  "≥": "least",
  "<=": "most",
  "<": "below",
};
const SPELLINGS: Record<string, string> = {
  torch: "(?:py)?torch",
  "scikit-learn": "(?:scikit[-_ ]learn|sklearn)",
  "scikit-image": "(?:scikit[-_ ]image|skimage)",
  tensorflow: "(?:tensorflow(?:[-_]gpu|[-_]cpu)?|tf)",
  pillow: "(?:pillow|pil)",
};

/** Below zero if `a` is older. Only the parts that both give are compared. */
export function compareVersions(a: string, b: string): number {
  const [first, second] = [a, b].map((version) => version.split(".").map(Number)) as [number[], number[]];
  return first.map((part, index) => part - (second[index] ?? part)).find((difference) => difference !== 0) ?? 0;
}

/** The versions that the package states, looked for only when one is asked about. */
export class Versions {
  readonly of: (name: string) => Stated[] = cached((name: string) => this.#find(name));
  #lines: { entry: Place["entry"]; line: number; text: string }[] | undefined;

  #installed: Set<string> | undefined;
  #brought: Set<string> | undefined;
  #hasImage: boolean | undefined;
  #text: string | undefined;
  #pinned: string[] | undefined;

  constructor(private readonly tree: Tree) {}

  /** The libraries that it holds to some version. */
  get pinned(): readonly string[] {
    return this.#pinned ??= this.#all().flatMap(({ text }) =>
      text.match(/(?<![\w.-])[a-z][\w.-]{0,60}(?= ?(?:==?|~=|<=?) ?\d+\.\d)/g) ?? []
    )
      .map(normalName).filter((name) => name !== "python" && name !== "pip");
  }

  /** Whether the name stands in a manifest, or in a command that installs or clones. */
  installs(name: string): boolean {
    this.#installed ??= new Set(
      this.#all().filter(({ entry, text }) =>
        entry.role === "settings" ? !entry.traits.settings : /install|clone|https?:/.test(text)
      )
        .flatMap(({ text }) => text.match(/[\w.-]+/g) ?? []).map((word) => normalName(word.replace(/\.git$|\.$/, ""))),
    );
    return this.#installed.has(normalName(name));
  }

  saysToBring(name: string): boolean {
    this.#brought ??= new Set(
      this.#all().filter(({ entry, text }) => entry.role !== "settings" && BRINGS_CODE.test(text))
        .flatMap(({ text }) => text.match(/(?<=[`/"'])\w+(?=[`/"'.\s]|$)|\b\w+(?=\.py|\/)/g) ?? []),
    );
    return this.#brought.has(name.toLowerCase());
  }

  /** A container's image brings a Python and libraries of its own time. */
  get hasImage(): boolean {
    return this.#hasImage ??= this.#all().some(({ entry }) => /docker|\.def$/i.test(entry.name));
  }

  /** `text` is in lower case. */
  mentions(text: string): boolean {
    return (this.#text ??= this.#all().map((line) => line.text).join("\n")).includes(text);
  }

  #all(): { entry: Place["entry"]; line: number; text: string }[] {
    const { tree } = this;
    return this.#lines ??= [...tree.withRole("settings"), ...tree.withRole("doc"), ...tree.withRole("code")]
      .filter(({ name, ending, role }) =>
        STATES_VERSIONS.test(name) && (role !== "code" || ending === "sh" || name === "setup.py") ||
        /^ya?ml$/.test(ending) && role === "settings" && !name.startsWith(".")
      )
      .sort((a, b) => a.path.split("/").length - b.path.split("/").length).slice(0, MAX_FILES)
      .flatMap((entry) =>
        tree.lines(entry).slice(0, MAX_LINES).map((text, index, lines) => ({
          entry,
          line: index + 1,
          // A lockfile gives the version on the line after the name.
          text: (entry.name === ".python-version"
            ? `python ${text}`
            : text.startsWith("name = ")
            ? `${text} ${lines[index + 1]}`
            : text).slice(0, MAX_LINE).toLowerCase(),
        }))
      );
  }

  #find(name: string): Stated[] {
    const spelled = SPELLINGS[name] ?? escapePattern(name).replaceAll("-", "[-_]");
    const number = name === "python" ? "[23](?:\\.\\d+){0,2}" : "\\d+(?:\\.\\d+){0,2}";
    const pattern = new RegExp(
      `(?<![\\w-])${spelled}(?:_requires|\\]\\([^)]{0,100}\\))?[-\\s"'*\`:|(\\]=]{0,8}(?:version[\\s="]{0,5})?([<>≥~^]?=?) ?v?(${number})(?!\\d|[\\w.-]{0,80}\\.py\\b)(\\+| or (?:later|higher|newer|above))?(?:[\\d.]{0,6}, ?(<=?) ?(${number}))?`,
      "g",
    );
    return this.#all().flatMap(({ entry, line, text }) =>
      [...text.matchAll(pattern)].flatMap(([, sign, version, orLater, upperSign, upper]): Stated[] => [
        { entry, line, version: version!, bound: orLater ? "least" : BOUNDS[sign!] ?? "exact" },
        ...upper ? [{ entry, line, version: upper, bound: BOUNDS[upperSign!]! }] : [],
      ])
    );
  }
}

/** Whether the statement holds the version to one before `version`. */
export function staysBefore({ version: stated, bound }: Stated, version: string): boolean {
  const order = compareVersions(stated, version);
  return bound !== "least" && (order < 0 || (order === 0 && bound === "below"));
}
