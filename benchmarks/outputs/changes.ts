/** Seeded changes to an output's text. They share no pattern with the comparison that they test. */

/** A whole number from 0 up to, but without, `bound`. */
export type Draw = (bound: number) => number;

export interface Changed {
  text: string;
  what: string;
}

/** Undefined where the file has nothing to change in that way. */
export type Change = (text: string, extension: string, draw: Draw) => Changed | undefined;

/** A field or a word of its own, and so no part of a date or a name. */
const STANDING_NUMBER = /(?<=^|[\s,;|&=([{$"])-?\d{1,20}(?:\.\d{1,30})?(?=$|[\s,;|&)\]}$%*"\\])/gm;
/** Later digits of an unrounded number are floating-point noise, which is forgiven by design. */
const MAX_DIGIT = 9;

export const changeNumber: Change = (text, extension, draw) => {
  if (extension === "ipynb") return changeNotebook(text, draw);
  // A LaTeX comment is not printed, and the width of a \multicolumn is layout.
  const isPrinted = (at: number): boolean =>
    extension !== "tex" || !/^ *%|\\(?:multi[a-z]{3,6}|cline)\{$/.test(text.slice(text.lastIndexOf("\n", at) + 1, at));
  // Between semicolons, a comma is the decimal mark.
  const pointed = /^[^,\n]*;/.test(text) ? text.replace(/(?<=\d),(?=\d)/g, ".") : text;
  const numbers = [...pointed.matchAll(STANDING_NUMBER)].filter(({ index }) => isPrinted(index));
  if (numbers.length === 0) return undefined;
  const { 0: number, index } = numbers[draw(numbers.length)]!;
  const digits = [...number.matchAll(/\d/g)].map(({ index }) => index);
  const first = Math.max(0, digits.findIndex((at) => number[at] !== "0"));
  const open = number.includes(".") && digits.length - first >= 14 ? digits.slice(0, first + MAX_DIGIT) : digits;
  // Half the changes are the least that can be made.
  const at = draw(2) === 0 ? open.at(-1)! : open[draw(open.length)]!;
  const changed = number.slice(0, at) + (number[at] === "9" ? 8 : Number(number[at]) + 1) + number.slice(at + 1);
  const lead = text.slice(Math.max(index - 40, text.lastIndexOf("\n", index) + 1), index);
  return {
    text: text.slice(0, index + at) + changed[at] + text.slice(index + at + 1),
    what: `${lead}${number} to ${changed}`,
  };
};

/** What a cell printed or returned as plain text. */
function changeNotebook(text: string, draw: Draw): Changed | undefined {
  type Output = { name?: string; text?: string[] | string; data?: Record<string, string[] | string> };
  let notebook: { cells?: { outputs?: Output[] }[] };
  try {
    notebook = JSON.parse(text);
  } catch {
    return undefined;
  }
  const outputs = (notebook.cells ?? []).flatMap(({ outputs = [] }) => outputs)
    .filter(({ name, data = {} }) => name === "stdout" || Object.keys(data).join() === "text/plain");
  const output = outputs[draw(outputs.length || 1)];
  const changed = output && changeNumber([output.text ?? output.data!["text/plain"]!].flat().join(""), "txt", draw);
  if (!output || !changed) return undefined;
  if (output.data) output.data["text/plain"] = changed.text;
  else output.text = changed.text;
  return { text: JSON.stringify(notebook, null, 1), what: changed.what };
}

const shuffleRows: Change = (text, extension, draw) => {
  const [header, ...rows] = text.trimEnd().split(/\r?\n/);
  const hasBrokenField = rows.some((row) => row.split('"').length % 2 === 0);
  if (!/^[ct]sv$/.test(extension) || hasBrokenField || new Set(rows).size < 3) return undefined;
  const shuffled = rows.map((row) => [draw(2 ** 30), row] as const).sort(([a], [b]) => a - b).map(([, row]) => row);
  return {
    text: [header, ...shuffled, ""].join(text.includes("\r\n") ? "\r\n" : "\n"),
    what: `${rows.length} rows shuffled`,
  };
};

const swapLineEnds: Change = (text) => ({
  text: text.includes("\r\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\n", "\r\n"),
  what: "line ends",
});

/** As a run on another day would write them. */
const moveDates: Change = (text, _extension, draw) => {
  const two = (bound: number): string => String(1 + draw(bound)).padStart(2, "0");
  const [month, day] = [two(12), two(28)];
  const moved = text.replace(/\b20[0-2]\d([-/])[01]\d\1[0-3]\d(?!\d)/g, `2031$1${month}$1${day}`)
    .replace(/\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(,? )[A-Z][a-z]{2} [ \d]\d(?=,? [\d:]{4})/g, `Tue$1Mar ${day}`)
    .replace(/(?<![\d:])[0-2]\d:[0-5]\d:[0-5]\d(?![\d:])/g, () => `${two(23)}:${two(59)}:${two(59)}`);
  return { text: moved, what: "dates and times" };
};

export const HARMLESS: Record<string, Change> = {
  "row order": shuffleRows,
  "line ends": swapLineEnds,
  dates: moveDates,
};
