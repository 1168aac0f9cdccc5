import type { FileText } from "./types.ts";

type WideEncoding = "utf-16le" | "utf-16be";

const SNIFFED_BYTES = 512;
const SEARCHED_FOR_NUL = 4096;
const WINDOWS_1252 = new TextDecoder("windows-1252");

/** Whether a file that starts with these bytes is text in an encoding that `decodeText` reads. */
export function looksLikeText(start: Uint8Array): boolean {
  const sniffed = Math.min(start.length, SNIFFED_BYTES);
  let controls = 0;
  for (let index = 0; index < sniffed; index++) {
    const byte = start[index]!;
    if (byte === 0) return wideEncodingOf(start) !== undefined;
    // Backspace to carriage return, DOS's end of file and terminal escapes all occur in text.
    if (byte < 32 && (byte < 8 || (byte > 13 && byte !== 26 && byte !== 27))) controls++;
  }
  if (controls > 1 && controls > sniffed / 25) return wideEncodingOf(start) !== undefined;
  if (start.length === sniffed) return true;
  return !start.subarray(sniffed, SEARCHED_FOR_NUL).includes(0) || wideEncodingOf(start) !== undefined;
}

/** Text but for some NULs, such as PowerShell's `>>` leaves when it appends UTF-16 to a UTF-8 file. */
export function looksLikeTextWithNuls(start: Uint8Array): boolean {
  const sniffed = start.subarray(0, SEARCHED_FOR_NUL);
  const rest = sniffed.filter((byte) => byte !== 0);
  return 2 * rest.length >= sniffed.length && looksLikeText(rest);
}

/** UTF-16 is told by its byte order mark, or else by Latin text's empty high bytes. */
function wideEncodingOf(start: Uint8Array): WideEncoding | undefined {
  const marked = start[0] === 0xff && start[1] === 0xfe
    ? "utf-16le"
    : start[0] === 0xfe && start[1] === 0xff
    ? "utf-16be"
    : undefined;
  const units = Math.min(start.length, SNIFFED_BYTES) >> 1;
  for (const encoding of marked ? [marked] as const : ["utf-16le", "utf-16be"] as const) {
    const high = encoding === "utf-16le" ? 1 : 0;
    let latin = 0;
    let controls = 0;
    for (let unit = 0; unit < units; unit++) {
      if (start[2 * unit + high] !== 0) continue;
      const low = start[2 * unit + 1 - high]!;
      if (low < 9 || (low > 13 && low < 26)) controls++;
      else if (low < 127) latin++;
    }
    if (controls === 0 && (marked || (units > 1 && latin > 0.6 * units))) return encoding;
  }
  return undefined;
}

/** Reads UTF-8, UTF-16 and Windows-1252. `complete` is false where the bytes may stop inside a character. */
export function decodeText(bytes: Uint8Array, complete = true): string {
  const options = { stream: !complete };
  const wide = wideEncodingOf(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes, options);
  const text = new TextDecoder().decode(bytes, options);
  if (!text.includes("\ufffd")) return text;
  // One stray byte in a UTF-8 file should not garble all its other accents.
  let invalid = 0;
  let valid = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 0xfffd) invalid++;
    else if (code > 127) valid++;
  }
  const isUtf8 = valid >= invalid || (bytes[0] === 0xef && bytes[1] === 0xbb) || isValidUtf8(bytes, options);
  return isUtf8 ? text : latin1(bytes);
}

function isValidUtf8(bytes: Uint8Array, options: TextDecodeOptions): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes, options);
    return true;
  } catch {
    return false;
  }
}

/** A final line break starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

export function plainText(bytes: Uint8Array, complete: boolean): FileText {
  const text = decodeText(bytes, complete);
  const lines = splitLines(text);
  // A sample's last line is cut, and would read as a short row or half a secret.
  if (!complete && lines.length > 1 && !/[\r\n]/.test(text.at(-1)!)) lines.pop();
  return { lines, complete };
}

/** Cuts `text` between words, since half a secret would no longer be recognised and masked. */
export function wholeWords(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, Math.max(0, text.lastIndexOf(" ", length)));
}

/** One character for each byte, to match signatures with. */
export function latin1(bytes: Uint8Array): string {
  return WINDOWS_1252.decode(bytes);
}
