import { UnreadableContent } from "./bytes.ts";
import { wholeWords } from "./decode.ts";
import { withoutDataUris } from "./embedded-data.ts";
import { MIB } from "./limits.ts";
import { LocatedJson, type LocatedLine } from "./located-json.ts";
import type { FileText, LineOrigin, Region } from "./types.ts";

const OUTPUT_HEAD_LINES = 30;
const OUTPUT_TAIL_LINES = 10;
const OUTPUT_LINE_LENGTH = 500;
const KEPT_CHARACTERS = 2 * MIB;
const MAX_LINES = 200_000;
// deno-lint-ignore no-control-regex
const TERMINAL_COLOUR = /\x1b\[[\d;]{0,30}[A-Za-z]/g;
const IMAGE_KEY = /^(?:image\/|(?:png|jpeg|svg|pdf)$|application\/(?:pdf|vnd\.(?:plotly|vega|bokeh)))/;

type Fields = Record<string, unknown>;

/** A Jupyter notebook (format 3 or 4) as its cells and text outputs, or why `source` cannot be read as one. */
export function notebookText(source: string): FileText | UnreadableContent {
  const invalid = () =>
    new UnreadableContent("corrupt", "it is not a valid notebook, and Jupyter may not open it either");
  try {
    const text = cellsAndOutputs(new LocatedJson(source));
    return text ? { ...text, ...versionsIn(source) } : invalid();
  } catch (error) {
    if (error instanceof SyntaxError) return invalid();
    if (error instanceof UnreadableContent) return error;
    throw error;
  }
}

/** Matplotlib stamps the start of each picture. */
function versionsIn(source: string): Pick<FileText, "ranWith"> {
  const picture = atob(/iVBORw0KGgo[\dA-Za-z+/]{149}/.exec(source)?.[0] ?? "");
  const found = Object.entries({
    matplotlib: /[Mm]atplotlib version ?(\d\.\d{1,2}\.\d{1,2})/.exec(picture)?.[1],
    python: /"pygments_lexer": ?"ipython\d",\s{0,20}"version": ?"(\d\.\d{1,2})/.exec(source.slice(-4000))?.[1],
  }).flatMap(([name, version]) => version ? [[name, detached(version)]] : []);
  return found.length > 0 ? { ranWith: Object.fromEntries(found) } : {};
}

function cellsAndOutputs(json: LocatedJson): FileText | undefined {
  const root = fields(json.root);
  if (!Array.isArray(root.cells) && !Array.isArray(root.worksheets)) return undefined;
  const cells = [root, ...list(root.worksheets)].flatMap((sheet) => list(sheet.cells));
  const lines: string[] = [];
  const origins: LineOrigin[] = [];
  const regions: Region[] = [];
  let characters = 0;

  const add = (kind: Region["kind"], located: LocatedLine[], hasImage = false): void => {
    if (located.length === 0) return;
    const startLine = lines.length + 1;
    for (const { text, stored, line } of located) {
      const readable = withoutDataUris(text);
      lines.push(readable);
      origins.push({ line, stored: stored === readable ? readable : detached(stored.slice(0, OUTPUT_LINE_LENGTH)) });
      characters += readable.length + 1;
    }
    regions.push({ kind, startLine, endLine: lines.length, ...(hasImage && { hasImage }) });
  };

  let complete = true;
  for (const cell of cells) {
    if (characters > 2 * KEPT_CHARACTERS || lines.length >= MAX_LINES) {
      complete = false;
      break;
    }
    const type = json.string(cell.cell_type);
    const source = json.lines(cell.source ?? cell.input).take(MAX_LINES).toArray();
    if (source.length === MAX_LINES) complete = false;
    if (type === "heading" && source[0]) source[0].text = `${"#".repeat(headingLevel(cell))} ${source[0].text}`;
    add(type === "code" ? "code" : "markdown", source);
    if (characters >= KEPT_CHARACTERS && list(cell.outputs).length > 0) complete = false;
    for (const output of characters < KEPT_CHARACTERS ? list(cell.outputs) : []) {
      if (lines.length >= MAX_LINES) {
        complete = false;
        break;
      }
      const hasImage = Object.keys({ ...output, ...fields(output.data) }).some((key) => IMAGE_KEY.test(key));
      const shown = outputLines(json, output);
      // An image without a caption still needs a line for its region to stand on.
      if (hasImage && shown.length === 0) {
        shown.push({ text: "", stored: "", line: [...json.lines(output.output_type)][0]?.line ?? 1 });
      }
      add("output", shown, hasImage);
    }
  }

  const metadata = fields(root.metadata);
  const kernel = fields(metadata.kernelspec);
  const language = json.string(
    kernel.language ?? fields(metadata.language_info).name ?? cells.find((cell) => cell.language)?.language,
  ) ?? /^(?:python|julia)|(?<=^i)r$/.exec(json.string(kernel.name) ?? "")?.[0];
  return {
    lines,
    complete,
    regions,
    ...(language && { language: language.toLowerCase() }),
    origin: (line) => origins[Math.min(line, origins.length) - 1] ?? { line: 1, stored: "" },
  };
}

/** The start and the end of a long output: the end holds the score, the time taken or the error. */
function outputLines(json: LocatedJson, output: Fields): LocatedLine[] {
  const data = fields(output.data);
  const traceback = Array.isArray(output.traceback) ? output.traceback : [];
  const parts = traceback.length > 0 ? traceback : [output.text ?? data["text/plain"] ?? output.evalue];
  const kept: LocatedLine[] = [];
  for (const part of parts) {
    for (const located of json.lines(part)) {
      if (kept.push(located) > OUTPUT_HEAD_LINES + OUTPUT_TAIL_LINES) kept.splice(OUTPUT_HEAD_LINES, 1);
    }
  }
  return kept.map((located) => ({
    ...located,
    text: detached(wholeWords(located.text.replace(TERMINAL_COLOUR, ""), OUTPUT_LINE_LENGTH)),
  }));
}

/** A copy, since a slice keeps the whole of its source in memory. */
function detached(text: string): string {
  return JSON.parse(JSON.stringify(text));
}

function headingLevel(cell: Fields): number {
  return typeof cell.level === "number" ? Math.min(6, Math.max(1, cell.level)) : 1;
}

function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? value as Fields : {};
}

function list(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fields) : [];
}
