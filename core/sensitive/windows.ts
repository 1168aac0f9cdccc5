const WINDOW_LENGTH = 256 * 1024;
/** More than any rule looks behind a value. */
const BEFORE = 2048;
/** More than the longest value, a private key, and what a rule looks at after it. */
const AFTER = 9000;

/** A stretch of a long text. It answers for what starts from `from` up to `to`, and the rest is context. */
export interface Window {
  text: string;
  from: number;
  to: number;
}

/** Cuts text that arrives in pieces into overlapping windows, so that nothing is missed or found twice at a cut. */
export class Windows {
  #text = "";
  #from = 0;

  constructor(readonly search: (window: Window) => void) {}

  write(piece: string): void {
    // Searching only when more arrives keeps a short file in one window.
    if (this.#text.length >= WINDOW_LENGTH) {
      const to = this.#text.length - AFTER;
      this.search({ text: this.#text, from: this.#from, to });
      [this.#text, this.#from] = [this.#text.slice(to - BEFORE), BEFORE];
    }
    this.#text += piece;
  }

  end(): void {
    if (this.#text !== "") this.search({ text: this.#text, from: this.#from, to: this.#text.length });
    [this.#text, this.#from] = ["", 0];
  }
}
