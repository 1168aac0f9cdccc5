import { Buffer } from "node:buffer";
import { UnreadableContent } from "../bytes.ts";
import { splitLines } from "../decode.ts";
import { MIB } from "../limits.ts";
import type { FileText } from "../types.ts";
import { showsAddress } from "./links.ts";

const READ_BYTES = 8 * MIB;
const MAX_NESTING = 1000;
const TOKEN = /\\([a-z]{1,32})(-?\d{1,10})? ?|\\'([\da-f]{2})|\\([^])|([{}])|([^\\{}\r\n]+)/gi;
/** Groups that hold settings and pictures. */
const NOT_TEXT = /^(?:fonttbl|colortbl|stylesheet|info|pict|object|header[lrf]?|footer[lrf]?|fldinst)$/;
const SPELLED = new Map(Object.entries({
  par: "\n",
  line: "\n",
  row: "\n",
  page: "\n",
  tab: "\t",
  cell: " | ",
  bullet: "•",
  endash: "–",
  emdash: "—",
  lquote: "‘",
  rquote: "’",
  ldblquote: "“",
  rdblquote: "”",
}));
const ESCAPED: Record<string, string> = { "\n": "\n", "\r": "\n", "~": " ", "_": "-", "-": "" };
const CODE_PAGES: Record<number, string> = {
  874: "windows-874",
  932: "shift_jis",
  936: "gbk",
  949: "euc-kr",
  950: "big5",
};

/** An RTF file's plain text, with its links' addresses. */
export function rtfText(bytes: Uint8Array): FileText {
  const outer: (typeof group)[] = [];
  /** `fallback` is how many characters follow each Unicode one, for readers that cannot show it. */
  let group: { isHidden: boolean; fallback: number; isField?: boolean; isInTable?: boolean } = {
    isHidden: false,
    fallback: 1,
  };
  let text = "";
  let toSkip = 0;
  let link: { url: string; words: string } | undefined;
  let decoder = new TextDecoder("windows-1252");
  /** A character may take two bytes, of which one is escaped and the other is not. */
  const decoded = (raw: string): string => decoder.decode(Buffer.from(raw, "latin1"), { stream: true });
  const write = (piece: string, decode = (same: string) => same): void => {
    const shown = group.isHidden ? "" : decode(piece.slice(toSkip));
    text += shown;
    if (link) link.words += shown;
    toSkip = Math.max(0, toSkip - piece.length);
  };

  const source = Buffer.from(bytes.subarray(0, READ_BYTES)).toString("latin1");
  for (const [, word, number, hex, escaped, brace, plain] of source.matchAll(TOKEN)) {
    if (brace === "{") {
      if (outer.push(group) > MAX_NESTING) throw new UnreadableContent("corrupt", "its groups nest without end");
      group = { ...group, isField: false };
    } else if (brace === "}") {
      if (group.isField && link && !showsAddress(link.words, link.url)) text += ` (${link.url})`;
      if (group.isField) link = undefined;
      group = outer.pop() ?? group;
      toSkip = 0;
    } else if (escaped === "*" || NOT_TEXT.test(word ?? "")) group.isHidden = true;
    else if (word === "field") group.isField = true;
    else if (word === "intbl" || word === "pard") group.isInTable = word === "intbl";
    else if (word === "par" && group.isInTable) write(" ");
    else if (word === "ansicpg") decoder = new TextDecoder(encodingOf(Number(number)));
    else if (word === "uc") group.fallback = Number(number ?? 1);
    else if (word === "u") {
      toSkip = 0;
      write(String.fromCharCode(Number(number)));
      toSkip = group.fallback;
    } else if (word) write(SPELLED.get(word) ?? "");
    else if (hex) write(String.fromCharCode(parseInt(hex, 16)), decoded);
    else if (escaped) write(ESCAPED[escaped] ?? escaped, decoded);
    else if (plain) {
      const url = group.isHidden ? /HYPERLINK "([^"]+)"/.exec(plain)?.[1] : undefined;
      if (url) link = { url, words: "" };
      write(plain, decoded);
    }
  }
  return { lines: splitLines(text.replaceAll("\u2028", "\n")), complete: bytes.length <= READ_BYTES };
}

function encodingOf(codePage: number): string {
  return CODE_PAGES[codePage] ?? `windows-${codePage >= 1250 && codePage <= 1258 ? codePage : 1252}`;
}
