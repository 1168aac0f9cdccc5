/** A juror that answers in microseconds: a logistic regression for each question, trained by `deno task train`. */
import { sha256Hex } from "../../../../core/system/hash.ts";
import { wordFeatures, type Wording } from "./features.ts";
import shipped from "./weights.json" with { type: "json" };

export { embeddingText } from "./features.ts";

/** Its embedding tells which model made it, whatever that model is called. */
export const PROBE = "The analysis takes two hours on a laptop, und die Daten liegen im Ordner data.";
/** Quantizations of one model agree more than this, and different models far less. */
const MIN_LIKENESS = 0.98;

export interface Vote {
  /** Of yes. */
  probability: number;
  threshold: number;
  yes: boolean;
}

export interface Classifier {
  /** Of its weights. */
  digest: string;
  /** `vector` is the embedding of the passage's `embeddingText`. Undefined for a question that it does not vote on. */
  vote(question: string, passage: Wording, vector: Float32Array): Vote | undefined;
}

/** One question's. They add up to the log-odds of yes. */
export interface QuestionWeights {
  bias: number;
  /** Signed bytes in Base64, one for each number of an embedding. */
  embedding: string;
  /** What a byte of 1 stands for. */
  unit: number;
  /** By the feature's name. */
  words: Record<string, number>;
}

export interface Weights {
  /** The embedding of `PROBE`, as signed bytes in Base64. */
  probe: string;
  threshold: number;
  questions: Record<string, QuestionWeights>;
}

/** Undefined unless `probe`, the embedding of `PROBE`, comes from the model that the weights were trained over. */
export function classifierFor(probe: Float32Array, weights: Weights = shipped): Classifier | undefined {
  const known = signedBytes(weights.probe);
  if (probe.length !== known.length || !(dot(probe, known) >= MIN_LIKENESS * Math.hypot(...known))) return undefined;
  const { threshold } = weights;
  const questions = new Map(
    Object.entries(weights.questions).map(([id, own]) => [id, { ...own, embedding: signedBytes(own.embedding) }]),
  );
  return {
    digest: sha256Hex(JSON.stringify(weights)),
    vote(question, passage, vector): Vote | undefined {
      const own = questions.get(question);
      if (!own) return undefined;
      let logOdds = own.bias + own.unit * dot(vector, own.embedding);
      for (const [name, value] of wordFeatures(question, passage)) {
        if (Object.hasOwn(own.words, name)) logOdds += value * own.words[name]!;
      }
      const probability = 1 / (1 + Math.exp(-logOdds));
      return { probability, threshold, yes: probability >= threshold };
    },
  };
}

function signedBytes(base64: string): Int8Array {
  return new Int8Array(Uint8Array.fromBase64(base64).buffer);
}

function dot(vector: Float32Array, weights: Int8Array): number {
  return vector.reduce((sum, value, at) => sum + value * weights[at]!, 0);
}
