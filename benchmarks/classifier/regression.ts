/** Logistic regression with a penalty on the squares of its weights. The same rows always give the same weights. */

export interface Row {
  /** Which weight each of `values` goes with. */
  columns: Int32Array;
  values: Float32Array;
  yes: boolean;
  /** What an error on it costs, against the penalty. */
  cost: number;
}

const PASSES = 12;
const HALVINGS = 20;
const MAX_LOG_ODDS = 30;

/**
 * Coordinate descent on the dual problem, which needs no learning rate: the weights are a sum
 * of the rows, each by its probability of error, and a step corrects one row's share.
 */
export function fit(rows: readonly Row[], width: number): Float64Array {
  const weights = new Float64Array(width);
  const order = rows.map((row) => ({ row, error: 0, square: row.values.reduce((sum, it) => sum + it * it, 0) }));
  let seed = 1;
  for (let pass = 0; pass < PASSES; pass++) {
    for (let at = 0; at < order.length; at++) {
      seed = seed * 48271 % 2147483647;
      const other = at + seed % (order.length - at);
      [order[at], order[other]] = [order[other]!, order[at]!];
      const { row, row: { columns, values, yes, cost }, error, square } = order[at]!;
      const sign = yes ? 1 : -1;
      const margin = sign * logOddsOf(row, weights);
      const next = order[at]!.error = errorAt(margin - error * cost * square, cost * square);
      const step = sign * cost * (next - error);
      for (let i = 0; i < columns.length; i++) weights[columns[i]!]! += step * values[i]!;
    }
  }
  return weights;
}

export function probabilityOf(row: Row, weights: Float64Array): number {
  return 1 / (1 + Math.exp(-logOddsOf(row, weights)));
}

function logOddsOf({ columns, values }: Row, weights: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < columns.length; i++) sum += weights[columns[i]!]! * values[i]!;
  return sum;
}

/** The probability of error that is consistent with itself, where a row adds `pull` times that to its own margin. */
function errorAt(marginWithout: number, pull: number): number {
  let [low, high, error] = [-MAX_LOG_ODDS, MAX_LOG_ODDS, 0];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const margin = (low + high) / 2;
    error = 1 / (1 + Math.exp(margin));
    if (margin > marginWithout + pull * error) high = margin;
    else low = margin;
  }
  return error;
}
