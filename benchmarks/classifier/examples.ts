/** The labelled sentences that we wrote. All labels here are model-labelled. */
import { readdirSync, readFileSync } from "node:fs";
import type { Wording } from "../../agents/check/jury/classifier/features.ts";
import { InputError } from "../../core/system/errors.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { refersBack } from "../../criteria/facts/text/sentences.ts";
import { QUESTIONS } from "../../criteria/questions/questions.ts";

export interface Example {
  question: string;
  passage: Wording;
  yes: boolean;
  /** A real passage without a label is a no: `implied` by its package's verdict, or `presumed` as most passages are. */
  basis: "written" | "labelled" | "implied" | "presumed";
  /** The package that it is from. */
  source?: string;
}

const FOLDER = new URL("sentences/", import.meta.url);
const FOLDS = 5;

/** None of these answers a question. */
const HEADINGS = [
  ...["", "", "Notes", "Usage", "Overview", "README", "Details", "Remarks", "About", "Instructions", "Getting started"],
  ...["Reproducing the results", "Replication package", "Experiments", "Analysis", "Setup", "Requirements", "Data"],
];
const CONTEXTS = ["", "", "Please read this first.", "The code is in `src/`.", "Now for the details.", "See below."];

/** A source's passages all fall in one fold. Fold 0 is for testing, and never trains. */
export function foldOf({ source, passage }: Pick<Example, "source" | "passage">): number {
  return parseInt(sha256Hex(source ?? passage.text).slice(0, 8), 16) % FOLDS;
}

/** `QUESTION.txt` has `+ text` for a yes and `- text` for a no, with `# heading | ` before a text that has one. */
export function readSentences(folder: URL = FOLDER): Example[] {
  return readdirSync(folder).sort().flatMap((name) => {
    const question = name.replace(/\.txt$/, "");
    if (!QUESTIONS.has(question)) throw new InputError(`${name} is named after no question. Rename or delete it.`);
    return readFileSync(new URL(name, folder), "utf8").split("\n").flatMap((line, at) => {
      if (line.trim() === "") return [];
      const [, sign, heading, text] = /^([+-]) (?:# (.{1,100}?) \| )?(\S.*)$/.exec(line.trim()) ?? [];
      if (!text) throw new InputError(`${name}, line ${at + 1}: start it with "+ " for a yes, or "- " for a no.`);
      return { question, yes: sign === "+", basis: "written" as const, passage: placed(text, heading) };
    });
  });
}

/** Real sentences have a heading, and some a context. If ours had none, a classifier would learn to go by that. */
function placed(text: string, heading?: string): Wording {
  const pick = (choices: string[], from: number): string =>
    choices[parseInt(sha256Hex(text).slice(from, from + 8), 16) % choices.length]!;
  return { heading: heading ?? pick(HEADINGS, 8), context: refersBack(text) ? pick(CONTEXTS, 16) : "", text };
}
