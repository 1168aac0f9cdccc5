/** Offsets into a text; `end` is one past the last character. */
export interface Span {
  start: number;
  end: number;
}

/** The span of a match's `value` group, or of the whole match. The pattern needs the `d` flag. */
export function valueSpan(match: RegExpExecArray): Span {
  const [start, end] = match.indices!.groups?.value ?? match.indices![0]!;
  return { start, end };
}

/** The match of a sticky pattern at one offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** The characters before `offset` that all fit a pattern of one character, up to `maxLength` of them. */
export function runBefore(text: string, offset: number, character: RegExp, maxLength: number): string {
  let start = offset;
  while (start > 0 && offset - start < maxLength && character.test(text[start - 1]!)) start--;
  return text.slice(start, offset);
}
