import { baseName, extensionOf, wordSet } from "../../../core/package/names.ts";
import { isAddress, stemOf, UNKNOWN } from "../paths.ts";
import type { Site } from "./machine.ts";
import type { Process } from "./process.ts";

/** A command of a tool whose effect on files is known. */
interface Use {
  args: readonly string[];
  /** The arguments that are no options. */
  operands: string[];
  /** The value of the first of these options that is given. */
  option(...names: string[]): string | undefined;
  read(path: string | undefined, kind?: "code"): void;
  write(path: string | undefined): void;
  makeFolder(path: string | undefined): void;
  download(path: string, address?: string): void;
}

/** They leave nothing that a later step reads. */
const HARMLESS = wordSet(`
  ls rm rmdir chmod chown echo printf date sleep egrep uniq tr seq find which type hostname
  nproc uname whoami id df du free ps kill pkill killall clear ulimit module nvidia-smi tput diff cmp bc expr mktemp
  apt apt-get brew yum dnf pacman apk dpkg add-apt-repository activate deactivate pyenv rustup sha256sum md5sum less
  more tree ipykernel`);
const PRINTERS = "cat head tail zcat";
const FILTERS = "sort wc cut paste join awk grep sed";
const READERS = wordSet(`${PRINTERS} ${FILTERS}`);

function copy({ operands, read, write }: Use): void {
  const target = operands.length > 1 ? operands.at(-1)! : ".";
  for (const source of operands.length > 1 ? operands.slice(0, -1) : operands) {
    if (!source.includes(":")) read(source);
    if (extensionOf(target) === "") write(`${target}/${baseName(source.replace(/\/$/, ""))}`);
  }
  if (!/^\.*$|\/$/.test(target)) write(target);
}

function fetchTo(target: string | undefined, folder: string, { operands, download }: Use): void {
  const address = operands.find(isAddress);
  const name = address && /\.\w+$/.test(address) ? baseName(address) : UNKNOWN;
  download(target ?? `${folder}/${name}`, address ?? operands[0]);
}

function installPackages({ option, read }: Use): void {
  const list = option("-r", "--requirement", "-f", "--file");
  if (/\.(?:txt|in|ya?ml|lock)$/.test(list ?? "")) read(list, "code");
}

function makeEnvironment({ operands, download }: Use): void {
  download(operands.at(-1) ?? ".venv");
}

const UTILITIES: Record<string, (use: Use) => void> = {
  "cp mv rsync scp": copy,
  ln: (use) => copy({ ...use, read() {} }),
  mkdir: ({ operands, makeFolder }) => operands.forEach(makeFolder),
  "touch tee": ({ operands, write }) => operands.forEach(write),
  [PRINTERS]: ({ operands, read }) => operands.filter((word) => /[a-z]/i.test(word)).forEach((path) => read(path)),
  [FILTERS]({ operands, option, read, write }) {
    // Their other operands are patterns and programs.
    const tables = operands.filter((word) => /^[\w./*-]+\.[ct]sv$/.test(word));
    for (const path of tables) (path === option("-o", "--output") ? write : read)(path);
  },
  wget: (use) => fetchTo(use.option("-O", "--output-document"), use.option("-P", "--directory-prefix") ?? ".", use),
  curl: (use) => fetchTo(use.option("-o", "-Lo", "--output"), ".", use),
  "gdown kaggle gsutil aws zenodo_get huggingface-cli hf prefetch fasterq-dump dvc aria2c": (use) =>
    fetchTo(use.option("-O", "-o", "-p", "--output", "--local-dir"), ".", use),
  git({ operands: [verb, ...rest], download }) {
    const at = rest.findIndex((word) => isAddress(word) || word.includes(UNKNOWN));
    if (verb === "clone" && at >= 0) {
      download(rest[at + 1] ?? baseName(rest[at]!.replace(/\/$/, "")).replace(/\.git$/, ""), rest[at]);
    }
  },
  "unzip unrar 7z 7za": ({ operands, option, read, download }) => {
    const archive = operands.find((word) => extensionOf(word) !== "");
    read(archive);
    download(`${option("-d") ?? "."}/${UNKNOWN}`);
    if (archive) download(`${option("-d") ?? "."}/${stemOf(archive)}`);
  },
  tar({ args, operands, option, read, write, download }) {
    const archive = operands.find((word) => /\.(?:tar|t[gbx]z)|\*/.test(word));
    if (!/^-?\w*x|^--extract/.test(args[0] ?? "") && !args.includes("-x")) return write(archive);
    read(archive);
    download(`${option("-C", "--directory") ?? "."}/${UNKNOWN}`);
    if (archive) download(`${option("-C", "--directory") ?? "."}/${baseName(archive).replace(/\.t.*/, "")}`);
  },
  "gunzip bunzip2 unxz unzstd gzip bzip2 xz zstd": ({ operands, write }) =>
    operands.forEach((path) =>
      write(/\.(?:gz|bz2|xz|zst)$/.test(path) ? path.replace(/\.\w+$/, "") : `${path}.${UNKNOWN}`)
    ),
  "pip pip2 pip3 conda mamba micromamba uv poetry pipenv": installPackages,
  "venv virtualenv": makeEnvironment,
};

const BY_PROGRAM = new Map(
  Object.entries(UTILITIES).flatMap(([programs, run]) => programs.split(" ").map((program) => [program, run] as const)),
);

export function changesFiles(program: string): boolean {
  return (BY_PROGRAM.has(program) && !READERS.has(program)) || program === "chmod";
}

export function isUtility(program: string): boolean {
  return BY_PROGRAM.has(program) || HARMLESS.has(program);
}

/** False if nothing is known of the program. */
export function runUtility(program: string, args: readonly string[], process: Process, site: Site): boolean {
  if (BY_PROGRAM.get(program) === installPackages) process.setUp(program, args, site);
  BY_PROGRAM.get(program)?.({
    args,
    operands: args.filter((word) => !word.startsWith("-")),
    option(...names) {
      const at = args.findIndex((word) => names.includes(word.split("=", 1)[0]!));
      return at < 0 ? undefined : /=(.*)/.exec(args[at]!)?.[1] ?? args[at + 1];
    },
    // A tool that lacks its file says so and the script goes on, often as its authors meant.
    read: (path, kind) =>
      path && process.read({ ...site, path, reach: kind || site.reach !== "always" ? site.reach : "perhaps" }, kind),
    write: (path) => path && process.write({ ...site, path }, { makesFolders: program !== "tee" }),
    makeFolder: (path) => path && process.makeFolder({ ...site, path }),
    download: (path, address) => process.download({ ...site, path }, address),
  });
  return isUtility(program);
}
