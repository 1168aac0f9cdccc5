/** Judges a changed number by how far it moves between two runs of the same code. */
import type { Difference } from "../../../core/model/outputs.ts";
import { median } from "../../../core/statistics/descriptive.ts";

/**
 * Two runs give a prediction interval for a third, by Student's t with one degree of freedom: their mean, give or take
 * these multiples of the gap between them, for 95% and 99%.
 */
const [GAPS_95, GAPS_99] = [11, 55];
/** Two runs can land close together by chance. So many numbers of one column show its usual gap, which is steadier. */
const MIN_POOLED = 4;
const USUAL_GAPS = 6;

/** The gaps between two runs in one column. */
export class ColumnNoise {
  #gaps: number[] = [];
  #shares: number[] = [];
  #count = 0;
  #usual?: { gap: number; share: number };

  add(first: number, second: number): void {
    this.#count++;
    if (first === second) return;
    this.#gaps.push(Math.abs(first - second));
    this.#shares.push(Math.abs(first - second) / Math.max(Math.abs(first), Math.abs(second)));
  }

  /** `unit` is what the last printed digit counts. */
  judge(shipped: number, first: number, second: number, unit: number): Difference["status"] {
    const mean = (first + second) / 2;
    const [distance, gap] = [Math.abs(shipped - mean), Math.abs(first - second)];
    const usual = this.#usualGap(Math.max(Math.abs(mean), Math.abs(shipped)));
    const isUsual = distance <= USUAL_GAPS * usual;
    // A rounded number can come out the same twice although its whole column moves. That proves nothing either way.
    if (gap === 0) {
      return isUsual && usual < 30 * unit * this.#gaps.length && this.#gaps.length * 2 > this.#count
        ? "needs-a-look"
        : "differs";
    }
    if (distance <= GAPS_95 * gap) return "within-noise";
    // One that moves far less than the rest of its column may be of another kind. The longer the column, the closer two runs come by chance.
    if (isUsual) return gap * 200 * this.#gaps.length >= usual ? "within-noise" : "needs-a-look";
    if (distance > GAPS_99 * gap) return "differs";
    return distance <= Math.abs(mean) / 10 ? "within-noise" : "needs-a-look";
  }

  /** A column may mix large and small numbers, so the gap must be usual both in itself and for a number of this size. */
  #usualGap(size: number): number {
    if (this.#gaps.length < MIN_POOLED) return 0;
    this.#usual ??= { gap: median(this.#gaps)!, share: median(this.#shares)! };
    return Math.min(this.#usual.gap, this.#usual.share * size);
  }
}
