import { bytesOnDisk } from "../package/bytes.ts";
import { MIB } from "../package/limits.ts";
import { extensionOf } from "../package/names.ts";

const CODE_CHUNK = /^ {0,8}```+ ?\{[a-z]/m;
const SIGN_OF_A_PAPER = /^(?:abstract|bibliography):|^#{1,3} *(?:abstract|references)\b|^\{\{< include /im;

/** R Markdown and Quarto serve for both. One with code, and neither an abstract nor references, is no paper. */
export function isAnalysisNotebook(path: string): boolean {
  if (!/^[rq]md$/.test(extensionOf(path))) return false;
  try {
    using bytes = bytesOnDisk(Deno.realPathSync(path), MIB);
    const text = new TextDecoder().decode(bytes.slice(0, MIB));
    return CODE_CHUNK.test(text) && !SIGN_OF_A_PAPER.test(text);
  } catch {
    // Whoever opens it next says why it cannot be read.
    return false;
  }
}
