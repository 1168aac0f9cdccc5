/** Fits one hidden layer, which all outputs share, and a weight from each word to each output. It is seeded. */

export interface Row {
  inputs: Float32Array;
  words: { column: number; value: number }[];
  /** Only the outputs that are known. One that is `doubtful` stops counting once the network disagrees with it. */
  targets: { output: number; yes: boolean; cost: number; doubtful: boolean }[];
}

/** Each is a matrix, row after row. */
export interface Network {
  /** Inputs by units. */
  hidden: Float32Array;
  hiddenBias: Float32Array;
  /** Outputs by units. */
  output: Float32Array;
  outputBias: Float32Array;
  /** Words by outputs. */
  words: Float32Array;
}

export const UNITS = 64;
const [PASSES, BATCH] = [20, 128];
const [RATE, DECAY] = [0.003, 0.3];
/** The share of the inputs that is hidden at each step, so that no few of them decide. */
const DROPOUT = 0.5;
const MAX_DOUBTFUL = 0.3;

export function fit(rows: readonly Row[], sizes: { outputs: number; words: number }): Network {
  let seed = 1;
  const random = (): number => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed >>> 0) / 2 ** 32;
  };
  const blank = (): Network => ({
    hidden: new Float32Array(rows[0]!.inputs.length * UNITS),
    hiddenBias: new Float32Array(UNITS),
    output: new Float32Array(sizes.outputs * UNITS),
    outputBias: new Float32Array(sizes.outputs),
    words: new Float32Array(sizes.words * sizes.outputs),
  });
  const [network, gradient, mean, square] = [blank(), blank(), blank(), blank()];
  for (const part of [network.hidden, network.output]) part.set(part.map(() => (random() - 0.5) / 10));
  network.outputBias.fill(-2);
  const steps = PASSES * Math.ceil(rows.length / BATCH);
  for (let pass = 0, step = 1; pass < PASSES; pass++) {
    const order = rows.map((row) => ({ row, place: random() })).sort((a, b) => a.place - b.place);
    for (let start = 0; start < order.length; start += BATCH, step++) {
      for (const { row } of order.slice(start, start + BATCH)) {
        addGradient(row, network, gradient, random, pass < PASSES / 3 ? 1 : MAX_DOUBTFUL);
      }
      for (const part of Object.keys(network) as (keyof Network)[]) {
        adamStep(network[part], gradient[part], mean[part], square[part], RATE * (1 - step / steps), step);
      }
    }
  }
  return network;
}

function addGradient(row: Row, network: Network, gradient: Network, random: () => number, maxDoubtful: number): void {
  const outputs = network.outputBias.length;
  const inputs = row.inputs.map((value) => random() < DROPOUT ? 0 : value / (1 - DROPOUT));
  const units = network.hiddenBias.slice();
  for (let at = 0; at < inputs.length; at++) if (inputs[at]) add(units, 0, inputs[at]!, network.hidden, at * UNITS);
  for (let unit = 0; unit < UNITS; unit++) if (units[unit]! < 0) units[unit] = 0;
  const blame = new Float32Array(UNITS);
  for (const { output, yes, cost, doubtful } of row.targets) {
    let logOdds = network.outputBias[output]!;
    for (let unit = 0; unit < UNITS; unit++) logOdds += units[unit]! * network.output[output * UNITS + unit]!;
    for (const { column, value } of row.words) logOdds += value * network.words[column * outputs + output]!;
    const miss = 1 / (1 + Math.exp(-logOdds)) - Number(yes);
    if (doubtful && Math.abs(miss) > maxDoubtful) continue;
    gradient.outputBias[output]! += cost * miss;
    for (const { column, value } of row.words) gradient.words[column * outputs + output]! += cost * miss * value;
    add(gradient.output, output * UNITS, cost * miss, units, 0);
    add(blame, 0, cost * miss, network.output, output * UNITS);
  }
  for (let unit = 0; unit < UNITS; unit++) if (units[unit] === 0) blame[unit] = 0;
  add(gradient.hiddenBias, 0, 1, blame, 0);
  for (let at = 0; at < inputs.length; at++) if (inputs[at]) add(gradient.hidden, at * UNITS, inputs[at]!, blame, 0);
}

/** Adds a multiple of one row of units to another. */
function add(target: Float32Array, start: number, factor: number, source: Float32Array, from: number): void {
  for (let unit = 0; unit < UNITS; unit++) target[start + unit]! += factor * source[from + unit]!;
}

/** AdamW. It clears the gradient. */
function adamStep(
  weights: Float32Array,
  gradient: Float32Array,
  mean: Float32Array,
  square: Float32Array,
  rate: number,
  step: number,
): void {
  const correction = 1 / (1 - 0.99 ** step);
  for (let at = 0; at < weights.length; at++) {
    // Without the tiny term, an unused weight's mean sinks to subnormal numbers, which are slow.
    mean[at] = 0.9 * mean[at]! + 0.1 * gradient[at]! + 1e-20;
    square[at] = 0.99 * square[at]! + 0.01 * gradient[at]! * gradient[at]! + 1e-20;
    weights[at]! -= rate * (mean[at]! / (Math.sqrt(square[at]! * correction) + 0.1) + DECAY * weights[at]!);
  }
  gradient.fill(0);
}
