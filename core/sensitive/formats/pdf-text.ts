/** The characters that a PDF's page shows. Only ASCII matters here, as credentials and addresses are made of it. */
import type { PdfObjects } from "./pdf-objects.ts";
import { byteText } from "./strings.ts";

export interface Font {
  /** Bytes to a character. */
  width: number;
  /** Where a code is not its own character. */
  characters: Map<number, string>;
}

const GLYPH_NAMES = new Map([
  ..."zero one two three four five six seven eight nine".split(" ").map((name, digit) =>
    [name, String(digit)] as const
  ),
  ...Object.entries({ space: " ", underscore: "_", hyphen: "-", minus: "-", period: ".", at: "@", colon: ":" }),
  ...Object.entries({ slash: "/", equal: "=", plus: "+", quotedbl: '"', quotesingle: "'", quoteright: "'" }),
]);
/** Where TeX's fonts keep them, in either of its usual encodings. */
const TEX_LIGATURES = [11, 27].flatMap((first) =>
  ["ff", "fi", "fl", "ffi", "ffl"].map((letters, index) => [first + index, letters] as const)
);
/** Strings, names, numbers and operators. A string may hold one level of unescaped brackets. */
const TOKEN =
  /\((?:[^\\()]|\\[^]|\([^\\()]{0,200}\)){0,8000}\)|<[\da-fA-F\s]{1,16000}>|\/[^\s/<>[\]()]{1,127}|-?[\d.]{1,40}|[A-Za-z*'"]{1,3}|[[\]]/g;
/** In thousandths of the font's size. Kerning is less. */
const WORD_GAP = 180;
const MAX_RANGE = 256;

export function fontOf(description: string, objects: PdfObjects): Font {
  const characters = new Map(TEX_LIGATURES);
  let code = 0;
  for (const [token] of objects.valueOf(objects.valueOf(description, "Encoding"), "Differences").matchAll(TOKEN)) {
    const name = token.slice(1);
    if (token[0] !== "/") code = Number(token);
    else if (GLYPH_NAMES.has(name) || /^(?:[A-Za-z]|ff?[il]?)$/.test(name)) {
      characters.set(code++, GLYPH_NAMES.get(name) ?? name);
    } else code++;
  }
  const [map] = objects.streamsOf(description, "ToUnicode");
  if (map) addMappings(byteText(objects.unpacked(map)), characters);
  return { width: description.includes("/Type0") ? 2 : 1, characters };
}

/** Reads a CMap's `bfchar` pairs, and its `bfrange`s with a first character or a list. */
function addMappings(map: string, characters: Map<number, string>): void {
  const textOf = (hex: string): string =>
    String.fromCharCode(...hex.match(/.{1,4}/g)!.map((unit) => parseInt(unit, 16))).normalize("NFKC");
  let [arity, operands, listed] = [0, [] as string[], -1];
  for (const [token, hex] of map.matchAll(/(?:begin|end)bf(?:char|range)|<([\da-fA-F]{1,32})>|[[\]]/g)) {
    if (token === "[") listed = parseInt(operands[0] ?? "", 16);
    else if (!hex) [arity, operands, listed] = [token === "beginbfchar" ? 2 : token.startsWith("end") ? 0 : 3, [], -1];
    else if (listed >= 0) characters.set(listed++, textOf(hex));
    else if (arity > 0 && operands.push(hex) === arity) {
      const [first, last] = [operands[0]!, operands[arity - 2]!].map((code) => parseInt(code, 16)) as [number, number];
      characters.set(first, textOf(hex));
      for (let step = 1; step <= Math.min(last - first, MAX_RANGE); step++) {
        characters.set(first + step, String.fromCharCode(parseInt(hex, 16) + step));
      }
      operands = [];
    }
  }
}

/** Strings on one baseline are joined, since many programs place each letter or each run by itself. */
export function shownText(stream: string, fontNamed: (name: string) => Font): string {
  let [text, lastOrigin, baseline] = ["", "", 0];
  let font: Font = { width: 1, characters: new Map() };
  const [start, tokens] = [/BT(?![A-Za-z])/g, new RegExp(TOKEN)];
  while (start.exec(stream)) {
    // The last number of a change of coordinates just before is its height.
    const before = stream.slice(Math.max(0, start.lastIndex - 100), start.lastIndex);
    const moved = before.lastIndexOf(" cm");
    const origin = moved < 0 ? "" : before.slice(before.lastIndexOf(" ", moved - 1), moved);
    let [y, lastNumber, lastName, isInArray] = [0, "0", "", false];
    tokens.lastIndex = start.lastIndex;
    for (let token; (token = tokens.exec(stream)?.[0]) !== "ET";) {
      if (token === undefined) return text;
      const first = token[0]!;
      if (first === "(" || first === "<") {
        if (origin !== lastOrigin || Math.abs(y - baseline) > 0.5) text += "\n";
        text += decoded(token, font);
        lastOrigin = origin;
        baseline = y;
      } else if (first === "/") lastName = token.slice(1);
      else if (first >= "-" && first <= "9") {
        lastNumber = token;
        if (isInArray && Number(token) < -WORD_GAP) text += " ";
      } else if (token === "[" || token === "]") isInArray = token === "[";
      else if (token === "Tf") font = fontNamed(lastName);
      else if (token === "Tm") y = Number(lastNumber);
      else if (token === "Td" || token === "TD") y += Number(lastNumber);
      else if (token === "T*" || token === "'" || token === '"') text += "\n";
    }
    start.lastIndex = tokens.lastIndex;
  }
  return text;
}

function decoded(token: string, { width, characters }: Font): string {
  const character = (code: number): string => characters.get(code) ?? String.fromCharCode(code);
  let text = "";
  if (token[0] === "<") {
    const digits = token.length > 6 ? token.replace(/\s/g, "") : token;
    for (let at = 1; at < digits.length - 1; at += 2 * width) {
      text += character(parseInt(digits.substring(at, at + 2 * width), 16));
    }
    return text;
  }
  const bytes = token.slice(1, -1).replace(/\\([0-7]{1,3}|[^])/g, (_, escape: string) => unescaped(escape));
  for (let at = 0; at + width <= bytes.length; at += width) {
    text += character(width === 1 ? bytes.charCodeAt(at) : bytes.charCodeAt(at) << 8 | bytes.charCodeAt(at + 1));
  }
  return text;
}

function unescaped(escape: string): string {
  if (/[0-7]/.test(escape)) return String.fromCharCode(parseInt(escape, 8));
  return { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "", "\r": "" }[escape] ?? escape;
}
