/** The numbers that papers give their results, spelt in one way wherever they were found. */

const KINDS = { t: "Table", f: "Figure", r: "RQ", c: "Claim" } as const;
const NUMBER = String.raw`(?!RQ)(?:[A-Z]{1,2}[.-]?)?\d{1,2}(?:\.\d{1,2})?(?!\d)(?:[a-h]\b)?|[IVX]{1,4}\b`;
const IN_PROSE = new RegExp(
  String.raw`\b(?:(?<part>[Ss]uppl?(?:ement(?:ary|al)?|\.)?|SI|[Aa]ppendix|APPENDIX|Extended Data)[ -])?` +
    String.raw`(?<kind>[Ff]ig(?:ure)?s?|FIG(?:URE)?S?|[Tt]ab(?:le)?s?|TABLES?|Claims?|RQs?)\.?[ ~-]?` +
    String.raw`(?<numbers>(?:${NUMBER})(?:(?:,? and |, ?| ?& ?| ?[-–] ?| to )(?:${NUMBER})){0,12})(?![\w%])`,
  "g",
);
const IN_NAME =
  /(?<![a-z])(?:(?<part>suppl?(?:ementa(?:ry|l))?|si|app(?:endix)?|ed|extended(?:[ _-]?data)?)[ _.-]?|(?<short>s)(?=fig))?(?<kind>fig(?:ure)?s?|tab(?:le)?s?|rq|claim)[ _.=-]{0,2}(?<series>[a-hs]|oa|ia|si)?[_.]?(?<number>\d{1,2})(?!\d)/g;
const ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split(" ");
const MAX_RANGE = 12;

/** "Figs. 2a and 3-5" gives Figure 2, Figure 3, Figure 4 and Figure 5. */
export function labelsInProse(text: string): string[] {
  const labels = [...text.matchAll(IN_PROSE)].flatMap(({ groups }) => {
    const { part, kind, numbers } = groups as { part?: string; kind: string; numbers: string };
    const found = [...numbers.matchAll(new RegExp(`(?<range>[-–] ?|to )?(?<one>${NUMBER})`, "g"))];
    // In "Table 2, 10 runs each" the second number is no table.
    const listed = /s$/i.test(kind) || !/^[^,]*, ?[^,&]*$/.test(numbers) || numbers.includes("and")
      ? found
      : [found[0]!];
    let last = 0;
    return listed.flatMap(({ groups }) => {
      const one = ROMAN.includes(groups!.one!) ? `${ROMAN.indexOf(groups!.one!) + 1}` : groups!.one!;
      const [, series = "", number = "0", sub = ""] = /^([A-Z]*)[.-]?(\d+)(\.\d+)?/.exec(one) ?? [];
      const span = groups!.range && !sub && Number(number) - last <= MAX_RANGE ? Math.max(1, Number(number) - last) : 1;
      last = Number(number);
      return last === 0
        ? []
        : Array.from({ length: span }, (_, at) => labelOf(kind, part, series, `${last - span + 1 + at}${sub}`));
    });
  });
  return [...new Set(labels)];
}

/** Of a path or a command: `plotFig02.py`, `tables/table_a1.tex`, `make rq1`. */
export function labelsInName(name: string): string[] {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const labels = [...spaced.matchAll(IN_NAME)].flatMap(({ groups }) => {
    const { part, short, kind, series = "", number } = groups!;
    return Number(number) === 0 ? [] : labelOf(kind!, part ?? short, series.toUpperCase(), `${Number(number)}`);
  });
  return [...new Set(labels)];
}

function labelOf(kind: string, part: string | undefined, series: string, number: string): string {
  const name = KINDS[kind[0]!.toLowerCase() as keyof typeof KINDS];
  if (name === "RQ") return `RQ${number}`;
  if (series || !part) return `${name} ${series.replace("SI", "S")}${number}`;
  return /^s/i.test(part) ? `${name} S${number}` : `${name} ${/^a/i.test(part) ? "A" : "ED"}${number}`;
}

/** Tables, figures, then the rest, each in the paper's order: the main text's before an appendix's. */
export function byLabel(a: string, b: string): number {
  const rank = (label: string): number => 2 * "TFRC".indexOf(label[0]!) + Number(/ [A-Z]/.test(label));
  const pad = (label: string): string => label.replace(/\d+/g, (number) => number.padStart(3, "0"));
  return rank(a) - rank(b) || (pad(a) < pad(b) ? -1 : 1);
}
