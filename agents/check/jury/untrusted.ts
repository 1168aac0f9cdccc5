const LINE_BREAK = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;
const INVISIBLE = /[^\P{C}\n\t\u200c\u200d]/gu;
/** `<|im_end|>`, `</s>`, `<start_of_turn>`, `<｜User｜>`; but not `x <- 1`, `a < b` or `<=3.11`. */
const ANGLE_TOKEN = /<(?=[|｜/_\p{L}])/gu;
/** `[INST]`, `[/SYSTEM_PROMPT]`, `[gMASK]`, `[|user|]`, and `[img-0]`, at which Ollama looks for an image. */
const SQUARE_TOKEN = /\[(?=\||\/?[a-z]?[A-Z][A-Z_]+\d*\]|img-\d)/g;

/** Text that a tokenizer cannot read as one of its control tokens, and that hides nothing from a person. */
export function inert(text: string): string {
  return text.toWellFormed().replace(LINE_BREAK, "\n").replace(INVISIBLE, "")
    .replace(ANGLE_TOKEN, "‹").replace(SQUARE_TOKEN, "⟦");
}

export function inertLine(text: string): string {
  return inert(text).replace(/\s+/g, " ").trim();
}

/** Every line behind a bar, so that none can pass for a heading of ours or the end of the quotation. */
export function quoted(text: string): string {
  return inert(text).split("\n").map((line) => `| ${line}`.trimEnd()).join("\n");
}
