/** From labelled examples and their embeddings to the weights that ship. */
import type { QuestionWeights, Weights } from "../../agents/check/jury/classifier/classifier.ts";
import { wordFeatures } from "../../agents/check/jury/classifier/features.ts";
import type { Example } from "./examples.ts";
import { fit, probabilityOf, type Row } from "./regression.ts";

export type Embedded = Example & { vector: Float32Array };

/** These were chosen by cross-validation within the training folds. */
const COSTS: Record<Example["basis"], number> = { written: 30, labelled: 15, implied: 8, presumed: 3 };
/** A presumed no that a first fit gives more than this may well be a yes, and is left out of the second. */
const MAX_PRESUMED = 0.25;
/** Below a half, since a yes only puts the passage to a reader, and a no may hide it. */
const THRESHOLD = 0.4;
/** Rarer features are left out. */
const MIN_EXAMPLES = 4;
const BIAS_FEATURE = 0.5;
/** Smaller ones would fill the file, and change almost no vote. */
const MIN_WEIGHT = 0.25;

export function train(examples: readonly Embedded[], probe: Float32Array): Weights {
  const questions = [...Map.groupBy(examples, ({ question }) => question)];
  return {
    probe: quantized(probe).bytes,
    threshold: THRESHOLD,
    questions: Object.fromEntries(questions.map(([question, own]) => [question, weightsFor(own)])),
  };
}

function weightsFor(examples: Embedded[]): QuestionWeights {
  const features = examples.map(({ question, passage }) => wordFeatures(question, passage));
  const uses = new Map<string, number>();
  for (const own of features) for (const [name] of own) uses.set(name, (uses.get(name) ?? 0) + 1);
  const names = [...uses.keys()].filter((name) => uses.get(name)! >= MIN_EXAMPLES).sort();
  // The columns are the embedding's, the bias and then the words.
  const size = examples[0]!.vector.length;
  const columnOf = new Map(names.map((name, at) => [name, size + 1 + at]));
  const mean = new Float64Array(size);
  for (const { vector } of examples) for (let at = 0; at < size; at++) mean[at]! += vector[at]! / examples.length;
  const rows = examples.map(({ vector, yes, basis }, at): Row => {
    const words = features[at]!.filter(([name]) => columnOf.has(name));
    const columns = new Int32Array(size + 1 + words.length).map((_, column) => column);
    const values = new Float32Array(columns.length);
    for (let column = 0; column < size; column++) values[column] = vector[column]! - mean[column]!;
    values[size] = BIAS_FEATURE;
    words.forEach(([name, value], word) => {
      [columns[size + 1 + word], values[size + 1 + word]] = [columnOf.get(name)!, value];
    });
    return {
      columns,
      values,
      yes,
      cost: COSTS[basis],
    };
  });
  const first = fit(rows, size + 1 + names.length);
  const kept = rows.filter((row, at) =>
    examples[at]!.basis !== "presumed" || probabilityOf(row, first) <= MAX_PRESUMED
  );
  const weights = kept.length < rows.length ? fit(kept, first.length) : first;
  const { bytes, unit } = quantized(weights.subarray(0, size));
  return {
    bias: rounded(BIAS_FEATURE * weights[size]! - mean.reduce((sum, value, at) => sum + value * weights[at]!, 0), 4),
    embedding: bytes,
    unit: rounded(unit, 5),
    words: Object.fromEntries(
      names.map((name) => [name, rounded(weights[columnOf.get(name)!]!, 2)] as const)
        .filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT),
    ),
  };
}

function quantized(numbers: Float32Array | Float64Array): { bytes: string; unit: number } {
  const unit = Math.max(...numbers.map(Math.abs)) / 127;
  return { bytes: Uint8Array.from(numbers, (number) => Math.round(number / unit)).toBase64(), unit };
}

function rounded(number: number, digits: number): number {
  return Number(number.toPrecision(digits));
}
