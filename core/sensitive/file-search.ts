import { UnreadableContent } from "../package/bytes.ts";
import { MIB } from "../package/limits.ts";
import { Columns } from "./columns.ts";
import type { Setting } from "./credential.ts";
import { findEmails, isMailbox } from "./personal.ts";
import { findSecrets, isLoginFile } from "./secrets.ts";
import { type Window, Windows } from "./windows.ts";

/** Where a value stands in the file as it is stored. A binary format has neither. */
export interface Spot {
  line?: number;
  page?: number;
}

export interface Credential extends Spot {
  kind: string;
  certain: boolean;
  value: string;
}

export interface TextOptions extends Pick<Setting, "isBinary"> {
  /** The text is the file's own, so that its lines can be cited. */
  hasLines?: boolean;
  page?: number;
  /** For a second look at bytes whose strings were also parsed, where each address would be counted again. */
  skipsEmails?: boolean;
}

/** Of each kind in one file. More would change no verdict. */
const MAX_VALUES = 2000;
const MIN_CELL_LENGTH = 6;
const UNPACKED_BYTES = 64 * MIB;
const UNPACKED_RATIO = 200;
/** Random bytes form a shorter address now and then. */
const BINARY_ADDRESS = /[\w.+-]{3}@[a-z\d-]{2}[a-z\d.-]{4,200}$/;
/** In `https://user:password@host`, what looks like an email is none. */
const USER_IN_ADDRESS = /:\/\/[^\s/]{0,100}$/;
/** The makers of a dataset name themselves in it. More such lines are records of people. */
const CONTACT_LABEL = /\b(?:contacts?(?: \w{1,12})? ?:[^\n]{0,150}|contact |correspond\w{0,6} [^\n]{0,100})$/i;
const MAX_CONTACTS = 4;

/** Collects what one file holds, from whichever reader knows its format. */
export class FileSearch {
  /** By value. */
  readonly credentials = new Map<string, Credential>();
  readonly emails = new Map<string, Spot>();
  /** Addresses that are given as a contact, and are not among `emails`. */
  readonly contacts = new Set<string>();
  readonly tables: { columns: Columns; line?: number }[] = [];
  /** What is compressed with xz. The library reads one file at a time, and this one may lie in an xz archive. */
  readonly postponed: { size: number; read(): Promise<void> }[] = [];
  /** Why a part was not searched, in words that read on from the path. */
  gap?: string;
  #isLoginFile: boolean;
  #room: number;
  #cells: Windows | undefined;
  /** Most strings of a table are a few categories. */
  #seenCells = new Set<string>();

  constructor(readonly path: string, size = 0) {
    this.#isLoginFile = isLoginFile(path, size);
    this.#room = UNPACKED_BYTES + UNPACKED_RATIO * size;
  }

  /** For a text that comes in pieces. The caller ends it. */
  open(options: TextOptions = {}): Windows {
    const lines = options.hasLines ? new LineCounter() : undefined;
    return new Windows((window) => this.#search(window, options, lines));
  }

  text(text: string, options: TextOptions = {}): void {
    this.#search({ text, from: 0, to: text.length }, options);
  }

  table(fields: readonly string[], labels?: readonly string[], line?: number): Columns {
    const columns = new Columns(fields, labels);
    if (this.tables.length < MAX_VALUES) this.tables.push({ columns, line });
    return columns;
  }

  /** One string of a binary format, and the column that holds it, if that is known. */
  cell(value: string, columns?: Columns, column = 0): void {
    columns?.add(column, value);
    if (value.length < MIN_CELL_LENGTH || this.#seenCells.has(value)) return;
    if (this.#seenCells.size < MAX_VALUES && value.length < 2000) this.#seenCells.add(value);
    (this.#cells ??= this.open()).write(`${value}\n`);
  }

  /** Counts bytes that were unpacked. Throws once they are out of all proportion to the file. */
  spend(bytes: number): void {
    if ((this.#room -= bytes) >= 0) return;
    throw new UnreadableContent("too-large", `it unpacks to more than ${UNPACKED_RATIO} times its size`);
  }

  end(): void {
    this.#cells?.end();
  }

  #search({ text, from, to }: Window, options: TextOptions, lines?: LineCounter): void {
    const { isBinary, page, skipsEmails } = options;
    const secrets = findSecrets(text, { isBinary, isLoginFile: this.#isLoginFile });
    const spans = [...secrets, ...skipsEmails ? [] : findEmails(text)];
    lines?.enter(text, from);
    for (const span of spans.sort((a, b) => a.start - b.start)) {
      if (span.start < from || span.start >= to) continue;
      const value = text.slice(span.start, span.end);
      if ("certain" in span) {
        // A vendor's token is never crowded out by guesses.
        const { kind, certain } = span;
        if (this.credentials.has(value) || this.credentials.size >= (certain ? 2 : 1) * MAX_VALUES) continue;
        const copy = detached(value);
        this.credentials.set(copy, { kind, certain, value: copy, line: lines?.at(span.start), page });
      } else if (this.#isNewAddress(value, text.slice(Math.max(0, span.start - 160), span.start), isBinary)) {
        this.emails.set(detached(value), { line: lines?.at(span.start), page });
      }
    }
    if (to < text.length) lines?.at(to);
  }

  #isNewAddress(address: string, before: string, isBinary = false): boolean {
    if (this.emails.size >= MAX_VALUES || this.emails.has(address) || this.contacts.has(address)) return false;
    if (!isMailbox(address) || (isBinary && !BINARY_ADDRESS.test(address)) || USER_IN_ADDRESS.test(before)) {
      return false;
    }
    const isContact = this.contacts.size < MAX_CONTACTS && CONTACT_LABEL.test(before);
    if (isContact) this.contacts.add(detached(address));
    return !isContact;
  }
}

/** Counts lines forwards through the windows of one text. */
class LineCounter {
  #line = 1;
  #text = "";
  #next = -1;
  #lineEnd = "\n";

  enter(text: string, from: number): void {
    if (from === 0 && !text.includes("\n")) this.#lineEnd = text.includes("\r") ? "\r" : "\n";
    [this.#text, this.#next] = [text, text.indexOf(this.#lineEnd, from)];
  }

  at(offset: number): number {
    let [line, next] = [this.#line, this.#next];
    for (; next >= 0 && next < offset; line++) next = this.#text.indexOf(this.#lineEnd, next + 1);
    [this.#line, this.#next] = [line, next];
    return line;
  }
}

/** A slice would keep its whole window in memory. */
function detached(text: string): string {
  return structuredClone(text);
}
