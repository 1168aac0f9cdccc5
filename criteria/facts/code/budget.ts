/** Real code takes half of this. */
const STEPS_PER_CHARACTER = 80;
/** Some seconds' worth, for real files that are costly. */
const RESERVE = 100_000_000;
const CHUNK = 64;

/**
 * The work that grammars may spend on one package, since each takes quadratic time on some text. It is counted and
 * never timed, so that verdicts repeat. A step is about the cost of reading one character.
 */
export class Budget {
  #steps: number;

  constructor(reserve: number = RESERVE) {
    this.#steps = reserve;
  }

  get isSpent(): boolean {
    return this.#steps < 0;
  }

  spend(steps: number): void {
    this.#steps -= steps;
  }

  /** Adds a file's allowance, and hands its code out in short pieces, so that reading it again costs again. */
  admit(code: string): (offset: number) => string {
    this.#steps += code.length * STEPS_PER_CHARACTER;
    return (offset) => {
      this.spend(CHUNK);
      return code.slice(offset, offset + CHUNK);
    };
  }
}
