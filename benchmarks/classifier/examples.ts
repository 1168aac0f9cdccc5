/** The labelled sentences that we wrote. All labels here are model-labelled. */
import { readdirSync, readFileSync } from "node:fs";
import type { Wording } from "../../agents/check/jury/classifier/features.ts";
import { InputError } from "../../core/system/errors.ts";
import { sha256Hex } from "../../core/system/hash.ts";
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
export const FOLDS = 5;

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
      const [, sign, heading = "", text] = /^([+-]) (?:# (.{1,100}?) \| )?(\S.*)$/.exec(line.trim()) ?? [];
      if (!text) throw new InputError(`${name}, line ${at + 1}: start it with "+ " for a yes, or "- " for a no.`);
      return { question, yes: sign === "+", basis: "written" as const, passage: { heading, context: "", text } };
    });
  });
}
