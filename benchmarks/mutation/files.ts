import { readdirSync } from "node:fs";
import { basename, join, posix, relative, sep } from "node:path";

/** Larger files are data, which no mutation reads. */
const LARGEST_TEXT = 1024 * 1024;

const DOCUMENT = /(?:^|\/)read[-_ ]?me[^/]*$|\.(?:md|markdown|rst|txt|adoc|org)$/i;
const CODE = /\.(?:py|r|rmd|qmd|jl|sh|do|m|ipynb|c|cc|cpp|java|rs|js|ts)$|(?:^|\/)(?:makefile|snakefile)$/i;

const CLOSED_README = /read_?me[^/]*\.(?:pdf|docx?|odt|rtf|html?)$/i;
const CLOSED_AT_ROOT = /^(?!.*(?:paper|preprint))[^/]*\.(?:pdf|docx?|zip|tgz|tar(?:\.\w+)?)$/i;

const SCRIPT = /\.(?:py|r|sh|jl|do)$/i;
const NOT_THE_STUDYS = /test|lib|vendor|third|renv|setup|__init__/i;
const COMMAND = /^[ \t\u00A0\uFEFF$>`]*(?:(?:python3?|Rscript|julia(?: --\S+)*|bash|sh) +|\.\/)([\w./-]+\w)/gm;
const INSTRUCTION = /\b(?:run(?:ning)?|execute|source|include)\b(?: the)?(?: script| file)?[ (`*"']+([\w./-]+\.\w+)/gi;

export interface Entry {
  path: string;
  kind: "file" | "symlink" | "folder";
  /** Where the file is UTF-8, and not large. */
  text?: string;
}

export interface TextFile extends Entry {
  text: string;
}

/** New content by path. Null deletes a file. */
export type Edits = Record<string, string | Uint8Array | null>;

/**
 * A package as a mutation sees it. It knows nothing of the checker's facts, so that a mutation cannot share a rule's
 * blind spots.
 */
export class Files {
  readonly root: string;
  readonly entries: Entry[];
  readonly texts: TextFile[];

  constructor(root: string) {
    this.root = root;
    this.entries = [...walk(root, root)];
    this.texts = this.entries.filter((entry): entry is TextFile => entry.text !== undefined);
  }

  /** The README at the root, if it is plain text. */
  get readme(): TextFile | undefined {
    return this.texts.find(({ path }) => /^readme(?:\.(?:md|markdown|rst|txt))?$/i.test(path));
  }

  get documents(): TextFile[] {
    return this.texts.filter(({ path }) => DOCUMENT.test(path));
  }

  get code(): TextFile[] {
    return this.texts.filter(({ path }) => CODE.test(path));
  }

  /** Whether there is prose that a mutation can neither read nor edit, and which may still meet a criterion. */
  get hasClosedDocuments(): boolean {
    return this.named(CLOSED_README).length + this.named(CLOSED_AT_ROOT).length > 0;
  }

  named(pattern: RegExp): Entry[] {
    return this.entries.filter(({ kind, path }) => kind !== "folder" && pattern.test(path));
  }

  bytes(path: string): Uint8Array {
    return Deno.readFileSync(join(this.root, path));
  }

  /** The other files that give the name of the one at `path`. */
  mentioning(path: string): TextFile[] {
    return this.texts.filter((file) => file.path !== path && file.text.includes(basename(path)));
  }

  /** The first script that a README says to run, and that lies exactly where the README says. */
  documentedScript(ending = SCRIPT): TextFile | undefined {
    const readmes = this.documents.filter(({ path }) => /(?:^|\/)readme[^/]*$/i.test(path))
      .sort((a, b) => a.path.split("/").length - b.path.split("/").length);
    const paths = readmes.flatMap(({ path, text }) =>
      [...text.matchAll(COMMAND), ...text.matchAll(INSTRUCTION)]
        .flatMap(([, name]) => [posix.normalize(name!), posix.join(posix.dirname(path), name!)])
    );
    const own = paths.filter((path) => ending.test(path) && !NOT_THE_STUDYS.test(path));
    const byPath = new Map(this.texts.map((file) => [file.path, file]));
    return own.map((path) => byPath.get(path)).find(Boolean);
  }

  /** A script of the workflow, which is all the code if the docs name none of it. */
  workflowScript(ending = SCRIPT): TextFile | undefined {
    const prose = this.documents.map(({ text }) => text).join("\n");
    return this.documentedScript(ending) ??
      (this.code.some(({ path }) => prose.includes(basename(path)))
        ? undefined
        : this.code.find(({ path }) => ending.test(path) && !NOT_THE_STUDYS.test(path)));
  }
}

function* walk(root: string, folder: string): Generator<Entry> {
  const children = readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name < b.name ? -1 : 1);
  for (const child of children.filter(({ name }) => name !== ".git")) {
    const absolute = join(folder, child.name);
    const path = relative(root, absolute).replaceAll(sep, "/");
    if (child.isSymbolicLink()) yield { path, kind: "symlink" };
    else if (child.isFile()) yield { path, kind: "file", text: textOf(absolute) };
    else if (child.isDirectory()) {
      yield { path, kind: "folder" };
      yield* walk(root, absolute);
    }
  }
}

function textOf(path: string): string | undefined {
  if (Deno.statSync(path).size > LARGEST_TEXT) return undefined;
  const bytes = Deno.readFileSync(path);
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
