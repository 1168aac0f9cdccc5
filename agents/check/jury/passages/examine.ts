/** Qualifies a reader on one wording of one question, with the prompts that a check uses, and finds its threshold. */
import type { JuryMemory, JuryProgress } from "../../../../core/model/jury.ts";
import type { Message } from "../../../../core/ollama/chat.ts";
import { sha256Hex } from "../../../../core/system/hash.ts";
import MEASURED from "../../../../criteria/qualification/measured.json" with { type: "json" };
import CASES from "../../../../criteria/qualification/passages.json" with { type: "json" };
import { QUESTIONS } from "../../../../criteria/questions/questions.ts";
import type { Juror } from "../deliberate.ts";
import type { JurorProcess } from "../juror-process.ts";
import { Odds, readerMessages, type Shown } from "./odds.ts";

/** The share of pairs of a yes case and a no case that a reader must put in order. With 8 of each, luck does in 1 of 50. */
const MIN_ORDERED = 0.8;

export type PassageCase = Shown & { yes: boolean };

/** By the fingerprint of a model's weights and template, and then by the `prompts` of an examination. */
export type Measured = Record<string, { model: string; log_odds: Record<string, (number | null)[]> }>;

export interface ReaderScore {
  /** `undefined` while the cases left could change it. */
  qualified: boolean | undefined;
  cases: number;
  asked: number;
  /** At the threshold. */
  right: number;
  /** The log odds from which its vote is yes. */
  threshold: number;
}

export interface ReaderQualification extends ReaderScore {
  question: string;
  wording: number;
  /** A digest of all the prompts, so that no change to one can be overlooked. */
  prompts: string;
  log_odds: (number | null)[];
}

/** Model-written and model-labelled. Each is `+ text` or `- text`, with any `# heading | ` before the text. */
export function casesOn(question: string): readonly PassageCase[] {
  return (QUESTIONS.has(question) && (CASES as Record<string, string[]>)[question] || []).map((line) => {
    const [, key, heading = "", text] = /^([+-]) (?:# ([^|]*) \| )?(.*)$/.exec(line)!;
    return { yes: key === "+", heading, context: "", text: text! };
  });
}

/** Marks the answers to the first cases. An unreadable one is out of order with every other. */
export function scoreReader(keys: readonly boolean[], answers: readonly (number | null)[]): ReaderScore {
  const [yes, no] = [true, false].map((key) =>
    answers.filter((_, at) => keys[at] === key).map((answer) => answer ?? (key ? -Infinity : Infinity))
  ) as [number[], number[]];
  const pairs = keys.filter((key) => key).length * keys.filter((key) => !key).length;
  const disordered = yes.reduce((count, high) => count + no.filter((low) => low >= high).length, 0);
  const fails = pairs === 0 || disordered > (1 - MIN_ORDERED) * pairs;
  // Halfway between the lowest quarter of yes and the highest quarter of no, which one odd case cannot move.
  const quartile = (sorted: number[]): number => sorted.filter(Number.isFinite)[sorted.length >> 2] ?? 0;
  const threshold = (quartile(yes.toSorted((a, b) => a - b)) + quartile(no.toSorted((a, b) => b - a))) / 2;
  return {
    qualified: fails ? false : answers.length === keys.length || undefined,
    cases: keys.length,
    asked: answers.length,
    right: yes.filter((odds) => odds >= threshold).length + no.filter((odds) => odds < threshold).length,
    threshold: Math.round(1000 * threshold) / 1000,
  };
}

/** The questions on which a reader counts in some wording, and the others that it was examined on. */
export function questionsPassed(results: readonly ReaderQualification[]): { passed: string[]; failed: string[] } {
  const questions = [...new Set(results.map(({ question }) => question))];
  const passed = questions.filter((id) => results.some(({ question, qualified }) => question === id && qualified));
  return { passed, failed: questions.filter((id) => !passed.includes(id)) };
}

/** One model's examinations. Each answer is kept at once, so a later call goes on from there. */
export class ReaderExam {
  #odds: Odds;
  #measured: Measured[string] | undefined;

  constructor(readonly juror: Juror, memory: JuryMemory) {
    this.#odds = new Odds(juror, memory, "qualification");
    this.#measured = (MEASURED as Measured)[juror.fingerprint ?? ""];
  }

  /** This project has examined these very weights, and ships the results. */
  get isMeasured(): boolean {
    return this.#measured !== undefined;
  }

  /** What is known without asking. `wording` counts from 1. */
  standing(question: string, wording: number): ReaderQualification {
    const prompts = promptsOn(question, wording);
    const answers = [...this.#measured?.log_odds[digestOf(prompts)] ?? []];
    for (let call; answers.length < prompts.length && (call = this.#odds.recall(prompts[answers.length]!));) {
      answers.push(call.log_odds);
    }
    return qualificationOf(question, wording, answers);
  }

  /** On every question and wording that has a result. */
  standings(): ReaderQualification[] {
    return [...QUESTIONS.values()].filter(({ id }) => casesOn(id).length > 0)
      .flatMap(({ id, wordings }) => wordings.map((_, at) => this.standing(id, at + 1)))
      .filter(({ qualified }) => qualified !== undefined);
  }

  async take(
    process: JurorProcess,
    question: string,
    wording: number,
    options: { full?: boolean; again?: boolean; onProgress?(progress: JuryProgress): void },
  ): Promise<ReaderQualification> {
    const prompts = promptsOn(question, wording);
    let result = options.again ? qualificationOf(question, wording, []) : this.standing(question, wording);
    let secondsLeft: number | null = null;
    while (result.asked < result.cases && (options.full || result.qualified === undefined)) {
      const { asked: done, cases: total } = result;
      options.onProgress?.({
        stage: "qualifying",
        model: this.juror.name,
        criterion: question,
        done,
        total,
        secondsLeft,
      });
      const { log_odds, seconds } = await this.#odds.ask(process, prompts[done]!);
      secondsLeft = Math.round(seconds * (total - done - 1));
      result = qualificationOf(question, wording, [...result.log_odds, log_odds]);
    }
    return result;
  }
}

function promptsOn(question: string, wording: number): Message[][] {
  return casesOn(question).map((shown) => readerMessages(QUESTIONS.get(question)!.wordings[wording - 1]!, shown));
}

function digestOf(prompts: Message[][]): string {
  return sha256Hex(JSON.stringify(prompts)).slice(0, 16);
}

function qualificationOf(question: string, wording: number, log_odds: (number | null)[]): ReaderQualification {
  const score = scoreReader(casesOn(question).map(({ yes }) => yes), log_odds);
  return { question, wording, prompts: digestOf(promptsOn(question, wording)), ...score, log_odds };
}
