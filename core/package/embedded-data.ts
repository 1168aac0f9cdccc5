import type { FileText } from "./types.ts";

const DATA_URI = /(data:[\w+.-]{1,20}\/[\w+.-]{1,80}(?:;[\w=-]{1,40}){0,4},)[^\s"'()<>]{40}[^\s"'()<>]*/g;
const WRAPPED_REST = /^[ \t]{0,40}[A-Za-z\d+/]{40}[A-Za-z\d+/=]*|^[A-Za-z\d+/]+={0,2}(?=[)"'>]|$)/;

/** Leaves out the content of `data:` addresses, in which documents carry their images, fonts and styles. */
export function withoutDataUris(line: string): string {
  return line.includes("data:") ? line.replace(DATA_URI, "$1") : line;
}

/** The same lines without embedded data. Each still cites the stored line, by the start that they share. */
export function withoutEmbeddedData(text: FileText, isHtml: boolean): FileText {
  const shared = new Map<number, string>();
  let isInData = false;
  const withoutScripts = isHtml ? scriptRemover() : (line: string) => line;
  const lines = text.lines.map((stored, index) => {
    // Some encoders break their output into lines.
    const rest = isInData ? stored.replace(WRAPPED_REST, "") : stored;
    const line = withoutDataUris(withoutScripts(rest));
    isInData = line !== stored && ((isInData && line === "") || (line.endsWith(";base64,") && !stored.endsWith(",")));
    if (line === stored) return line;
    let length = 0;
    while (length < line.length && line[length] === stored[length]) length++;
    shared.set(index + 1, line.slice(0, length));
    return line;
  });
  if (shared.size === 0) return text;
  // A copy, since the slices of a text keep all of it in memory.
  const copy = structuredClone({ lines, shared });
  return { ...text, lines: copy.lines, origin: originIn(copy.shared) };
}

/** Takes a page's lines in turn, and leaves out what stands inside its scripts and styles. */
function scriptRemover(): (line: string) => string {
  let isInside = false;
  return (line) =>
    line.split(/(<\/?(?:script|style)\b[^<>]{0,200}>)/i).filter((piece, at) => {
      if (at % 2 === 0) return !isInside;
      const wasInside = isInside;
      isInside = piece[1] !== "/";
      return !(wasInside && isInside);
    }).join("");
}

function originIn(shared: Map<number, string>): FileText["origin"] {
  return (line) => shared.has(line) ? { line, stored: shared.get(line) } : { line };
}
