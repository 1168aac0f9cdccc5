/** A juror that answers at once: a network with one small hidden layer, trained by `deno task train`. */
import { sha256Hex } from "../../../../core/system/hash.ts";
import { type Features, featuresOf, type Wording } from "./features.ts";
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

export interface Weights {
  /** The embedding of `PROBE`, as signed bytes in Base64. */
  probe: string;
  threshold: number;
  /** All questions share these. Each has a signed byte for each input, in Base64, and `step` is what 1 stands for. */
  units: { bias: number; step: number; inputs: string }[];
  /** They add up to the log-odds of yes. */
  questions: Record<string, { bias: number; units: number[]; words: Record<string, number> }>;
}

/** Undefined unless `probe`, the embedding of `PROBE`, comes from the model that the weights were trained over. */
export function classifierFor(probe: Float32Array, weights: Weights = shipped): Classifier | undefined {
  const known = signedBytes(weights.probe);
  if (probe.length !== known.length || !(dot(probe, known) >= MIN_LIKENESS * Math.hypot(...known))) return undefined;
  const { threshold, questions } = weights;
  const units = weights.units.map((unit) => ({ ...unit, inputs: signedBytes(unit.inputs) }));
  // Every question is asked of every passage.
  const seen = new WeakMap<Wording, { hidden: number[]; words: Features["words"] }>();
  return {
    digest: sha256Hex(JSON.stringify(weights)),
    vote(question, passage, vector): Vote | undefined {
      if (!Object.hasOwn(questions, question)) return undefined;
      const own = questions[question]!;
      const { hidden, words } = seen.getOrInsertComputed(passage, () => {
        const { inputs, words } = featuresOf(passage, vector);
        return { hidden: units.map((unit) => Math.max(0, unit.bias + unit.step * dot(inputs, unit.inputs))), words };
      });
      let logOdds = own.bias + dot(hidden, own.units);
      for (const [name, value] of words) if (Object.hasOwn(own.words, name)) logOdds += value * own.words[name]!;
      const probability = 1 / (1 + Math.exp(-logOdds));
      return { probability, threshold, yes: probability >= threshold };
    },
  };
}

function signedBytes(base64: string): Int8Array {
  return new Int8Array(Uint8Array.fromBase64(base64).buffer);
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}
