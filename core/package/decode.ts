import { analyse, detect } from "chardet";
import { isUtf8 } from "node:buffer";
import type { FileText } from "./types.ts";

const SNIFFED_BYTES = 512;
const SEARCHED_FOR_NUL = 4096;
/** chardet takes over half a second for a megabyte. */
const SAMPLE_LENGTH = 4096;
/** Those that chardet knows and `TextDecoder` does not. */
const UNDECODABLE = /^(?:UTF-32|ISO-2022-(?:KR|CN))/;
const WINDOWS_1252 = new TextDecoder("windows-1252");

/** A decoder for the text that these bytes hold, or start. */
export function decoderFor(bytes: Uint8Array): TextDecoder {
  // UTF-16 without a byte order mark can be valid UTF-8 too.
  const hasNuls = bytes.subarray(0, 16).includes(0);
  if (!hasNuls && isUtf8(bytes)) return new TextDecoder();
  const sample = hasNuls ? bytes.subarray(0, SAMPLE_LENGTH) : sampleOf(bytes);
  return new TextDecoder(analyse(sample).find(({ name }) => !UNDECODABLE.test(name))?.name);
}

/** `complete` is false where the bytes may stop inside a character. */
export function decodeText(bytes: Uint8Array, complete = true): string {
  return decoderFor(bytes).decode(bytes, { stream: !complete });
}

/** The first lines that are not plain ASCII. In a script, the others would make any language look like English. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const sample: number[] = [];
  for (let start = 0, at = 0; at < bytes.length && sample.length < SAMPLE_LENGTH; at++) {
    if (bytes[at] === 10) start = at + 1;
    if (bytes[at]! < 128) continue;
    start = Math.max(start, at - SNIFFED_BYTES);
    const end = Math.min(bytes.indexOf(10, at) + 1 || bytes.length, at + SAMPLE_LENGTH);
    sample.push(...bytes.subarray(start, end));
    [start, at] = [end, end - 1];
  }
  return Uint8Array.from(sample);
}

/** Whether a file that starts with these bytes is text, rather than binary data. */
export function looksLikeText(start: Uint8Array): boolean {
  const sniffed = start.subarray(0, SNIFFED_BYTES);
  if (!start.subarray(0, SEARCHED_FOR_NUL).includes(0) && hasFewControls(sniffed)) return true;
  const encoding = detect(start.subarray(0, 64)) ?? "";
  if (!encoding.startsWith("UTF-16")) return false;
  // Any two bytes are some character, so it takes a byte order mark or mostly Latin text to tell.
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(sniffed);
  const codes = Array.from(text, (character) => character.charCodeAt(0));
  return !codes.some(isControl) &&
    (codes[0] === 0xfeff || codes.filter((code) => code < 127).length > codes.length / 2);
}

/** Text but for some NULs, such as PowerShell's `>>` leaves when it appends UTF-16 to a UTF-8 file. */
export function looksLikeTextWithNuls(start: Uint8Array): boolean {
  const sniffed = start.subarray(0, SEARCHED_FOR_NUL);
  const rest = sniffed.filter((byte) => byte !== 0);
  return 2 * rest.length >= sniffed.length && looksLikeText(rest);
}

function hasFewControls(bytes: Uint8Array): boolean {
  let controls = 0;
  for (let at = 0; at < bytes.length; at++) if (isControl(bytes[at]!)) controls++;
  return controls <= Math.max(1, bytes.length / 25);
}

/** Backspace to carriage return, DOS's end of file and terminal escapes all occur in text. */
function isControl(code: number): boolean {
  return code < 8 || (code > 13 && code < 32 && code !== 26 && code !== 27);
}

/** A final line break starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

export function plainText(bytes: Uint8Array, complete: boolean): FileText {
  const decoder = decoderFor(bytes);
  const text = decoder.decode(bytes, { stream: !complete });
  const lines = splitLines(text);
  // A sample's last line is cut, and would read as a short row or half a secret.
  if (!complete && lines.length > 1 && !/[\r\n]/.test(text.at(-1)!)) lines.pop();
  return { lines, complete, ...!decoder.encoding.startsWith("utf-") && { isEncodingGuessed: true } };
}

/** Cuts `text` between words, since half a secret would no longer be recognised and masked. */
export function wholeWords(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, Math.max(0, text.lastIndexOf(" ", length)));
}

/** One character for each byte, to match signatures with. */
export function latin1(bytes: Uint8Array): string {
  return WINDOWS_1252.decode(bytes);
}
