/** Walks the tables of a SQLite file. SQLite itself is not given a stranger's database, nor can it open a member. */
import { Buffer } from "node:buffer";
import { type Bytes, chunksOf } from "../../package/bytes.ts";
import type { FileSearch } from "../file-search.ts";
import { MAX_PART_BYTES, partTooLarge, searchStrings, viewOf } from "./strings.ts";

type Cell = string | number | undefined;

const [INDEX_INTERIOR, TABLE_INTERIOR, TABLE_LEAF] = [2, 5, 13];
const NUMBER_WIDTHS = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];
const CONSTRAINT = /^(?:constraint|primary|unique|check|foreign)$/i;

export async function searchSqlite(bytes: Bytes, search: FileSearch): Promise<void> {
  const database = new Database(bytes);
  for (const [type, , , rootPage, sql] of [...database.rows(1)]) {
    if (type !== "table" || typeof rootPage !== "number" || rootPage < 1) continue;
    const columns = search.table(columnNames(String(sql)));
    for (const row of database.rows(rootPage)) {
      row.forEach((value, column) => typeof value === "string" && search.cell(value, columns, column));
    }
  }
  // Deleted rows stay in the file until it is vacuumed.
  await searchStrings(chunksOf(bytes), search, { skipsEmails: true });
}

function columnNames(sql: string): string[] {
  const definitions = sql.slice(sql.indexOf("(") + 1).replace(/--.{0,500}|\([^()]{0,2000}\)/g, "").split(",");
  return definitions.map((definition) => /^["'`[]([^"'`\]]{0,200})|^[^\s)]{0,200}/.exec(definition.trim())!)
    .filter(([written]) => !CONSTRAINT.test(written)).map(([written, quoted]) => quoted ?? written);
}

class Database {
  #pageSize: number;
  #usable: number;
  #decoder: TextDecoder;
  /** No page belongs to two places, so a crafted loop ends. */
  #visited = new Set<number>();

  constructor(readonly bytes: Bytes) {
    const header = viewOf(bytes.slice(0, 100));
    this.#pageSize = header.getUint16(16) === 1 ? 65_536 : header.getUint16(16);
    this.#usable = this.#pageSize - header.getUint8(20);
    this.#decoder = new TextDecoder(["utf-8", "utf-8", "utf-16le", "utf-16be"][header.getUint32(56)]);
  }

  *rows(rootPage: number): Generator<Cell[]> {
    const pending = [rootPage];
    for (let number; (number = pending.pop()) !== undefined;) {
      const page = this.#page(number);
      const [view, start] = [viewOf(page), number === 1 ? 100 : 0];
      const type = page[start]!;
      const isInterior = type === TABLE_INTERIOR || type === INDEX_INTERIOR;
      if (isInterior) pending.push(view.getUint32(start + 8));
      let cellBytes = 0;
      for (let cell = 0; cell < view.getUint16(start + 3); cell++) {
        const cursor = { at: view.getUint16(start + (isInterior ? 12 : 8) + 2 * cell) };
        if (isInterior) pending.push(view.getUint32((cursor.at += 4) - 4));
        if (type === TABLE_INTERIOR) continue;
        const size = varint(page, cursor);
        if (type === TABLE_LEAF) varint(page, cursor);
        const local = this.#localBytes(size, type);
        if ((cellBytes += local) > page.length) throw new Error("its rows overlap");
        yield this.#record(this.#payload(page, cursor.at, local, size));
      }
    }
  }

  #page(number: number): Uint8Array {
    if (this.#visited.size === this.#visited.add(number).size || number < 1) throw new Error("its pages form a loop");
    return this.bytes.slice((number - 1) * this.#pageSize, this.#pageSize);
  }

  /** How much of a row lies on its page, by section 1.6 of "Database File Format". */
  #localBytes(size: number, pageType: number): number {
    const share = (fraction: number): number => Math.floor((this.#usable - 12) * fraction / 255) - 23;
    const [least, most] = [share(32), pageType === TABLE_LEAF ? this.#usable - 35 : share(64)];
    const fitting = least + (size - least) % (this.#usable - 4);
    return size <= most ? size : fitting <= most ? fitting : least;
  }

  #payload(page: Uint8Array, start: number, local: number, size: number): Uint8Array {
    const parts = [page.subarray(start, start + local)];
    if (local === size) return parts[0]!;
    if (size > MAX_PART_BYTES) throw partTooLarge();
    for (let next = viewOf(page).getUint32(start + local); next !== 0;) {
      const overflow = this.#page(next);
      parts.push(overflow.subarray(4, this.#usable));
      next = viewOf(overflow).getUint32(0);
    }
    return Buffer.concat(parts).subarray(0, size);
  }

  /** Blobs are read as text too, as they often are. */
  #record(payload: Uint8Array): Cell[] {
    const [cells, cursor] = [[] as Cell[], { at: 0 }];
    const headerEnd = Math.min(varint(payload, cursor), payload.length);
    for (let at = headerEnd; cursor.at < headerEnd;) {
      const type = varint(payload, cursor);
      const value = payload.subarray(at, at += NUMBER_WIDTHS[type] ?? Math.floor((type - 12) / 2));
      cells.push(
        type >= 12
          ? this.#decoder.decode(value)
          : type <= 4
          ? value.reduce((sum, byte) => sum * 256 + byte, 0)
          : undefined,
      );
    }
    return cells;
  }
}

function varint(bytes: Uint8Array, cursor: { at: number }): number {
  let value = 0;
  for (let count = 0; count < 8; count++) {
    const byte = bytes[cursor.at++] ?? 0;
    value = value * 128 + (byte & 127);
    if (byte < 128) return value;
  }
  return value * 256 + (bytes[cursor.at++] ?? 0);
}
