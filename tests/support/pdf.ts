/** Typesets small papers as PDFs. */
import { PDFDocument, PDFString, StandardFonts } from "pdf-lib";

/**
 * Each text is a paragraph, wrapped at spaces and broken at each `\n`. One that starts with `# ` is a heading. In it,
 * `[^1]` is a raised mark, `[words](url)` a link annotation, and backticks set an address in a typewriter font.
 */
export interface PageOfPdf {
  /** Across the whole width, above any columns. */
  text?: string[];
  columns?: [string[], string[]];
  /** Draws the columns row by row, as some converters do. */
  across?: boolean;
  /** Each starts with its mark: `[^1]See …`. */
  footnotes?: string[];
  /** In the top margin. */
  head?: string;
  /** Counts the lines in the left margin, as in a manuscript under review. */
  numbered?: boolean;
  /** Draws anything else, with pdf-lib's page and the body's font. */
  draw?: (page, font) => void;
}

export interface PaperAsPdf {
  title?: string;
  authors?: string;
  pages: (PageOfPdf | string[])[];
  /** Draws every letter from a font that does not say which it is. */
  garbled?: boolean;
}

const [WIDTH, HEIGHT, MARGIN, GUTTER] = [612, 792, 72, 24];
const LIGATURES = { "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi" };
const MARKUP = /\[\^([^\]]+)\]|\[([^[\]]+)\]\((\S+?)\)|`([^`]+)`|([^][^[`]*)/g;

/** `await pdfOf({ title: "Tides", pages: [["# 1 Introduction", "We measure tides."]] })` */
export async function pdfOf({ title, authors, pages, garbled = false }: PaperAsPdf): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const [body, bold, mono] = [StandardFonts.Helvetica, StandardFonts.HelveticaBold, StandardFonts.Courier]
    .map((name) => fontIn(pdf, name, garbled));
  for (const [index, given] of pages.entries()) {
    const { text = [], columns = [], across, footnotes = [], head, numbered, draw }: PageOfPdf = Array.isArray(given)
      ? { text: given }
      : given;
    const set = (paragraphs, { x = MARGIN, y, width = WIDTH - 2 * MARGIN, size = 10, font = body }) =>
      paragraphs.flatMap((paragraph) => {
        const isHeading = paragraph.startsWith("# ");
        const style = isHeading ? { size: 12, font: bold } : { size, font };
        y -= 0.8 * style.size;
        return linesOf(wordsOf(paragraph.slice(isHeading ? 2 : 0), style, mono), width)
          .map((words) => ({ words, x, y: y -= 1.2 * style.size }));
      });
    const lines = head ? set([head], { y: HEIGHT - 20, size: 8 }) : [];
    const below = () => Math.min(HEIGHT - MARGIN, lines.at(-1)?.y ?? HEIGHT);
    if (index === 0 && title) lines.push(...set([title], { y: below(), size: 17, font: bold }));
    if (index === 0 && authors) lines.push(...set([authors], { y: below() }));
    lines.push(...set(text, { y: below() }));
    const width = (WIDTH - 2 * MARGIN - GUTTER) / 2;
    const sides = columns.flatMap((side, at) => set(side, { x: MARGIN + at * (width + GUTTER), y: below(), width }));
    lines.push(...across ? sides.toSorted((a, b) => b.y - a.y) : sides);
    const numbers = (numbered ? lines : []).flatMap(({ y }, at) => set([`${at + 1}`], { x: 30, y: y + 14, size: 7 }));
    lines.push(...numbers, ...set(footnotes, { y: MARGIN + 70, size: 8 }));
    if (lines.some(({ y }) => y < 0)) throw new Error(`The text of page ${index + 1} does not fit.`);
    const page = pdf.addPage([WIDTH, HEIGHT]);
    drawLines(pdf, page, lines, [body, bold, mono]);
    draw?.(page, body.metrics);
  }
  return await pdf.save({ objectsPerTick: Infinity });
}

/** A standard font, whose first codes draw the ligatures. */
function fontIn(pdf, name, garbled) {
  const metrics = pdf.embedStandardFont(name);
  const ligatures = Object.keys(LIGATURES);
  const unknown = Array.from({ length: 94 }, (_, at) => `uni${(0xe000 + at).toString(16).toUpperCase()}`);
  const Differences = garbled ? [33, ...unknown] : [1, ...Object.values(LIGATURES)];
  const codeOf = (letter) =>
    letter in LIGATURES ? `0${ligatures.indexOf(letter) + 1}` : metrics.encodeText(letter).asString();
  const Widths = Array(256).fill(0);
  const widthOf = (letter) =>
    Widths[parseInt(codeOf(letter), 16)] ||= metrics.widthOfTextAtSize(LIGATURES[letter] ?? letter, 1000);
  const ref = pdf.context.nextRef();
  return {
    metrics,
    name,
    encode: (text) => [...text].map(codeOf).join(""),
    widthOf: (text, size) => [...text].reduce((sum, letter) => sum + widthOf(letter), 0) * size / 1000,
    /** With the widths of the letters that have been set. */
    register() {
      const font = { Type: "Font", Subtype: "Type1", BaseFont: name, FirstChar: 0, LastChar: 255, Widths };
      pdf.context.assign(ref, pdf.context.obj({ ...font, Encoding: { BaseEncoding: "WinAnsiEncoding", Differences } }));
      return ref;
    },
  };
}

/** Each with the space or line break that follows it. */
function wordsOf(paragraph, style, mono, url = undefined) {
  return [...paragraph.matchAll(MARKUP)].flatMap(([, mark, linked, target, typed, plain]) => {
    if (linked) return wordsOf(linked, style, mono, target);
    const { size, font } = { size: style.size * (mark ? 0.7 : 1), font: typed ? mono : style.font };
    return (mark ?? typed ?? plain).split(/(?<=[ \n])/).map((word) => {
      const text = word.replace("\n", "");
      const rise = mark ? 0.35 * style.size : 0;
      return { text, size, font, url, rise, width: font.widthOf(text, size), breaks: word.endsWith("\n") };
    });
  });
}

function linesOf(words, width) {
  const lines = [[]];
  let used = 0;
  for (const word of words) {
    const last = lines.at(-1).at(-1);
    if (last?.breaks || (last?.text.endsWith(" ") && used + word.width > width)) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1).push(word);
    used += word.width;
  }
  return lines;
}

function drawLines(pdf, page, lines, fonts) {
  const { context } = pdf;
  const keys = new Map(fonts.map((font) => [font, page.node.newFontDictionary(font.name, font.register())]));
  const operators = lines.flatMap(({ words, x, y }) =>
    words.map(({ text, size, font, url, rise, width }) => {
      const left = (x += width) - width;
      if (url) {
        const A = { S: "URI", URI: PDFString.of(url) };
        page.node.addAnnot(
          context.register(context.obj({ Subtype: "Link", Rect: [left, y - 2, x, y + 0.8 * size], A })),
        );
      }
      return `BT ${keys.get(font)} ${size} Tf ${left.toFixed(2)} ${(y + rise).toFixed(2)} Td <${
        font.encode(text)
      }> Tj ET`;
    })
  );
  page.node.addContentStream(context.register(context.stream(operators.join("\n"))));
}
