import { cached } from "../lookups.ts";
import { isOfOthers, objectionTo } from "../text/stance.ts";
import { phrases } from "../text/word-lists.ts";
import type { Docs, Hit } from "./docs.ts";
import { phraseOf } from "./sentences.ts";

/** With the words for a figure and a table in the languages that READMEs are most often written in. */
const KINDS = `Figure Figures Fig Figs Table Tables Tab Tabs Tbl Claim Claims Hypothesis Theorem Lemma Exhibit Abbildung
  Tabelle Figura Tabla Tabela Tabella Tableau`.split(/\s+/).concat("Research Question", "Research question")
  .flatMap((kind) => [kind, kind.toLowerCase(), kind.toUpperCase()]);

/** "Figure 2", "Tab. S1", "Table IV", "RQ3", "Claim 1", "the second table". */
export const NUMBERED_RESULT: RegExp = new RegExp(
  `\\b(?:${
    KINDS.join("|")
  })\\.?[ ~_-]?(?:[A-Z]{0,2}\\.?\\d{1,2}[a-z]?|[IVX]{1,4})\\b|\\bRQ[ -]?\\d\\b|[图表図] ?\\d{1,2}` +
    "|\\b(?:first|second|third|fourth|only|main) (?:figure|table|research question)\\b",
);

/** The same in a file's or a target's name: `fig2.py`, `Table_A1.tex`, `rq1/`. */
export const NUMBERED_RESULT_NAME =
  /(?:^|[^a-z])(?:fig(?:ure)?s?|tab(?:le)?s?|rq|claim|hypothesis)[ _.-]?(?:[a-z]{1,2}[_.]?)?\d{1,2}(?!\d)/i;

const MAKES = phrases("reproduc*, replicat*, generat*, produc*, creat*, plots, draws, makes, writes");
const BORROWS = phrases("taken from, copied from, digiti*, adapted from, we typed, typed in from, transcribed from");

export interface NamedResult extends Hit {
  /** Why it is no result that the package offers, as a clause that reads on from "which". */
  lacks?: string;
}

/** The numbered results that the docs name, but for those in pictures' captions and addresses. */
export const resultsNamedIn: (docs: Docs) => NamedResult[] = cached(
  (docs: Docs) =>
    docs.find(NUMBERED_RESULT, { code: true }).filter(({ sentence }) => !/!\[/.test(sentence)).map((hit) => {
      const phrase = phraseOf(hit);
      // Authors cite their own paper too, when they say what makes its results.
      const isBorrowed = BORROWS.test(phrase.before) || (isOfOthers(hit.sentence) && !MAKES.test(phrase.before));
      return { ...hit, lacks: isBorrowed ? "names another work's result" : objectionTo(phrase) };
    }),
  new WeakMap(),
);
