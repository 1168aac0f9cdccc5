import { type WeighedLink, weighLinks } from "../../../core/paper/links/links.ts";
import type { Paper } from "../../../core/paper/types.ts";
import { Sentences } from "../text/sentences.ts";
import { countWords } from "../words.ts";
import { dataIn, type PaperData } from "./data.ts";
import { type LanguageModels, languageModelsIn } from "./language-models.ts";
import { type Learning, learningIn } from "./learning.ts";
import { type Method, methodIn } from "./method.ts";
import { type People, peopleIn } from "./people.ts";
import { type Results, resultsIn } from "./results.ts";
import { type PaperStudy, profilePaper } from "./study.ts";
import { PaperText, type Sentence } from "./text.ts";
import { type Theory, theoryIn } from "./theory.ts";
import { type Tuning, tuningIn } from "./tuning.ts";

/** All that detectors know of a paper. Each thing is worked out once, here. */
export interface PaperFacts {
  readonly text: PaperText;
  /** What the authors say of their own work, for asking questions. */
  readonly sentences: Sentences<Sentence>;
  readonly links: readonly WeighedLink[];
  readonly method: Method;
  readonly theory: Theory;
  readonly data: PaperData;
  readonly results: Results;
  readonly learning: Learning;
  readonly tuning: Tuning;
  readonly people: People;
  readonly languageModels: LanguageModels;
  readonly study: PaperStudy;
}

/** Less is a scrap of a formula, a table or a figure. */
const MIN_WORDS = 4;

export function gatherPaperFacts(paper: Paper): PaperFacts {
  const text = new PaperText(paper);
  const learning = learningIn(text);
  const theory = theoryIn(text);
  const languageModels = languageModelsIn(text);
  const facts = {
    text,
    sentences: new Sentences(
      "paper",
      () => text.own().filter(({ kind, text }) => kind === "prose" && countWords(text) >= MIN_WORDS),
    ),
    links: weighLinks(paper),
    method: methodIn(text),
    theory,
    data: dataIn(text),
    results: resultsIn(text, theory),
    learning,
    tuning: tuningIn(text, learning, languageModels),
    people: peopleIn(text),
    languageModels,
  };
  return { ...facts, study: profilePaper(facts) };
}
