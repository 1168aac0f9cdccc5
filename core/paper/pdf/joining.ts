/** Joins the rows of a paragraph into one line, mending the words and addresses that their ends broke. */
import { addressGoesOn, openAddress, withoutGaps } from "../links/wrapping.ts";
import type { Mark } from "../types.ts";
import type { Row } from "./page.ts";

export class Joiner {
  /** Lower-case words, with and without hyphens, as the paper spells them inside its lines. */
  #words = new Set<string>();

  constructor(rows: readonly Row[]) {
    for (const { text } of rows) {
      for (const word of text.toLowerCase().split(/[^\p{L}-]+/u).slice(1, -1)) this.#words.add(word);
    }
  }

  join(rows: readonly Row[]): { text: string; marks: Mark[] } {
    let text = "";
    const marks: Mark[] = [];
    const printed = rows.map((row) => squeezed(row.text)).join("");
    for (const [index, row] of rows.entries()) {
      const next = withoutGaps(withLinks(row, rows[index + 1], printed));
      if (index > 0) text = this.#beforeBreak(text, next, rows[index - 1]!, row);
      if (marks.at(-1)?.page !== row.page) marks.push({ offset: text.length, page: row.page });
      text += next;
    }
    return { text, marks };
  }

  /** `before`, ready for `after` to be appended. */
  #beforeBreak(before: string, after: string, above: Row, row: Row): string {
    // Some packages break an address anywhere, even inside its scheme.
    const scheme = /\b(h|ht|htt|http)-?$/.exec(before.slice(-6));
    if (scheme && /^https?:\/\//.test(scheme[1] + after)) return before.replace(/-$/, "");
    const address = openAddress(before);
    if (address) {
      if (!carriesAddress(above, row, { before, after })) return `${before} `;
      // The hyphen is the typesetter's own where the link has none.
      const joined = address.slice(-9, -1) + after.slice(0, 2);
      return before.endsWith("-") && above.links.some(({ url }) => url.includes(joined)) ? before.slice(0, -1) : before;
    }
    const start = /(?<![\p{L}-])([\p{L}-]*\p{L})[-‐\u00ad]$/u.exec(before.slice(-60))?.[1]?.toLowerCase();
    if (!start) return `${before} `;
    const end = /^\p{Ll}+/u.exec(after)?.[0];
    return !end || this.#isCompound(start, end) ? before : before.slice(0, -1);
  }

  #isCompound(start: string, end: string): boolean {
    if (this.#words.has(start + end)) return false;
    // A typesetter breaks a word that has hyphens only at one of them.
    return start.includes("-") || this.#words.has(`${start}-${end}`) ||
      [start.split("-").at(-1)!, end].every((word) => word.length > 3 && this.#words.has(word));
  }
}

/** Whether `row` starts with the rest of an address. `texts` are the two sides of the break, if not the rows' own. */
export function carriesAddress(above: Row, row: Row, texts = { before: above.text, after: row.text }): boolean {
  const keepsFont = above.lastFont !== row.firstFont ? false : above.lastFont !== row.lastFont || undefined;
  return addressGoesOn({ ...texts, links: above.links.map(({ url }) => url), keepsFont });
}

/** Spells each printed address as its link does, and writes out those that hide behind words. */
function withLinks(row: Row, below: Row | undefined, printed: string): string {
  const links = new Map(row.links.filter(({ url }) => !/^mailto:/i.test(url)).map(({ url, word }) => [url, word]));
  if (links.size === 0) return row.text;
  const isPrinted = (url: string): boolean =>
    printed.includes(squeezed(url.replace(/^\w+:\/\/(?:www\.|(?:dx\.)?doi\.org\/)?|\/$/g, "")));
  const words = row.text.split(/ +/);
  for (const [url, word] of links) {
    if (isPrinted(url) || below?.links.some((link) => link.url === url)) continue;
    const at = Math.min(word, words.length - 1);
    words[at] = words[at]!.replace(/[.,;]?$/, (stop) => ` (${url})${stop}`);
  }
  return [...links.keys()].filter(isPrinted).reduce(closingGaps, words.join(" "));
}

/** Removes the spaces between neighbours that are both parts of `url`. */
function closingGaps(text: string, url: string): string {
  const words = text.split(" ");
  return words.reduce((joined, word) => {
    const left = joined.slice(-300).split(/[\s(<[]/).at(-1)!;
    const right = word.slice(0, 1) + word.slice(1).replace(/(?<![.,;)\]])[.,;)\]]+$/, "");
    if (left.length < 3 || right === "" || /^\p{L}+$/u.test(left) && !/^[:./]/.test(right)) return `${joined} ${word}`;
    if (url.includes(left + right)) return joined + word;
    // Some fonts draw an underscore as a rule, which is no text.
    return url.includes(`${left}_${right}`) ? `${joined}_${word}` : `${joined} ${word}`;
  });
}

function squeezed(text: string): string {
  return text.replace(/[\s_-]+/g, "").toLowerCase();
}
