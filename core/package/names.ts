/** Joins an archive's path to its member's. */
export const INSIDE = "!/";

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** In lower case, without the dot. Empty for `Makefile` and `.gitignore`. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot + 1).toLowerCase() : "";
}

/** The folder that holds a file or folder, with its final slash. Empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
}

/** The deepest folder that holds every file, with its final slash. `files` are sorted by path. */
export function commonFolder(files: readonly { path: string }[]): string {
  let folder = folderOf(files[0]?.path ?? "");
  while (folder && !files.at(-1)!.path.startsWith(folder)) folder = folderOf(folder);
  return folder;
}

export function depthOf(path: string): number {
  let depth = 0;
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) depth++;
  return depth;
}

/** A set written as words, which reads better than a long list of quoted strings. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** A file or variable name as lower-case words: `rawData_v2.csv` gives "raw data v2 csv". */
export function spacedWords(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[^\p{L}\d]+/gu, " ").trim().toLowerCase();
}

const LITTER = wordSet(`.git .hg .svn __MACOSX .DS_Store .Spotlight-V100 .Trashes .fseventsd .AppleDouble
  Thumbs.db desktop.ini Desktop.ini $RECYCLE.BIN`);

/** What version control, file browsers and office programs leave behind. It is no part of a package. */
export function isLitter(name: string): boolean {
  return LITTER.has(name) || /^(?:\._|~\$|\.~lock\.)/.test(name);
}

const REPOSITORY_SETTINGS =
  /(?:^|\/)\.(?:git\/(?:.+\/)?(?:config(?:\.worktree)?|[^/]{0,20}credentials|FETCH_HEAD|logs\/HEAD)|hg\/hgrc)$/;

/** Files of version control that hold the addresses of remotes, and with them any password or token. */
export function isRepositorySettings(path: string): boolean {
  return REPOSITORY_SETTINGS.test(path);
}

/** macOS writes `é` as two code points, and people type it as one. */
export function composed(name: string): string {
  return /[^ -~]/.test(name) ? name.normalize("NFC") : name;
}

const README = /read[ _-]?me|liesmich|lisez-?moi|l[eé]ame|leia-?me/i;
const DOCUMENTATION = new RegExp(
  "guide|install|instruct|manual|how.?to|getting.?started|tutorial|documentation|overview|requirements|licen[cs]e" +
    "|appendix|supplement|code.?book|dictionary|variables|metadata|data.?(?:sheet|description|availab)" +
    "|questionn?aire|survey|interview|protocol|consent|ethic|(?<![a-z])irb|pre-?regist|artifact|replication",
  "i",
);

export function isReadme(path: string): boolean {
  return README.test(baseName(path));
}

export function isNamedAsDocumentation(path: string): boolean {
  return isReadme(path) || DOCUMENTATION.test(baseName(path));
}

const PROSE = wordSet("md markdown rst adoc asciidoc org tex cff bib rd pdf docx doc odt rtf");
const CODE = wordSet(
  `py pyx ipynb r rmd qmd rnw do doh ado mata m mlx jl java kt scala groovy js mjs cjs jsx ts tsx c h cc
  cpp cxx hpp hh cu cuh rs go sh bash zsh bat cmd ps1 sas sps sql stan f f90 f95 pl rb php cs swift lua hs ml v nf smk
  mk cmake gradle sbt slurm sbatch toml yml yaml cfg ini lock nix def mod gms`,
);
const CODE_NAME =
  /^(?:requirements.*|(?:package|package-lock|codemeta|\.zenodo|.*(?:config|params|settings))\.json|(?:pom|build)\.xml|cmakelists\.txt)$/i;
const TABLE = wordSet("csv tsv tab psv dat data arff jsonl ndjson xlsx xlsm xls ods");

export type Role = "docs" | "code" | "data";

/** What a file is probably for, by its name alone. It orders work under a budget, and decides no verdict. */
export function roleOf(path: string): Role {
  const extension = extensionOf(path);
  if (PROSE.has(extension) || isReadme(path)) return "docs";
  if (CODE.has(extension) || CODE_NAME.test(baseName(path))) return "code";
  if (extension === "" || extension === "txt" || extension === "html") {
    if (isNamedAsDocumentation(path)) return "docs";
  }
  return extension === "" || /^dockerfile/i.test(baseName(path)) ? "code" : "data";
}

export function isNamedAsTable(path: string): boolean {
  return TABLE.has(extensionOf(path));
}

const ARCHIVES = wordSet("zip tar gz tgz bz2 tbz tbz2 xz txz 7z rar zst tzst");
const NUMBERED_PART = /\.(?:(?:zip|7z|rar|tar|tgz|gz|bz2|xz|zst)\.(?:\d{2,3}|part-?[a-z\d]{1,3}|a[a-z])|z\d\d)$/i;

export function isNamedAsArchive(path: string): boolean {
  return ARCHIVES.has(extensionOf(path)) || NUMBERED_PART.test(path);
}

/** `code.7z.001`, `code.z01` or `code.part1.rar`. */
export function isNamedAsSplitArchive(path: string): boolean {
  return NUMBERED_PART.test(path) || /\.part\d{1,4}\.rar$/i.test(path);
}

/** Whether `name` fits `pattern`, where `*` stands for any text. Takes linear time, which a regular expression would not. */
export function fitsPattern(name: string, pattern: string): boolean {
  if (!pattern.includes("*")) return name === pattern;
  const pieces = pattern.split("*");
  const [first, last] = [pieces[0]!, pieces.at(-1)!];
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces.slice(1, -1)) {
    position = name.indexOf(piece, position);
    if (position < 0) return false;
    position += piece.length;
  }
  return name.length - last.length >= position && name.endsWith(last);
}
