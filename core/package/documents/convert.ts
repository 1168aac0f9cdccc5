import { UnreadableContent } from "../bytes.ts";
import { signatureOf } from "../form.ts";
import { MIB, WHOLE_DOCUMENT_BYTES } from "../limits.ts";
import type { ListedFile, Listing } from "../listing.ts";
import { loaded, LoadError } from "../loading.ts";
import { commonFolder, depthOf, extensionOf, isReadme } from "../names.ts";
import type { FileText } from "../types.ts";
import { documentRank, isLiveScript } from "./ranking.ts";

/** Pages read of a PDF, by its rank. A paper's first pages say what it is; a README is needed in full. */
const PAGES_BY_RANK = [60, 12, 2, 4];
/** Of the documents that are not named as documentation, only the shallowest few are read. */
const UNNAMED_DOCUMENTS = 6;
/** PDFs that are looked into to tell plots from prose. */
const SNIFFED_PDFS = 300;
/** Rows of workbooks after which the others are sampled more briefly. */
const FULLY_SAMPLED_ROWS = 5000;
const CONVERTED_BYTES = 192 * MIB;
const PAST_THE_LIMITS = new UnreadableContent("too-large", "it is past the limits on documents");

interface Extent {
  pages: number;
  /** A shorter sample of each sheet. */
  isBrief: boolean;
  seconds: number;
}

/** Turns documents and workbooks into text, the most telling first, until the budget is spent. */
export async function convertDocuments(listing: Listing): Promise<void> {
  const { contents, limits } = listing;
  const wrapper = commonFolder(listing.files);
  // The paper is no part of the package's own docs, but may be all that a package without a README has.
  const lastRank = listing.files.some(({ path, setAside }) => !setAside && isReadme(path)) ? 2 : 3;
  const candidates: { file: ListedFile; rank: number; depth: number }[] = [];
  for (const file of listing.files) {
    if (file.form !== "document" && file.form !== "workbook") continue;
    if (file.unreadable || contents.needNoText.has(file)) continue;
    const rank = documentRank(file, wrapper, () => undefined);
    if (rank === "plot") contents.needNoText.add(file);
    else if (file.setAside) continue;
    else if (rank !== "output" && rank <= lastRank) candidates.push({ file, rank, depth: depthOf(file.path) });
    else {
      const kind = rank === "output" ? "an output of the code" : "a paper or slides";
      contents.gaps.set(file, { read: "none", reason: `was taken for ${kind}, and not read as part of the docs` });
    }
  }
  candidates.sort((a, b) => a.rank - b.rank || a.depth - b.depth);
  const left = {
    document: limits.documents,
    workbook: limits.workbooks,
    pages: limits.pdfPages,
    unnamed: UNNAMED_DOCUMENTS,
    sniffed: SNIFFED_PDFS,
    rows: FULLY_SAMPLED_ROWS,
    bytes: CONVERTED_BYTES,
  };

  for (const { file, rank } of candidates) {
    const form = file.form as "document" | "workbook";
    const isPdf = extensionOf(file.path) === "pdf";
    const isUnnamed = form === "document" && rank >= 2;
    // Code is quick to convert, and all of it counts.
    const isCode = isLiveScript(file.path);
    const hasRoom = isCode || (left[form] > 0 && (!isPdf || left.pages > 0) && (!isUnnamed || left.unnamed > 0));
    const fits = file.size <= Math.min(WHOLE_DOCUMENT_BYTES, left.bytes);
    const stored = fits && (hasRoom || (isPdf && left.sniffed > 0)) ? contents.bytes(file, true) : undefined;
    const bytes = stored?.length === file.size ? stored : undefined;
    if (isPdf) left.sniffed--;
    left.bytes -= bytes?.length ?? 0;
    if (documentRank(file, wrapper, () => bytes) === "plot") {
      contents.needNoText.add(file);
      continue;
    }
    try {
      if (!bytes || !hasRoom) throw PAST_THE_LIMITS;
      const pages = Math.min(left.pages, PAGES_BY_RANK[rank]!);
      const text = await convert(file, bytes, { pages, isBrief: left.rows <= 0, seconds: limits.documentSeconds });
      if (form === "workbook") left.rows -= text.lines.length;
      contents.converted.set(file, text);
      if (!text.complete) contents.gaps.set(file, { read: "part", reason: partRead(file, text) });
      if (isPdf) left.pages -= text.origin?.(text.lines.length).page ?? 1;
    } catch (error) {
      if (error instanceof LoadError) throw error;
      giveUp(listing, file, rank, error);
    }
    if (!bytes || !hasRoom || isCode) continue;
    left[form]--;
    if (isUnnamed) left.unnamed--;
  }
}

async function convert(file: ListedFile, bytes: Uint8Array, { pages, isBrief, seconds }: Extent): Promise<FileText> {
  const extension = extensionOf(file.path);
  const signature = signatureOf(bytes);
  let text: FileText;
  if (signature === "ole") {
    // Office stores a password-protected file of the new formats in the old container.
    if (extension.length === 4) throw new UnreadableContent("encrypted", "it is protected by a password");
    const old = file.form === "workbook" ? "xls" : "doc";
    throw new UnreadableContent(
      "unsupported",
      `it is in the old .${old} format, whose ${
        old === "xls" ? "rows and columns" : "paragraphs"
      } are not read; save it as .${old}x`,
    );
  } else if (signature === "rtf") text = (await loaded(import("./rtf.ts"))).rtfText(bytes);
  else if (signature !== "zip") text = await (await loaded(import("./pdf.ts"))).pdfText(bytes, pages, seconds);
  else if (extension === "mlx") return await (await loaded(import("./live-script.ts"))).liveScriptText(bytes);
  else if (extension === "odt") text = await (await loaded(import("./odt.ts"))).odtText(bytes);
  else if (extension === "ods") text = await (await loaded(import("./ods.ts"))).odsText(bytes);
  else if (file.form === "workbook") text = await (await loaded(import("./xlsx.ts"))).xlsxText(bytes, isBrief);
  else text = await (await loaded(import("./docx.ts"))).docxText(bytes, seconds);
  if (file.form === "document" && text.lines.every((line) => line.trim() === "")) {
    throw new UnreadableContent("no-text", "it holds no text, and may be a scan");
  }
  return text;
}

function partRead({ form }: ListedFile, text: FileText): string {
  if (form === "workbook") return "is large, and only the first rows of its sheets were read";
  const page = text.origin?.(text.lines.length).page;
  return page === undefined ? "is long, and only its start was read" : `was read only as far as page ${page}`;
}

function giveUp(listing: Listing, file: ListedFile, rank: number, error: unknown): void {
  const cause = error instanceof UnreadableContent
    ? error
    : new UnreadableContent("corrupt", "it is damaged, or not what its name says");
  const { reason, message } = cause;
  listing.markUnreadable(file, cause);
  if (cause === PAST_THE_LIMITS && rank > 0) {
    listing.warnOnce(
      "documents-not-read",
      "Some documents and workbooks were hashed but not read, as there are many or they are large. " +
        "READMEs and files named as documentation were read first.",
    );
  } else if (rank < 2 || (reason !== "no-text" && reason !== "unsupported")) {
    listing.warn("unreadable-document", file.path, `${file.path} was not read: ${message}.`);
  }
}
