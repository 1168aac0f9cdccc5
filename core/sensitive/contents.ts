// deno-lint-ignore-file no-control-regex
/** Chooses a reader for a file by its first bytes. Each is loaded only if the package has its format. */
import { Buffer } from "node:buffer";
import { asChunks, type Bytes, bytesOf, type Chunks, chunksOf, UnreadableContent } from "../package/bytes.ts";
import { FORM_BYTES, formOf, isArchiveSignature, signatureOf } from "../package/form.ts";
import { MIB } from "../package/limits.ts";
import { loaded } from "../package/loading.ts";
import { extensionOf, wordSet } from "../package/names.ts";
import type { FileText } from "../package/types.ts";
import type { FileSearch } from "./file-search.ts";
import { DelimitedRows } from "./formats/records.ts";
import { searchSpss } from "./formats/spss.ts";
import { searchStata } from "./formats/stata.ts";
import { byteText, inflated, MAX_PART_BYTES, partTooLarge, searchStrings } from "./formats/strings.ts";
import { searchText } from "./formats/text.ts";

/** A file, or something inside it, such as a part of a Word file or what an .rds file unpacks to. */
export interface Content {
  name: string;
  depth: number;
  /** The rows that other criteria read, if a workbook was converted for them. */
  known?: FileText;
}

/** `strings` where all its text can be had from a stream, although its columns cannot. */
type Reader = { read(bytes: Bytes, search: FileSearch, content: Content): Promise<void> | void; strings?: true };

/** What a stream's reader may gather, where it needs random access. */
export const MAX_HELD_BYTES = 64 * MIB;
const MAX_DEPTH = 3;
/** Pictures, sound, video, fonts and compiled programs. */
const NOT_TEXT = wordSet(`png jpg jpeg gif bmp tif tiff webp ico icns heic avif eps emf wmf psd ai exr pgm ppm pfm
  mp3 wav flac ogg m4a mp4 m4v avi mov mkv webm ttf otf woff woff2 eot pfb
  class jar exe dll so dylib o a lib plugin wasm mex mexa64 mexw64 mexmaci64`);
/** PyTorch's tensors. */
const TENSOR = /\/data\/\d+$/;
const NUMERIC_ARRAY = /^\x93NUMPY[^]{4,6}\{'descr': '[<>|=][biufc]\d/;
const NOT_READ: readonly (readonly [start: RegExp, reason: string])[] = [
  [/^(?:Salted__|age-encryption\.org|\0GITCRYPT)/, "is encrypted"],
  [/^# v\d git bundle|^PACK\0\0\0/, "holds git history, which is not searched"],
  [/^[^]{0,1024}SASYZCR2/, "is in SAS's binary compression, which is not read"],
  [
    /^(?:\x04"M\x18|\x0b\x0e\x0a[\x0c\xc1\xcd]|\x1f\x9d|\]\0\0[^]{2}\xff{8}|ORC|Obj\x01|root\0|PARE|[^]{8}DUCK)/,
    "is in a compressed format that is not read",
  ],
];
const NOT_READ_ENDINGS = new Map([
  ["fst", "is in a compressed format that is not read"],
  ["gpg", "is encrypted"],
  ["kdbx", "is encrypted"],
]);

const READERS: readonly (readonly [start: RegExp, Reader])[] = [
  [/^<stata_dta>/, { read: searchStata, strings: true }],
  [/^[qrs][\x01\x02]\x01[^]{104,106}?\0/, { read: searchStata, strings: true }],
  [/^\$FL[23]/, { read: searchSpss }],
  [/^(?:RDX[23]\n)?X\n\0\0\0/, {
    read: async (bytes, search) => (await loaded(import("./formats/r-data.ts"))).searchRData(bytes, search),
    strings: true,
  }],
  [/^(?:[^]{512})?\x89HDF\r\n\x1a\n/, {
    read: async (bytes, search) => (await loaded(import("./formats/hdf5.ts"))).searchHdf5(bytes, search),
  }],
  [/^MATLAB 5\.0/, {
    read: async (bytes, search) => (await loaded(import("./formats/matlab.ts"))).searchMatlab(bytes, search),
  }],
  [/^SQLite format 3\0/, {
    read: async (bytes, search) => (await loaded(import("./formats/sqlite.ts"))).searchSqlite(bytes, search),
  }],
  [/^PAR1/, {
    read: async (bytes, search) => (await loaded(import("./formats/parquet.ts"))).searchParquet(bytes, search),
  }],
  [/^ARROW1/, {
    read: async (bytes, search) => (await loaded(import("./formats/arrow.ts"))).searchArrow(bytes, search),
  }],
  [/^\xd0\xcf.\xe0/, {
    read: async (bytes, search) => (await loaded(import("./formats/old-office.ts"))).searchOldOffice(bytes, search),
  }],
  [/^\s{0,200}%PDF-/, {
    read: async (bytes, search) => (await loaded(import("./formats/pdf.ts"))).searchPdf(bytes, search),
  }],
  [/^\{\\rtf/, { read: searchRtf }],
];

export function holdsNoText(name: string): boolean {
  return NOT_TEXT.has(extensionOf(name));
}

/** The reader of a format that needs random access. */
export function readerFor(name: string, start: Uint8Array): Reader | undefined {
  if (signatureOf(start) === "xz") return { read: postponeMembers };
  if (isArchiveSignature(signatureOf(start))) return { read: searchMembers };
  const opening = byteText(start.subarray(0, 600));
  // As joblib compresses a pickle.
  if (
    /^(?:joblib|pkl|pickle|z|sav|model)$/.test(extensionOf(name)) && start[0] === 0x78 &&
    (0x7800 + start[1]!) % 31 === 0
  ) {
    return {
      read: (bytes, search) => searchStrings(chunksOf(bytesOf(inflated(bytes.slice(0, bytes.size), search))), search),
    };
  }
  return READERS.find(([pattern]) => pattern.test(opening))?.[1];
}

export async function searchContent(chunks: Chunks, search: FileSearch, content: Content): Promise<void> {
  const source = (async function* () {
    yield* chunks;
  })();
  const held: Uint8Array[] = [];
  let size = 0;
  /** Returns false if there is more. */
  const hold = async (most: number): Promise<boolean> => {
    while (size <= most) {
      const next = await source.next();
      if (next.done) return true;
      size += next.value.length;
      held.push(next.value);
    }
    return false;
  };
  const all = async function* (): AsyncGenerator<Uint8Array> {
    for (let chunk; (chunk = held.shift());) yield chunk;
    yield* source;
  };
  try {
    await hold(FORM_BYTES);
    const start = Buffer.concat(held, Math.min(size, FORM_BYTES));
    const reader = readerFor(content.name, start);
    if (reader && await hold(MAX_HELD_BYTES)) {
      return await reader.read(bytesOf(held.length === 1 ? held[0]! : Buffer.concat(held.splice(0))), search, content);
    }
    if (reader && !reader.strings) search.gap = `holds more than ${MAX_HELD_BYTES / MIB} MiB inside a compressed file`;
    const opening = byteText(start);
    if (NUMERIC_ARRAY.test(opening)) return;
    if (!reader && /^(?:text|notebook)$/.test(formOf(content.name, start))) {
      return await searchText(content.name, all(), search, content.depth > 0);
    }
    search.gap ??= NOT_READ.find(([pattern]) => pattern.test(opening))?.[1] ??
      NOT_READ_ENDINGS.get(extensionOf(content.name));
    // Its only text is the header.
    await searchStrings(extensionOf(content.name) === "safetensors" ? held : all(), search);
  } finally {
    await source.return();
  }
}

/** Zipped formats, such as Word's, NumPy's and PyTorch's, and compressed ones, such as R's. */
async function searchMembers(bytes: Bytes, search: FileSearch, content: Content): Promise<void> {
  if (content.depth >= MAX_DEPTH) throw new UnreadableContent("too-large", "it is packed too many times over");
  const { membersOf } = await loaded(import("../package/archives/members.ts"));
  for await (const member of membersOf(content.name, bytes)) {
    if (member.kind !== "file" || holdsNoText(member.name) || TENSOR.test(member.name)) continue;
    const counted = async function* (): AsyncGenerator<Uint8Array> {
      for await (const whole of asChunks(member.content())) {
        search.spend(whole.length);
        yield* chunksOf(bytesOf(whole));
      }
    };
    await searchContent(counted(), search, { name: member.name, depth: content.depth + 1 });
  }
  if (/^(?:xls[xm]|ods)$/.test(extensionOf(content.name))) await addSheets(bytes, search, content);
}

function postponeMembers(bytes: Bytes, search: FileSearch, content: Content): void {
  if (bytes.size > MAX_PART_BYTES) throw partTooLarge();
  const copy = bytesOf(new Uint8Array(bytes.slice(0, bytes.size)));
  search.postponed.push({ size: bytes.size, read: () => searchMembers(copy, search, content) });
}

/** Every string of a workbook has been searched in its XML. The first rows of each sheet show what its columns hold. */
async function addSheets(bytes: Bytes, search: FileSearch, { name, known }: Content): Promise<void> {
  if (!known && bytes.size > MAX_HELD_BYTES) return;
  const { lines, regions = [] } = known ??
    (extensionOf(name) === "ods"
      ? await (await loaded(import("../package/documents/ods.ts"))).odsText(bytes.slice(0, bytes.size))
      : await (await loaded(import("../package/documents/xlsx.ts"))).xlsxText(bytes.slice(0, bytes.size), true));
  for (const { startLine, endLine } of regions) {
    const rows = new DelimitedRows(search, known && startLine);
    rows.write(lines.slice(startLine - 1, endLine).join("\n"));
    rows.end();
  }
}

async function searchRtf(bytes: Bytes, search: FileSearch): Promise<void> {
  // Comments, headers and fields are not part of the plain text.
  await searchStrings(chunksOf(bytes), search, { skipsEmails: true });
  const { rtfText } = await loaded(import("../package/documents/rtf.ts"));
  const { lines, complete } = rtfText(withoutPictures(bytes));
  search.text(lines.join("\n"));
  if (!complete) search.gap = "is too long for all its formatted text to be joined";
}

/** Pictures are long runs of hex, and would use up what is read of a file. */
function withoutPictures(bytes: Bytes): Uint8Array {
  const parts = chunksOf(bytes).map((chunk) => byteText(chunk).replace(/^[\da-f]{64,4096}\r?\n|[\da-f]{1024}/gm, ""));
  return Buffer.from(parts.take(MAX_HELD_BYTES / (MIB / 4)).toArray().join(""), "latin1");
}
