import { wordSet } from "../package/names.ts";
import type { Block, Illegibility } from "./types.ts";

const ENGLISH = wordSet("the of and to in is we for that with are this on as by be our at from it");
/** Of German, French, Spanish, Portuguese, Italian and Dutch. */
const OTHER_LANGUAGES = wordSet(
  `der die das und ist wir mit von für le la les des et est nous pour une el los las de que
  para una con por os do da em não uma com il di che per della het een van en zijn`,
);
const FEWEST_LETTERS_A_PAGE = 40;
/** Function words are a third of any prose, and still a few of a paper that is mostly tables. */
const LEAST_SHARE = 0.04;
const FEWEST_WORDS_TO_TELL = 80;

/** Why the text cannot be judged, if so. Only a PDF, which has `pages`, can be a scan or garbled. */
export function illegibilityOf(name: string, blocks: readonly Block[], pages: number | null): Illegibility | undefined {
  const text = blocks.filter(({ marks }) => (marks[0]?.page ?? 0) <= 20).map(({ text }) => text).join(" ").slice(
    0,
    60_000,
  );
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const otherwise = "give the paper's LaTeX, Word or Markdown source with --paper";
  if (pages !== null && count(/\S/g) < FEWEST_LETTERS_A_PAGE * Math.min(pages, 20)) {
    const message =
      `${name} is a scan: its pages hold no text. Add some with an OCR program such as OCRmyPDF, or ${otherwise}.`;
    return { kind: "scanned", message };
  }
  const all = text.toLowerCase().split(/\s+/).filter((word) => /[^\d.,%±()-]/.test(word));
  const share = (known: ReadonlySet<string>): number => all.filter((word) => known.has(word)).length / all.length;
  const isUnmapped = count(/[\ufffd\p{Co}]/gu) > 0.3 * count(/\S/g);
  const isShort = text.length < 6 * FEWEST_WORDS_TO_TELL;
  if (!isUnmapped && (isShort || share(ENGLISH) >= Math.max(LEAST_SHARE, share(OTHER_LANGUAGES)))) return undefined;
  const isOtherScript =
    count(/[\p{sc=Han}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hangul}\p{sc=Hiragana}]/gu) > 0.3 * count(/\p{L}/gu);
  if (pages === null || (!isUnmapped && (isOtherScript || share(OTHER_LANGUAGES) >= LEAST_SHARE))) {
    return {
      kind: "not-english",
      message:
        `${name} is not in English, which is all that the rules for papers read. Give an English version with --paper.`,
    };
  }
  const message = `${name} is garbled: its fonts do not say which letters they draw. Export it again, or ${otherwise}.`;
  return { kind: "garbled", message };
}
