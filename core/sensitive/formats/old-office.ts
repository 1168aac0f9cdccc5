/** The compound files of Office 97 to 2003. A workbook's strings are read as [MS-XLS] describes them. */
import CFB from "cfb";
import { Buffer } from "node:buffer";
import { type Bytes, bytesOf, chunksOf, UnreadableContent } from "../../package/bytes.ts";
import type { FileSearch } from "../file-search.ts";
import { tableOf } from "./records.ts";
import { byteText, MAX_PART_BYTES, partTooLarge, searchStrings, viewOf } from "./strings.ts";

const [END_OF_SHEET, PASSWORD, CONTINUE, SHARED_STRINGS, STRING_CELL] = [0x0a, 0x2f, 0x3c, 0xfc, 0xfd];
const UTF16 = new TextDecoder("utf-16le");

export async function searchOldOffice(bytes: Bytes, search: FileSearch): Promise<void> {
  if (bytes.size > MAX_PART_BYTES) throw partTooLarge();
  for (const { name, content } of CFB.parse(Buffer.from(bytes.slice(0, bytes.size))).FileIndex) {
    if (!content?.length) continue;
    const stream = content instanceof Uint8Array ? content : Uint8Array.from(content);
    // The bit is fEncrypted, in the first record of a Word file.
    if (name === "EncryptedPackage" || (name === "WordDocument" && stream[11]! & 1)) throw encrypted();
    const isParsed = name === "Workbook" && searchWorkbook(stream, search);
    await searchStrings(chunksOf(bytesOf(stream)), search, { skipsEmails: isParsed });
  }
}

function encrypted(): UnreadableContent {
  return new UnreadableContent("encrypted", "it is protected by a password");
}

/** Returns false if the workbook has no table of strings. */
function searchWorkbook(stream: Uint8Array, search: FileSearch): boolean {
  const view = viewOf(stream);
  const stringRecords: Uint8Array[] = [];
  let strings: string[] | undefined;
  let rows: string[][] = [];
  for (let at = 0, previous = 0; at + 4 <= stream.length; at += 4 + view.getUint16(at + 2, true)) {
    const type = view.getUint16(at, true) === CONTINUE ? previous : previous = view.getUint16(at, true);
    if (type === PASSWORD) throw encrypted();
    if (type === SHARED_STRINGS) stringRecords.push(stream.subarray(at + 4, at + 4 + view.getUint16(at + 2, true)));
    else if (type === STRING_CELL && strings) {
      const [row, column] = [view.getUint16(at + 4, true), view.getUint8(at + 6)];
      (rows[row] ??= [])[column] = strings[view.getUint32(at + 10, true)] ?? "";
    } else if (type === END_OF_SHEET) {
      strings ??= sharedStrings(stringRecords);
      tableOf(rows.filter(Boolean), search);
      rows = [];
    }
  }
  strings?.forEach((value) => search.cell(value));
  return Boolean(strings?.length);
}

/** A string may go on in the next record, which then says again how wide its characters are. */
function sharedStrings(records: Uint8Array[]): string[] {
  const strings: string[] = [];
  let [record, at] = [0, 8];
  const take = (length: number): Uint8Array => records[record]!.subarray(at, at += length);
  const hasMore = (): boolean => {
    while (record < records.length && at >= records[record]!.length) at -= records[record++]!.length;
    return record < records.length;
  };
  while (hasMore()) {
    let left = viewOf(take(2)).getUint16(0, true);
    let flags = take(1)[0]!;
    const styleBytes = flags & 8 ? 4 * viewOf(take(2)).getUint16(0, true) : 0;
    const phoneticBytes = flags & 4 ? viewOf(take(4)).getUint32(0, true) : 0;
    let text = "";
    for (;;) {
      const width = 1 + (flags & 1);
      const count = Math.min(left, Math.ceil((records[record]!.length - at) / width));
      text += width === 2 ? UTF16.decode(take(2 * count)) : byteText(take(count));
      if ((left -= count) <= 0 || !hasMore()) break;
      flags = take(1)[0]!;
    }
    strings.push(text);
    at += styleBytes + phoneticBytes;
  }
  return strings;
}
