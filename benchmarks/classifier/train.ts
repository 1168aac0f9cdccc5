/** From labelled examples and their embeddings to the weights that ship. */
import type { QuestionWeights, Weights } from "../../agents/check/jury/classifier/classifier.ts";
import { wordFeatures } from "../../agents/check/jury/classifier/features.ts";
import type { Example } from "./examples.ts";
import { fit, type Row } from "./regression.ts";

export type Embedded = Example & { vector: Float32Array };

/** These were chosen by cross-validation within the training folds. */
const COSTS = { written: 50, real: 20 };
/** Below a half, since a yes only puts the passage to a reader, and a no may hide it. */
const THRESHOLD = 0.4;
/** Rarer features are left out. */
const MIN_EXAMPLES = 4;

export function train(examples: readonly Embedded[], probe: Float32Array): Weights {
  const questions = [...Map.groupBy(examples, ({ question }) => question)];
  return {
    probe: quantized(probe).bytes,
    threshold: THRESHOLD,
    questions: Object.fromEntries(questions.map(([question, own]) => [question, weightsFor(own)])),
  };
}

function weightsFor(examples: Embedded[]): QuestionWeights {
  const features = examples.map((example) => wordFeatures(example.question, example));
  const names = [...Map.groupBy(features.flatMap((own) => [...own.keys()]), (name) => name)]
    .filter(([, uses]) => uses.length >= MIN_EXAMPLES).map(([name]) => name).sort();
  // The columns are the embedding's, the bias and then the words.
  const size = examples[0]!.vector.length;
  const columnOf = new Map(names.map((name, at) => [name, size + 1 + at]));
  const mean = examples[0]!.vector.map((_, at) =>
    examples.reduce((sum, { vector }) => sum + vector[at]!, 0) / examples.length
  );
  const rows = examples.map(({ vector, yes, source }, at): Row => {
    const words = [...features[at]!].filter(([name]) => columnOf.has(name));
    return {
      columns: Int32Array.from([...vector.keys(), size, ...words.map(([name]) => columnOf.get(name)!)]),
      values: Float32Array.from([...vector.map((it, at) => it - mean[at]!), 0.3, ...words.map(([, value]) => value)]),
      yes,
      cost: source ? COSTS.real : COSTS.written,
    };
  });
  const weights = fit(rows, size + 1 + names.length);
  const { bytes, unit } = quantized(weights.subarray(0, size));
  return {
    bias: rounded(0.3 * weights[size]! - mean.reduce((sum, value, at) => sum + value * weights[at]!, 0), 4),
    embedding: bytes,
    unit: rounded(unit, 5),
    words: Object.fromEntries(names.map((name) => [name, rounded(weights[columnOf.get(name)!]!, 2)])),
  };
}

function quantized(numbers: Float32Array | Float64Array): { bytes: string; unit: number } {
  const unit = Math.max(...numbers.map(Math.abs)) / 127;
  return { bytes: Uint8Array.from(numbers, (number) => Math.round(number / unit)).toBase64(), unit };
}

function rounded(number: number, digits: number): number {
  return Number(number.toPrecision(digits));
}
