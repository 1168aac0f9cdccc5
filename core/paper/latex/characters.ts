const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "'": "\u0301",
  "^": "\u0302",
  "~": "\u0303",
  ".": "\u0307",
  '"': "\u0308",
  u: "\u0306",
  r: "\u030a",
  H: "\u030b",
  v: "\u030c",
  c: "\u0327",
  k: "\u0328",
};
/** An address comes first, so that its tilde and its hyphens stay. */
const SPELLED =
  /(?:https?:\/\/|www\.|\b10\.\d{4,9}\/)\S*|---|(?<=\d)--(?=\d)|\\\\|\\([`'^~."]|[urHvck](?=[ {])) ?(?:\{\\?([a-zA-Z])\}|\\(i)\b|([a-zA-Z]))/g;

/** Turns TeX's spellings of accents, dashes and quotation marks into the characters. Line breaks stay. */
export function withCharacters(source: string): string {
  return source.replace(/\\textasciitilde\b ?/g, "\\~{}").replace(/\\textunderscore\b ?/g, "\\_")
    .replace(/\\slash\b ?/g, "/").replace(/\\allowbreak\b ?/g, "{}")
    .replace(/``([^`]{0,400}?)''/g, "“$1”")
    .replace(SPELLED, (whole, accent?: string, ...letters: (string | undefined)[]) => {
      if (!accent) return whole === "---" ? "—" : whole === "--" ? "–" : whole;
      const accented = ((letters[0] ?? letters[1] ?? letters[2]) + ACCENTS[accent]!).normalize();
      return accented.length === 1 ? accented : whole;
    });
}

/** The commands that stand for characters. */
export const SYMBOLS: ReadonlyMap<string, string> = new Map([
  ..."pm ± times × leq ≤ le ≤ geq ≥ ge ≥ in ∈ ldots … dots … S § ss ß o ø O Ø l ł L Ł ae æ aa å AA Å textless < textgreater > textendash – textemdash — LaTeX LaTeX TeX TeX"
    .matchAll(/\b(\w+) (\S+)/g).map(([, name, symbol]) => [name!, symbol!] as const),
  ...[..."%&#_$^~{}"].map((name) => [name, name] as const),
  ...["\\", "and", ",", ";", " ", "\n", "quad", "qquad", "newline"].map((name) => [name, " "] as const),
  ["mathcal", ""],
  ["faGithub", " GitHub: "],
]);
