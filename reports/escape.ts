/** Control characters, line separators, and the marks that reorder or hide text. Joiners stay: scripts need them. */
const UNPRINTABLE =
  /[\p{Cc}\p{Cs}\p{Bidi_Control}\u200B\u2028\u2029\u2060-\u2064\uFEFF\uFFF9-\uFFFB\u{E0000}-\u{E007F}]/gu;

function spelledOut(character: string): string {
  if (character === "\n") return "\\n";
  if (character === "\r") return "\\r";
  if (character === "\t") return " ";
  const code = character.codePointAt(0)!;
  return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u{${code.toString(16)}}`;
}

/** One line that a terminal shows as it is: escapes, line breaks and bidirectional controls are spelled out. */
export function terminalText(text: string): string {
  return text.replace(UNPRINTABLE, spelledOut);
}

/** As `terminalText`, for text whose line breaks are meant. */
export function terminalLines(text: string): string {
  return text.split(/\r?\n/).map(terminalText).join("\n");
}

/** Findings put commands and names in backticks. Those are the parts at odd indices. */
export function splitAtCode(text: string): string[] {
  return text.split(/(?<!`)`([^`]+)`(?!`)/);
}

/** One line of Markdown, also inside a table, that renders as `text`: no markup, HTML, link, formula or mention. */
export function markdownText(text: string): string {
  return terminalText(text).trim()
    .replace(/[\\`*[\]<>|~&$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=]/gu, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2")
    // GitHub links these even when they are escaped, but never inside code. The joiner is invisible.
    .replace(/@(?=\w)|:(?=\/\/)|(?<=\bwww)(?=\.)/gi, "$&\u2060");
}

/** A Markdown code span that holds `text`. In a table, pass `inTable`, as a bar would end the cell even here. */
export function markdownCode(text: string, { inTable = false }: { inTable?: boolean } = {}): string {
  const line = terminalText(text) || " ";
  const fence = "`".repeat(longestBacktickRun(line) + 1);
  const padding = /^[` ]|[` ]$/.test(line) && /[^ ]/.test(line) ? " " : "";
  return fence + padding + (inTable ? line.replaceAll("|", "\\|") : line) + padding + fence;
}

/** A fenced Markdown block that `text` cannot close. */
export function markdownBlock(text: string, language = ""): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${terminalLines(text)}\n${fence}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** A list is the lines of one cell. */
export type CsvValue = string | string[] | number | boolean | null | undefined;

/** A CSV field that a spreadsheet never runs as a formula. Numbers stay numbers. */
export function csvField(value: CsvValue): string {
  if (typeof value !== "string" && !Array.isArray(value)) return String(value ?? "");
  // Where a spreadsheet splits at semicolons, it does so inside these quotes too, so each one may start a cell.
  const text = [value].flat().map((line) => terminalText(line).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'")).join(
    "\n",
  );
  return /[",;\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A table as RFC 4180 has it. */
export function csvTable(rows: readonly (readonly CsvValue[])[]): string {
  return rows.map((row) => row.map(csvField).join(",") + "\r\n").join("");
}

/** Without the mark, Excel reads a CSV file in the machine's legacy encoding. */
export function forExcel(table: string): string {
  return /\P{ASCII}/u.test(table) ? `\uFEFF${table}` : table;
}

/** Indented JSON that parses back to `value`, and is also safe to print on a terminal. */
export function jsonText(value: unknown): string {
  const escaped = (character: string): string =>
    character.split("").map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`).join("");
  return JSON.stringify(value, null, 2).replace(UNPRINTABLE, (found) => found === "\n" ? found : escaped(found)) + "\n";
}
