/** What shipped outputs tell of the software that made them, and of when. */
import type { Tree } from "../../../criteria/facts/tree.ts";

export interface Stamps {
  /** The newest day on which a figure was drawn. */
  day?: string;
  /** The release that its citation file gives, or else the end of its licence's year. */
  released?: string;
  /** The commonest version of `python`, `r-base` and `matplotlib`. */
  versions: Record<string, string>;
}

const MAX_FILES = 150;
const STAMPS: Record<string, RegExp> = {
  "matplotlib": /[Mm]atplotlib (?:version ?|v)?(\d\.\d{1,2}\.\d{1,2})\b/,
  "r-base": /\/Producer \(R (\d\.\d)/,
};
const DAY = /(?:\/CreationDate \(D:|<dc:date>)(20\d\d)-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\d|3[01])/;

export function stampsIn(tree: Tree): Stamps {
  const found: [name: string, version: string][] = [];
  const days: string[] = [];
  for (const ending of ["png", "pdf", "svg"]) {
    for (const entry of tree.withEnding(ending).slice(0, MAX_FILES)) {
      const head = new TextDecoder("latin1").decode(tree.head(entry));
      for (const [name, stamp] of Object.entries(STAMPS)) {
        const version = stamp.exec(head)?.[1];
        if (!version) continue;
        found.push([name, version]);
        const day = DAY.exec(head)?.slice(1).join("-");
        if (day) days.push(day);
      }
    }
  }
  for (const entry of tree.withEnding("ipynb").slice(0, MAX_FILES)) {
    found.push(...Object.entries(tree.text(entry)?.ranWith ?? {}));
  }
  for (const { name } of tree.withEnding("pyc").slice(0, MAX_FILES)) {
    const minor = /\.cpython-3(\d{1,2})\./.exec(name)?.[1];
    if (minor) found.push(["python", `3.${minor}`]);
  }
  const rarestFirst = [...Map.groupBy(found, String).values()].sort((a, b) => a.length - b.length);
  const textOf = (name: string): string =>
    tree.named(name).filter(({ folder }) => folder === "").map((entry) => tree.content(entry).slice(0, 20_000)).join();
  const year = /^ {0,20}Copyright (?:\(c\) |© )?(?:\d{4} ?- ?)?(20(?:1[5-9]|[2-9]\d))\b/im.exec(textOf("licen*"))?.[1];
  const released =
    /^date-released: ['"]?(20\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01]))/m.exec(textOf("citation.cff"))?.[1] ??
      (year && `${year}-12-31`);
  return { released, day: days.sort().at(-1), versions: Object.fromEntries(rarestFirst.map(([first]) => first!)) };
}
