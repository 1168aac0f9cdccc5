import { splitLines } from "../decode.ts";
import { showsAddress } from "./links.ts";

const MAX_INDENT = 10;

/** Writes a word processor's blocks as Markdown: one line for each paragraph, item and table row. */
export class Prose {
  #lines: string[] = [];
  #text = "";
  #marker = "";
  #listDepth = 0;
  #tableDepth = 0;
  #row: string[] = [];
  #rowCount = 0;
  #link: { url: string; words: string } | undefined;

  write(text: string): void {
    this.#text += text;
    if (this.#link) this.#link.words += text;
  }

  startHeading(level: number): void {
    this.#marker = "#".repeat(Math.min(Math.max(level || 1, 1), 6)) + " ";
  }

  startList(): void {
    this.endParagraph();
    this.#listDepth++;
  }

  startItem(isNumbered = false): void {
    this.#marker = "  ".repeat(Math.min(Math.max(0, this.#listDepth - 1), MAX_INDENT)) +
      (isNumbered ? "1. " : "- ");
  }

  endList(): void {
    if (--this.#listDepth === 0) this.#separate();
  }

  startLink(url: string | undefined): void {
    this.#link = url && !url.startsWith("#") ? { url, words: "" } : undefined;
  }

  endLink(): void {
    if (this.#link && !showsAddress(this.#link.words, this.#link.url)) this.#text += ` (${this.#link.url})`;
    this.#link = undefined;
  }

  endParagraph(): void {
    if (this.#tableDepth > 0) return void (this.#text += " ");
    if (this.#text.trim() !== "") {
      for (const line of splitLines(this.#marker + this.#text.trim())) this.#lines.push(line.trimEnd());
      if (this.#listDepth === 0) this.#separate();
    }
    this.#text = this.#marker = "";
  }

  startTable(): void {
    this.endParagraph();
    if (this.#tableDepth++ === 0) this.#rowCount = 0;
  }

  /** A table inside a cell becomes that cell's text. */
  endCell(): void {
    if (this.#tableDepth !== 1) return;
    this.#row.push(this.#text.replace(/\s+/g, " ").trim().replaceAll("|", "\\|"));
    this.#text = this.#marker = "";
  }

  endRow(): void {
    if (this.#tableDepth !== 1) return;
    this.#lines.push(`| ${this.#row.join(" | ")} |`);
    if (this.#rowCount++ === 0) this.#lines.push("|" + " --- |".repeat(this.#row.length));
    this.#row = [];
  }

  endTable(): void {
    if (--this.#tableDepth === 0) this.#separate();
  }

  /** The lines, once all is written. */
  finish(): string[] {
    this.endParagraph();
    return this.#lines.at(-1) === "" ? this.#lines.slice(0, -1) : this.#lines;
  }

  #separate(): void {
    if (this.#tableDepth === 0 && this.#lines.at(-1)) this.#lines.push("");
  }
}
