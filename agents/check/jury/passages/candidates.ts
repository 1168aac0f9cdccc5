/** Opens a poll on each passage that may answer a question, with the ballots that cost nothing: the rules' and the classifier's. */
import {
  type Candidate,
  type OpenQuestion,
  type Passage,
  passageText,
  type Prose,
} from "../../../../core/model/question.ts";
import type { PassageBallot, PassagePoll } from "../../../../core/model/reading.ts";
import { OllamaFault } from "../../../../core/ollama/fault.ts";
import { nearest } from "../../../../core/search/fusion.ts";
import { mayOverrule, THRESHOLD_AGAINST_YES } from "../../../../criteria/qualification/overruling.ts";
import { QUESTIONS } from "../../../../criteria/questions/questions.ts";
import { type Classifier, classifierFor, embeddingText, PROBE } from "../classifier/classifier.ts";
import type { Embedder } from "../librarian/embedder.ts";

/** For each question, beyond those that words found. */
const MAX_BY_MEANING = 3;

export type OpenPoll = Omit<PassagePoll, "seats">;

export class Candidates {
  classifier: Classifier | undefined;
  #passages: (prose: Prose) => Promise<Passage[]>;
  #embedder: Embedder | undefined;
  #onFault: (fault: OllamaFault) => void;
  #prose: Partial<Record<Prose, Passage[]>> = {};
  #vectors = new Map<string, Float32Array>();

  /** Without a model of embeddings there are only the candidates by words. */
  constructor(
    passages: (prose: Prose) => Promise<Passage[]>,
    embedder: Embedder | undefined,
    onFault: (fault: OllamaFault) => void,
  ) {
    this.#onFault = onFault;
    this.#passages = passages;
    this.#embedder = embedder;
  }

  /** The likeliest come first. */
  async pollsOn(open: OpenQuestion): Promise<OpenPoll[]> {
    try {
      return await this.#pollsOn(open);
    } catch (error) {
      if (!(error instanceof OllamaFault) || error.kind === "unreachable") throw error;
      this.#embedder = undefined;
      this.#onFault(error);
      return await this.#pollsOn(open);
    }
  }

  async #pollsOn({ question, prose, candidates: found }: OpenQuestion): Promise<OpenPoll[]> {
    const candidates = found.filter(({ byWords }) => mayOverrule(question, byWords));
    if (candidates.length === 0 && !mayOverrule(question, false)) return [];
    const pollOn = ({ id, path, line, heading, context, text }: Passage, yes: boolean, more?: PassageBallot) => ({
      question,
      prose,
      passage: { id, path, line, heading, context, text },
      ballots: [{ juror: "rules", vote: yes ? "yes" : "no", counted: true } as PassageBallot, ...more ? [more] : []],
    });
    if (!this.#embedder) return candidates.map((candidate) => pollOn(candidate, candidate.byWords));

    const known = new Set(found.map(passageText));
    const others = (this.#prose[prose] ??= await this.#passages(prose))
      .filter((passage) => !known.has(passageText(passage)) && known.add(passageText(passage)));
    const ballotOn = await this.#classify(question, [...candidates, ...others]);
    const byWords = candidates.map((candidate) => pollOn(candidate, candidate.byWords, ballotOn.get(candidate)));
    if (ballotOn.size === 0) {
      // A reader gets only to the first few, so those found by words are ranked by meaning too.
      const ranked = await this.#byNearness(question, [...candidates, ...others]);
      const polls = new Map<Passage, OpenPoll>(candidates.map((candidate, at) => [candidate, byWords[at]!]));
      for (const near of ranked.filter((it) => !polls.has(it)).slice(0, MAX_BY_MEANING)) {
        polls.set(near, pollOn(near, false));
      }
      return [...new Set([...ranked, ...candidates])].flatMap((passage) => polls.get(passage) ?? []);
    }
    const likeliestFirst = (a: OpenPoll, b: OpenPoll): number =>
      b.ballots[1]!.probability! - a.ballots[1]!.probability!;
    const byMeaning = others.filter((passage) => ballotOn.get(passage)!.vote === "yes")
      .map((passage) => pollOn(passage, false, ballotOn.get(passage))).sort(likeliestFirst).slice(0, MAX_BY_MEANING);
    return [...byWords, ...byMeaning].sort(likeliestFirst);
  }

  /** Empty where there is no classifier for this question, or for this model of embeddings. */
  async #classify(question: string, passages: (Passage | Candidate)[]): Promise<Map<Passage, PassageBallot>> {
    const classifier = this.classifier ??= classifierFor((await this.#embed([PROBE]))[0]!);
    const vectors = await this.#embed(passages.map(embeddingText));
    return new Map(passages.flatMap((passage, at) => {
      const cast = classifier?.vote(question, passage, vectors[at]!);
      if (!cast) return [];
      const { probability } = cast;
      const threshold = "byWords" in passage && passage.byWords ? THRESHOLD_AGAINST_YES : cast.threshold;
      const ballot: PassageBallot = {
        juror: "classifier",
        model: this.#embedder!.model.name,
        vote: probability >= threshold ? "yes" : "no",
        ...rounded({ probability, threshold }),
        counted: true,
      };
      return [[passage, ballot]];
    }));
  }

  async #byNearness(question: string, passages: Passage[]): Promise<Passage[]> {
    const examples = await this.#embed(QUESTIONS.get(question)!.examples);
    const centre = examples.reduce((sum, vector) => sum.map((value, at) => value + vector[at]!));
    const vectors = await this.#embed(passages.map(embeddingText));
    return nearest(centre, new Map(vectors.entries())).map((at) => passages[at]!);
  }

  async #embed(texts: readonly string[]): Promise<Float32Array[]> {
    const unknown = texts.filter((text) => !this.#vectors.has(text));
    const made = unknown.length > 0 ? await this.#embedder!.embed(unknown) : [];
    unknown.forEach((text, at) => this.#vectors.set(text, made[at]!));
    return texts.map((text) => this.#vectors.get(text)!);
  }
}

export function rounded(odds: { probability: number; threshold: number }): typeof odds {
  return { probability: Number(odds.probability.toPrecision(4)), threshold: Number(odds.threshold.toPrecision(4)) };
}
