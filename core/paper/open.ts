import { basename, dirname } from "node:path";
import { InputError } from "../system/errors.ts";
import { sha256Hex } from "../system/hash.ts";
import { UnreadableContent } from "../package/bytes.ts";
import { isNamedAsArchive } from "../package/names.ts";
import { signatureOf } from "../package/form.ts";
import { MIB } from "../package/limits.ts";
import { loaded, LoadError } from "../package/loading.ts";
import { whyUnreadable } from "../package/source.ts";
import type { Warning } from "../package/types.ts";
import { formIn } from "./form.ts";
import { illegibilityOf } from "./legibility.ts";
import { PAPER_LIMITS } from "./limits.ts";
import { addressesIn } from "./links/addresses.ts";
import { paperFormOf } from "./source.ts";
import { abstractOf, placeBlocks, summaryOf } from "./structure.ts";
import { includerFor, type Opener, openerOnDisk, openProject, textFile } from "./texts.ts";
import type { Draft, Paper, PaperFile, PaperForm } from "./types.ts";
import { wordText } from "./word.ts";

interface Read {
  form: PaperForm;
  files: PaperFile[];
  drafts: Draft[];
  pages?: number;
  /** What was not read, to go on from "Of paper.pdf, ". */
  gap?: string;
}

const ONLY_THE_START = "only the start was read";

/** Reads the paper at the absolute path `path`: a file, or a LaTeX project. Throws `InputError` if it cannot. */
export async function openPaper(path: string, name: string = basename(path)): Promise<Paper> {
  const unreadable = (error: unknown): never => {
    const message = `${name} cannot be read: ${whyUnreadable(error, name)}. Check its path and its permissions.`;
    throw new InputError(message, { cause: error });
  };
  const { isDirectory, size } = await Deno.stat(path).catch(unreadable);
  const asProject = async (): Promise<Paper> => {
    const { main, open } = await openProject(path, name);
    return await explained(main.path, () => readProject(main, open));
  };
  if (isDirectory || isNamedAsArchive(name)) return await asProject();
  if (size > PAPER_LIMITS.fileBytes) {
    const limit = `${PAPER_LIMITS.fileBytes / MIB} MB`;
    throw new InputError(
      `${name} is larger than ${limit}. Give a copy with smaller images, or without its data appendix.`,
    );
  }
  const bytes = await Deno.readFile(path).catch(unreadable);
  // arXiv serves a paper's source under its bare id.
  if (!paperFormOf(name) && signatureOf(bytes) === "gzip") return await asProject();
  return await paperFrom(name, bytes, openerOnDisk(dirname(path)));
}

/** `open` gives the files that a LaTeX paper includes. */
export async function paperFrom(name: string, bytes: Uint8Array, open: Opener = () => undefined): Promise<Paper> {
  return await explained(name, () => read(name, bytes, open));
}

/** Whatever a library throws on a damaged file becomes an `InputError`. */
async function explained(name: string, read: () => Promise<Read>): Promise<Paper> {
  try {
    return paperOf(await read());
  } catch (error) {
    if (error instanceof InputError || error instanceof LoadError) throw error;
    const problem = error instanceof UnreadableContent
      ? `${error.message}. ${error.reason === "encrypted" ? "Save a copy without one" : "Give the paper as a PDF"}`
      : "it is damaged or cut short. Download or export it again";
    throw new InputError(`${name} cannot be read: ${problem}.`, { cause: error });
  }
}

async function read(name: string, bytes: Uint8Array, open: Opener): Promise<Read> {
  const files = [{ path: name, sha256: sha256Hex(bytes), size: bytes.length }];
  const form = formIn(name, bytes);
  if (form === "pdf") {
    const { drafts, pages, pagesRead, cutPages } = await (await loaded(import("./pdf/read.ts"))).readPdf(bytes);
    const gap = pagesRead < pages
      ? `only the first ${pagesRead} of ${pages} pages were read`
      : cutPages.length > 0
      ? `only a part of page ${cutPages.slice(0, 8).join(", ")} was read`
      : undefined;
    return { form, files, drafts, pages, gap };
  }
  if (form === "latex") return await readProject(textFile(name, bytes), open);
  const { readMarkdown } = await loaded(import("./markdown/read.ts"));
  if (form === "word") {
    const { lines, complete } = await wordText(bytes);
    return { form, files, drafts: readMarkdown(lines), gap: complete ? undefined : ONLY_THE_START };
  }
  const file = textFile(name, bytes);
  const included = includerFor(file, open);
  const drafts = readMarkdown(file.lines!, file, included.include);
  return { form, files: included.files, drafts, gap: gapIn(included) };
}

async function readProject(main: PaperFile, open: Opener): Promise<Read> {
  const included = includerFor(main, open);
  const { drafts, complete } = (await loaded(import("./latex/read.ts"))).readLatex(main, included.include);
  const gap = complete
    ? undefined
    : "some LaTeX commands were not carried out, as they nest or expand past the limits. Give the PDF to have all of it read";
  return { form: "latex", files: included.files, drafts, gap: gapIn(included) ?? gap };
}

function gapIn({ files, missing }: { files: PaperFile[]; missing: string[] }): string | undefined {
  const cut = files.find(({ isCut }) => isCut);
  if (cut) return cut === files[0] ? ONLY_THE_START : `only the start of the included ${cut.path} was read`;
  // Either of a bibliography's two forms will do.
  const isListed = files.some(({ path }) => path.endsWith(".bbl"));
  const unread = [...new Set(missing)].filter((name) => !name.endsWith(".bbl") && !(isListed && name.endsWith(".bib")));
  if (unread.length === 0) return undefined;
  return "these included files were not read, as they are missing, outside its folder or past the limits: " +
    `${unread.slice(0, 8).join(", ")}${unread.length > 8 ? " and others" : ""}. Give the PDF to have all of it read`;
}

function paperOf({ form, files, drafts, pages, gap }: Read): Paper {
  const { path } = files[0]!;
  const blocks = placeBlocks(drafts);
  if (blocks.reduce((count, { text }) => count + addressesIn(text).length, 0) > PAPER_LIMITS.links) {
    gap ??= `only the first ${PAPER_LIMITS.links.toLocaleString("en")} links were weighed`;
  }
  if (blocks.length === 0 && form !== "pdf") {
    throw new InputError(`${path} holds no text${gap ? `, and ${gap}` : ". Give the paper's main file, or its PDF"}.`);
  }
  const abstract = abstractOf(blocks);
  const illegible = illegibilityOf(path, blocks, pages ?? null);
  const warnings: Warning[] = [
    ...illegible ? [{ code: `paper-${illegible.kind}`, message: illegible.message }] : [],
    ...gap ? [{ code: "paper-incomplete", message: `Of ${path}, ${gap}.` }] : [],
  ];
  const title = blocks.find(({ kind }) => kind === "title")?.text.replace(/\[\^[^[\]]*\]|\^[\d*∗⋆†]+/g, "").trim() ??
    "";
  const summary = summaryOf(abstract, blocks);
  return { files, form, pages: pages ?? null, complete: !gap, title, abstract, summary, blocks, illegible, warnings };
}
