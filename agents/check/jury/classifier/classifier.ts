/** A juror that answers in microseconds: a logistic regression for each question, trained by `deno task train`. */
import { sha256Hex } from "../../../../core/system/hash.ts";
import type { Wording } from "./features.ts";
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
  /** Clear enough to overrule the rules' reading. */
  sure: boolean;
}

export interface Classifier {
  /** Of its weights. */
  digest: string;
  /** `vector` is the embedding of the passage's `embeddingText`. Undefined for a question that it does not vote on. */
  vote(question: string, passage: Wording, vector: Float32Array): Vote | undefined;
}

interface Weights {
  probe: number[];
  questions: Record<string, { bias: number; weights: number[]; threshold: number; sure: [number, number] }>;
}

/** Undefined unless `probe`, the embedding of `PROBE`, comes from the model that the weights were trained over. */
export function classifierFor(probe: Float32Array, weights: Weights = shipped): Classifier | undefined {
  if (probe.length !== weights.probe.length || !(dot(probe, weights.probe) >= MIN_LIKENESS)) return undefined;
  return {
    digest: sha256Hex(JSON.stringify(weights)),
    vote(question, _passage, vector): Vote | undefined {
      if (!Object.hasOwn(weights.questions, question)) return undefined;
      const { bias, weights: own, threshold, sure: [no, yes] } = weights.questions[question]!;
      const probability = 1 / (1 + Math.exp(-bias - dot(vector, own)));
      return { probability, threshold, yes: probability >= threshold, sure: probability <= no || probability >= yes };
    },
  };
}

function dot(vector: Float32Array, weights: number[]): number {
  return vector.reduce((sum, value, at) => sum + value * weights[at]!, 0);
}
