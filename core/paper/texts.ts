/** Opens the text files that a paper is written in, from a folder or an archive, and nothing outside it. */
import { join, posix } from "node:path";
import { InputError } from "../system/errors.ts";
import { sha256Hex } from "../system/hash.ts";
import { textOf } from "../package/contents.ts";
import { splitLines } from "../package/decode.ts";
import { WHOLE_DOCUMENT_BYTES } from "../package/limits.ts";
import { depthOf, extensionOf, folderOf, isNamedAsArchive } from "../package/names.ts";
import { openPackage } from "../package/open.ts";
import type { FileText } from "../package/types.ts";
import { PAPER_LIMITS } from "./limits.ts";
import type { Includer, PaperFile } from "./types.ts";

export type Opener = (path: string) => PaperFile | undefined;

export function textFile(path: string, bytes: Uint8Array): PaperFile {
  const read = bytes.subarray(0, WHOLE_DOCUMENT_BYTES);
  return limited({ path, sha256: sha256Hex(bytes), size: bytes.length }, textOf({ path, size: bytes.length }, read));
}

function limited(file: PaperFile, { lines, complete }: FileText): PaperFile {
  const text = lines.join("\n");
  const isCut = !complete || text.length > PAPER_LIMITS.characters;
  return { ...file, lines: splitLines(text.slice(0, PAPER_LIMITS.characters)), ...isCut && { isCut } };
}

/** No link is followed, as it could lead out of the folder. */
export function openerOnDisk(folder: string): Opener {
  return (path) => {
    let reached = folder;
    try {
      for (const name of path.split("/")) if (Deno.lstatSync(reached = join(reached, name)).isSymlink) return undefined;
      const { isFile, size } = Deno.lstatSync(reached);
      return isFile && size <= PAPER_LIMITS.fileBytes ? textFile(path, Deno.readFileSync(reached)) : undefined;
    } catch {
      return undefined;
    }
  };
}

/** A LaTeX project as Overleaf or arXiv exports it. Its main file is the largest with a document class at the top. */
export async function openProject(source: string, name: string): Promise<{ main: PaperFile; open: Opener }> {
  // A package's archive is told by its name, which a download from arXiv lacks.
  const packed = Deno.statSync(source).isFile && !isNamedAsArchive(name) ? `${name}.gz` : name;
  const project = await openPackage(source, { name: packed, limits: { documents: 0, workbooks: 0 } });
  const byPath = new Map(project.files.map((file) => [file.path, file]));
  const open: Opener = (path) => {
    const file = byPath.get(path);
    const text = file && project.text(file);
    return text && limited({ path, sha256: file.sha256, size: file.size }, text);
  };
  const main = project.files.filter(({ path }) => extensionOf(path) === "tex" || project.files.length === 1)
    .sort((a, b) =>
      depthOf(a.path) - depthOf(b.path) || Number(/main|paper/i.test(b.path)) - Number(/main|paper/i.test(a.path)) ||
      b.size - a.size
    )
    .values().map(({ path }) => open(path))
    .find((file) =>
      file?.lines?.some((line) => /^\s*\\document(?:class|style)(?!.*\{(?:standalone|beamer|subfiles)\})/.test(line))
    );
  if (main) return { main, open };
  throw new InputError(`${name} holds no LaTeX document. Give the paper's PDF, LaTeX, Markdown or Word file itself.`);
}

/** Includes each file once, within the limits. `files` and `missing` fill as it is used. */
export function includerFor(
  main: PaperFile,
  open: Opener,
): { include: Includer; files: PaperFile[]; missing: string[] } {
  const [files, missing]: [PaperFile[], string[]] = [[main], []];
  const lengthOf = ({ path, lines = [] }: PaperFile): number => path.endsWith(".bib") ? 0 : lines.join("\n").length;
  let prose = lengthOf(main);
  const include: Includer = (...names) => {
    const paths = names.map((name) => posix.join(folderOf(main.path), name)).filter((path) =>
      !/^\.\.(?:\/|$)|^\/|\\/.test(path)
    );
    if (files.some(({ path }) => paths.includes(path))) return undefined;
    const hasRoom = files.length < PAPER_LIMITS.includedFiles && prose < PAPER_LIMITS.characters;
    const file = hasRoom ? paths.values().map(open).find(Boolean) : undefined;
    if (!file) return void missing.push(names.at(-1)!);
    files.push(file);
    prose += lengthOf(file);
    return file;
  };
  return { include, files, missing };
}
