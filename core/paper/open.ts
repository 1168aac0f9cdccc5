import { basename, dirname } from "node:path";
import { InputError } from "../errors.ts";
import { sha256Hex } from "../hash.ts";
import { UnreadableContent } from "../package/bytes.ts";
import { latin1, looksLikeText } from "../package/decode.ts";
import { isNamedAsArchive, signatureOf } from "../package/form.ts";
import { MIB } from "../package/limits.ts";
import { loaded, LoadError } from "../package/loading.ts";
import { extensionOf } from "../package/names.ts";
import { causeOf } from "../package/source.ts";
import type { Warning } from "../package/types.ts";
import { illegibilityOf } from "./legibility.ts";
import { PAPER_LIMITS } from "./limits.ts";
import { paperFormOf } from "./source.ts";
import { abstractOf, placeBlocks, summaryOf } from "./structure.ts";
import { includerFor, type Opener, openerOnDisk, openProject, textFile } from "./texts.ts";
import type { Draft, Paper, PaperFile, PaperForm } from "./types.ts";

interface Read {
  form: PaperForm;
  files: PaperFile[];
  drafts: Draft[];
  pages?: number;
  /** What was not read, to go on from "Of paper.pdf, ". */
  gap?: string;
}

const FORMATS = "Give a PDF, LaTeX, Markdown or Word file";

/** Reads the paper at the absolute path `path`: a file, or a LaTeX project. Throws `InputError` if it cannot. */
export async function openPaper(path: string, name: string = basename(path)): Promise<Paper> {
  const { isDirectory, size } = Deno.statSync(path);
  if (isDirectory || isNamedAsArchive(name)) {
    const { main, open } = await openProject(path, name);
    return paperOf(await readProject(main, open));
  }
  if (size > PAPER_LIMITS.fileBytes) {
    const limit = `${PAPER_LIMITS.fileBytes / MIB} MB`;
    throw new InputError(
      `${name} is larger than ${limit}. Give a copy with smaller images, or without its data appendix.`,
    );
  }
  const bytes = await Deno.readFile(path).catch((error: unknown) => {
    throw new InputError(`${name} cannot be read: ${causeOf(error, name)}. Check its permissions.`, { cause: error });
  });
  return await paperFrom(name, bytes, openerOnDisk(dirname(path)));
}

/** `open` gives the files that a LaTeX paper includes. */
export async function paperFrom(name: string, bytes: Uint8Array, open: Opener = () => undefined): Promise<Paper> {
  if (bytes.length === 0) throw new InputError(`${name} is empty. ${FORMATS}.`);
  try {
    return paperOf(await read(name, bytes, open));
  } catch (error) {
    if (error instanceof InputError || error instanceof LoadError) throw error;
    const cause = error instanceof UnreadableContent ? error.message : "it is damaged, or not what its name says";
    throw new InputError(`${name} cannot be read: ${cause}. Export the paper again, as a plain PDF.`, { cause: error });
  }
}

async function read(name: string, bytes: Uint8Array, open: Opener): Promise<Read> {
  const files = [{ path: name, sha256: sha256Hex(bytes), size: bytes.length }];
  const form = paperFormOf(name);
  if (form === "pdf" || (!form && latin1(bytes.subarray(0, 1024)).includes("%PDF-"))) {
    const { drafts, pages, pagesRead } = await (await loaded(import("./pdf/read.ts"))).readPdf(bytes);
    const gap = pagesRead < pages ? `only the first ${pagesRead} of ${pages} pages were read` : undefined;
    return { form: "pdf", files, drafts, pages, gap };
  }
  const { readMarkdown } = await loaded(import("./markdown.ts"));
  if (form === "word") {
    if (signatureOf(bytes) === "ole") {
      throw new InputError(`${name} is in Word's old format, or has a password. Save it as a plain .docx or PDF.`);
    }
    const { lines } = extensionOf(name) === "odt"
      ? await (await loaded(import("../package/documents/odt.ts"))).odtText(bytes)
      : await (await loaded(import("../package/documents/docx.ts"))).docxText(bytes);
    return { form, files, drafts: readMarkdown(lines) };
  }
  if ((!form && extensionOf(name) !== "txt") || !looksLikeText(bytes)) {
    throw new InputError(`${name} is no paper that can be read. ${FORMATS}.`);
  }
  const file = textFile(name, bytes);
  if (form === "latex") return await readProject(file, open);
  const gap = bytes.length > PAPER_LIMITS.characters ? "only the start was read" : undefined;
  const included = includerFor(file, open);
  return { form: "markdown", files: included.files, drafts: readMarkdown(file.lines!, file, included.include), gap };
}

async function readProject(main: PaperFile, open: Opener): Promise<Read> {
  const { include, files, missing } = includerFor(main, open);
  const drafts = (await loaded(import("./latex/read.ts"))).readLatex(main, include);
  const unread = missing.filter((name) => !name.endsWith(".bbl"));
  const gap = main.size > PAPER_LIMITS.characters
    ? "only the start was read"
    : unread.length > 0
    ? `these included files were not read, as they are not in its folder or are past the limits: ${
      unread.slice(0, 8).join(", ")
    }`
    : undefined;
  return { form: "latex", files, drafts, gap };
}

function paperOf({ form, files, drafts, pages, gap }: Read): Paper {
  const { path } = files[0]!;
  const blocks = placeBlocks(drafts);
  const abstract = abstractOf(blocks);
  const illegible = illegibilityOf(path, blocks, pages ?? null);
  const warnings: Warning[] = [
    ...illegible ? [{ code: `paper-${illegible.kind}`, message: illegible.message }] : [],
    ...gap ? [{ code: "paper-incomplete", message: `Of ${path}, ${gap}.` }] : [],
  ];
  const title = blocks.find(({ kind }) => kind === "title")?.text.replace(/\[\^[^\]]*\]|\^[\d*∗⋆†]+/g, "").trim() ?? "";
  const summary = summaryOf(abstract, blocks);
  return { files, form, pages: pages ?? null, complete: !gap, title, abstract, summary, blocks, illegible, warnings };
}
