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
