/** From labelled examples and their embeddings to the weights that ship. */
import { dot, type Weights } from "../../agents/check/jury/classifier/classifier.ts";
import { featuresOf } from "../../agents/check/jury/classifier/features.ts";
import type { Example } from "./examples.ts";
import { fit, type Row, UNITS } from "./network.ts";

export type Embedded = Example & { vector: Float32Array };

/** What an error costs. These were chosen by cross-validation within the training folds. */
const COSTS: Record<Example["basis"], number> = { written: 2, labelled: 1, implied: 1, presumed: 0.3 };
const THRESHOLD = 0.5;
/** Rarer words are left out. */
const MIN_PASSAGES = 5;
/** Smaller ones would fill the file, and change almost no vote. */
const MIN_WEIGHT = 0.04;

export function train(examples: readonly Embedded[], probe: Float32Array): Weights {
  const questions = [...new Set(examples.map(({ question }) => question))].sort();
  const passages = [...Map.groupBy(examples, ({ passage }) => passage)]
    .map(([passage, own]) => ({ own, ...featuresOf(passage, own[0]!.vector) }));
  const uses = Map.groupBy(passages.flatMap(({ words }) => words), ([name]) => name);
  const names = [...uses.keys()].filter((name) => uses.get(name)!.length >= MIN_PASSAGES).sort();
  const columns = new Map(names.map((name, column) => [name, column]));
  // All embeddings point much the same way, and learning is quicker without what they share.
  const centre = passages[0]!.inputs.map((_, at) =>
    at < probe.length ? passages.reduce((sum, { inputs }) => sum + inputs[at]!, 0) / passages.length : 0
  );
  const rows = passages.flatMap(({ own, inputs, words }) => {
    const row: Row = {
      inputs: inputs.map((value, at) => value - centre[at]!),
      words: words.flatMap(([name, value]) => columns.has(name) ? { column: columns.get(name)!, value } : []),
      targets: own.map(({ question, yes, basis }) => (
        { output: questions.indexOf(question), yes, cost: COSTS[basis], doubtful: basis === "presumed" }
      )),
    };
    // Written sentences are the fewest and the hardest, so each pass sees them twice.
    return own[0]!.basis === "written" ? [row, row] : [row];
  });
  const network = fit(rows, { outputs: questions.length, words: names.length });
  return {
    probe: quantized(probe).bytes.toBase64(),
    threshold: THRESHOLD,
    units: Array.from(network.hiddenBias, (bias, unit) => {
      const { bytes, step } = quantized(network.hidden.filter((_, at) => at % UNITS === unit));
      const shift = step * dot(centre, new Int8Array(bytes.buffer));
      return { bias: rounded(bias - shift, 4), step: rounded(step, 5), inputs: bytes.toBase64() };
    }),
    questions: Object.fromEntries(questions.map((question, output) => [question, {
      bias: rounded(network.outputBias[output]!, 3),
      units: Array.from(network.output.subarray(output * UNITS, (output + 1) * UNITS), (it) => rounded(it, 3)),
      words: Object.fromEntries(
        names.map((name, column) => [name, rounded(network.words[column * questions.length + output]!, 2)] as const)
          .filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT),
      ),
    }])),
  };
}

function quantized(numbers: Float32Array): { bytes: Uint8Array; step: number } {
  const step = Math.max(...numbers.map(Math.abs)) / 127;
  return { bytes: Uint8Array.from(numbers, (number) => Math.round(number / step)), step };
}

function rounded(number: number, digits: number): number {
  return Number(number.toPrecision(digits));
}
