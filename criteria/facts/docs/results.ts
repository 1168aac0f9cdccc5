/** "Figure 2", "Tab. S1", "Table IV", "RQ3", "Claim 1". */
export const NUMBERED_RESULT =
  /\b(?:[Ff]ig(?:ure)?s?|FIG(?:URE)?S?|[Tt]ab(?:le)?s?|TABLES?|[Cc]laims?|[Rr]esearch [Qq]uestions?|[Hh]ypothesis|Theorem|Lemma)\.?[ ~_-]?(?:[A-Z]{0,2}\.?\d{1,2}[a-z]?|[IVX]{1,4})\b|\bRQ[ -]?\d\b/;

/** The same in a file's or a target's name: `fig2.py`, `Table_A1.tex`, `rq1/`. */
export const NUMBERED_RESULT_NAME =
  /(?:^|[^a-z])(?:fig(?:ure)?s?|tab(?:le)?s?|rq|claim|hypothesis)[ _.-]?(?:[a-z]{1,2}[_.]?)?\d{1,2}(?!\d)/i;
