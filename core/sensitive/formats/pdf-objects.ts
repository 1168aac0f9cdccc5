import type { FileSearch } from "../file-search.ts";
import { matchAt } from "../span.ts";
import { byteText, inflated } from "./strings.ts";

export interface PdfObject {
  /** Its source, up to its stream. */
  text: string;
  stream?: Uint8Array;
}

const REFERENCE = /\s{0,9}(\d{1,9})\s{1,4}\d{1,5}\s{1,4}R/y;

/** A PDF's objects in the order of the file, old revisions too. It throws at encryption and at any filter but Flate. */
export class PdfObjects {
  readonly all: PdfObject[] = [];
  #byNumber = new Map<number, PdfObject>();

  constructor(content: Uint8Array, readonly search: FileSearch) {
    const source = byteText(content);
    if (source.includes("/Encrypt")) throw new Error("It is encrypted");
    const [opening, ending] = [/(?<!\d)(\d{1,9})\s{1,4}\d{1,5}\s{1,4}obj/g, /endobj|stream(?:\r?\n|\r)/g];
    for (let start; (start = opening.exec(source));) {
      ending.lastIndex = opening.lastIndex;
      const end = ending.exec(source);
      const streamEnd = end?.[0] === "endobj" ? ending.lastIndex : source.indexOf("endstream", ending.lastIndex);
      if (!end || streamEnd < 0) throw new Error("It is cut short");
      const stream = end[0] === "endobj" ? undefined : content.subarray(ending.lastIndex, streamEnd);
      const object = this.#add(Number(start[1]), { text: source.slice(opening.lastIndex, end.index), stream });
      if (stream && object.text.includes("/ObjStm")) this.#addPacked(object);
      opening.lastIndex = streamEnd;
    }
  }

  unpacked({ text, stream = new Uint8Array() }: PdfObject): Uint8Array {
    const filters = text.match(/\/\w{3,12}Decode\b/g)?.join() ?? "";
    if (filters !== "" && filters !== "/FlateDecode") throw new Error(`It uses ${filters}`);
    return filters === "" || stream.length <= 2 ? stream : inflated(stream, this.search);
  }

  /** The source of a key's dictionary or array, wherever it is kept. Empty if there is none. */
  valueOf(dictionary: string, key: string): string {
    const start = this.#after(dictionary, key);
    if (start < 0) return "";
    const number = matchAt(REFERENCE, dictionary, start)?.[1];
    if (number) return this.#byNumber.get(Number(number))?.text ?? "";
    const first = matchAt(/\s{0,9}(<<|\[)/y, dictionary, start)?.[1];
    if (first !== "<<") return first ? dictionary.slice(start, dictionary.indexOf("]", start)) : "";
    let depth = 0;
    for (const { 0: mark, index } of dictionary.slice(start).matchAll(/<<|>>/g)) {
      if ((depth += mark === "<<" ? 1 : -1) === 0) return dictionary.slice(start, start + index);
    }
    return "";
  }

  /** The stream that a key names, or those of its array. */
  streamsOf(dictionary: string, key: string): PdfObject[] {
    const start = this.#after(dictionary, key);
    const named = start < 0 ? undefined : this.#byNumber.get(Number(matchAt(REFERENCE, dictionary, start)?.[1]));
    if (named?.stream) return [named];
    return [...this.valueOf(dictionary, key).matchAll(/(?<!\d)(\d{1,9})\s{1,4}\d{1,5}\s{1,4}R/g)]
      .flatMap(([, number]) => this.#byNumber.get(Number(number)) ?? []);
  }

  #after(dictionary: string, key: string): number {
    // Many objects can refer to one long dictionary.
    this.search.spend(dictionary.length / 16);
    for (let at = dictionary.indexOf(`/${key}`); at >= 0; at = dictionary.indexOf(`/${key}`, at + 1)) {
      if (/[\s<[]/.test(dictionary[at + key.length + 1] ?? "")) return at + key.length + 1;
    }
    return -1;
  }

  #add(number: number, object: PdfObject): PdfObject {
    this.all.push(object);
    this.#byNumber.set(number, object);
    return object;
  }

  /** An object stream starts with each object's number and offset. */
  #addPacked(container: PdfObject): void {
    const source = byteText(this.unpacked(container));
    const first = Number(/\/First\s{1,4}(\d{1,9})/.exec(container.text)?.[1]);
    const numbers = source.slice(0, first).trim().split(/\s+/).map(Number);
    for (let at = 0; at + 1 < numbers.length; at += 2) {
      if (numbers[at + 3]! < numbers[at + 1]!) throw new Error("Its objects overlap");
      this.#add(numbers[at]!, { text: source.slice(first + numbers[at + 1]!, first + (numbers[at + 3] ?? Infinity)) });
    }
  }
}
