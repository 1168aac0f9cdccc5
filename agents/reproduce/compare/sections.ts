/** Compares tables and text, cell by cell. */
import type { Difference } from "../../../core/model/outputs.ts";
import { Columns } from "../../../core/sensitive/columns.ts";
import { MASK } from "../../../core/sensitive/masking.ts";
import { align, type Cell, cellOf, RowReader } from "./align.ts";
import type { Row, Section } from "./content.ts";
import type { Findings } from "./findings.ts";
import { columnKind, namesTime } from "./incidentals.ts";
import { ColumnNoise } from "./noise.ts";
import { isSameNumber, unitOf, valueOf } from "./numbers.ts";

const SAMPLED_ROWS = 500;
const EMPTY = cellOf("");

/** `second` holds the sections of the second run's file. */
export function compareSections(
  shipped: Section[],
  regenerated: Section[],
  second: Section[] | undefined,
  findings: Findings,
): void {
  const [a, b, c] = [shipped, regenerated, second ?? []].map((all) => new Map(all.map((one) => [one.name, one])));
  for (const name of new Set([...a!.keys(), ...b!.keys()])) {
    const empty = { ...a!.get(name) ?? b!.get(name)!, rows: [] };
    new TableComparison(a!.get(name) ?? empty, b!.get(name) ?? empty, second && (c!.get(name) ?? empty), findings)
      .run();
  }
}

function isSame(a: Cell, b: Cell): boolean {
  return a.words === b.words && a.numbers.length === b.numbers.length &&
    a.numbers.every((number, at) => isSameNumber(number, b.numbers[at]!));
}

/** pandas and R number the rows in a first column with no name, and number them anew in any order. */
function hasRowNumbers({ header, rows }: Section): boolean {
  const first = Number(rows[0]?.cells[0]);
  return /^(?:|Unnamed: 0)$/.test(header?.[0] ?? "text") && first <= 1 && header!.length > 2 &&
    rows.every(({ cells }, at) => cells[0] === String(first + at));
}

class TableComparison {
  #name: string;
  #header: string[] | undefined;
  #isRecords: boolean;
  #isAside: boolean;
  #shipped: Row[];
  #regenerated: Row[];
  #second: Row[] | undefined;
  #reader: RowReader;
  /** For each regenerated row, the second run's. */
  #repeats: (Row | undefined)[] = [];
  #noise = new Map<string, ColumnNoise>();
  #personal: Set<string>;

  constructor(shipped: Section, regenerated: Section, second: Section | undefined, readonly findings: Findings) {
    this.#name = shipped.name;
    this.#isRecords = shipped.isRecords ?? false;
    this.#isAside = shipped.isAside ?? false;
    const names = this.#sharedColumns(shipped, regenerated);
    this.#header = names ?? shipped.header;
    const rowsOf = ({ header = [], rows }: Section): Row[] => {
      if (!names) return rows;
      const columns = names.map((name) => header.indexOf(name));
      return rows.map(({ cells, line }) => ({
        cells: [...columns.map((column) => cells[column] ?? ""), ...cells.slice(header.length)],
        line,
      }));
    };
    [this.#shipped, this.#regenerated, this.#second] = [rowsOf(shipped), rowsOf(regenerated), second && rowsOf(second)];
    const sample = this.#regenerated.slice(0, SAMPLED_ROWS);
    const width = this.#header ? Math.max(this.#header.length, sample[0]?.cells.length ?? 0) : 0;
    this.#reader = new RowReader(
      !this.#header ? ["text"] : Array.from(
        { length: width },
        (_, at) => columnKind(this.#header![at] ?? "", sample.map(({ cells }) => cells[at] ?? "")),
      ),
    );
    this.#personal = personalColumns({
      header: this.#header,
      rows: [...this.#shipped.slice(0, SAMPLED_ROWS), ...sample],
    });
  }

  /** The columns to compare, by name. Undefined where they are compared by position. */
  #sharedColumns(shipped: Section, regenerated: Section): string[] | undefined {
    const [a = [], b = []] = [shipped.header, regenerated.header];
    const isNumbered = hasRowNumbers(shipped) && hasRowNumbers(regenerated);
    const shared = a.slice(isNumbered ? 1 : 0).filter((name) => b.includes(name));
    const [gone, added] = [a.filter((name) => !b.includes(name)), b.filter((name) => !a.includes(name))];
    const hasNames = new Set(a).size === a.length && new Set(b).size === b.length && shared.length > 0;
    const isRenamed = a.length === b.length && gone.length > 0 &&
      a.every((name, at) => name === b[at] || gone.includes(name));
    const byName = hasNames && !isRenamed;
    const [was, is] = byName ? [gone, added] : [a, b];
    if (!isSame(cellOf(was.join(", ")), cellOf(is.join(", ")))) {
      const [shipped, regenerated] = [was.join(", ") || null, is.join(", ") || null];
      this.findings.add({ where: this.#within("columns"), shipped, regenerated, status: "differs" });
    } else if (a.join() !== b.join()) this.findings.forgiven.add(byName ? "column order" : "dates");
    return byName && (isNumbered || a.join() !== b.join()) ? shared : undefined;
  }

  run(): void {
    const partners = align(this.#shipped, this.#regenerated, this.#reader);
    if (this.#second) this.#measureNoise(this.#second);
    for (const [at, row] of this.#shipped.entries()) {
      if (partners[at] === -1) this.#addUnpaired(row, "shipped");
      else this.#compareRows(row, partners[at]!);
    }
    const paired = new Set(partners);
    for (const [at, row] of this.#regenerated.entries()) if (!paired.has(at)) this.#addUnpaired(row, "regenerated");
    const order = partners.filter((partner) => partner >= 0);
    if (order.some((partner, at) => partner < order[at - 1]!)) this.#judgeOrder(partners);
  }

  #measureNoise(second: Row[]): void {
    this.#repeats = align(this.#regenerated, second, this.#reader).map((partner) => second[partner]);
    for (const [at, row] of this.#regenerated.slice(0, 10 * SAMPLED_ROWS).entries()) {
      const repeat = this.#repeats[at];
      for (const [column, { words, numbers }] of repeat ? this.#reader.cells(row).entries() : []) {
        const again = this.#reader.cells(repeat!)[column];
        if (again?.words !== words) continue;
        numbers.forEach((number, k) =>
          this.#noiseOf(column, words, k).add(valueOf(number), valueOf(again.numbers[k] ?? number))
        );
      }
    }
  }

  /** In text, the same place in lines with the same words is a column. */
  #noiseOf(column: number, words: string, place: number): ColumnNoise {
    const key = `${column} ${place} ${words}`;
    if (!this.#noise.has(key)) this.#noise.set(key, new ColumnNoise());
    return this.#noise.get(key)!;
  }

  #compareRows(row: Row, partner: number): void {
    const [other, repeat] = [this.#regenerated[partner]!, this.#repeats[partner]];
    for (let column = 0; column < Math.max(row.cells.length, other.cells.length); column++) {
      if ((row.cells[column] ?? "") === (other.cells[column] ?? "")) continue;
      const [a, b] = [this.#reader.cells(row)[column] ?? EMPTY, this.#reader.cells(other)[column] ?? EMPTY];
      const status = isSame(a, b) ? this.#forgive(a, b) : this.#judge(a, b, repeat, column);
      if (!status) continue;
      const shown = (row: Row): string => this.#shown(row)[column] ?? "";
      this.findings.add({
        where: this.#placeOf(row, other, column),
        shipped: shown(row),
        regenerated: shown(other),
        ...this.#second && { second_run: repeat ? shown(repeat) : null },
        status: this.#isAside && status === "differs" ? "needs-a-look" : status,
      });
    }
  }

  /** Timings are shown although they are forgiven, since in some papers they are the result. */
  #forgive(a: Cell, b: Cell): "equivalent" | undefined {
    const changed = a.incidentals.filter(([, text], at) => text !== b.incidentals[at]?.[1]).map(([kind]) => kind);
    for (const kind of changed) this.findings.forgiven.add(kind);
    if (a.numbers.some((number, at) => valueOf(number) !== valueOf(b.numbers[at]!))) {
      this.findings.forgiven.add("floating-point noise");
    }
    return changed.includes("timings") ? "equivalent" : undefined;
  }

  #judge(a: Cell, b: Cell, repeat: Row | undefined, column: number): Difference["status"] {
    if (!this.#second) return "differs";
    if (!repeat) return "needs-a-look";
    const c = this.#reader.cells(repeat)[column] ?? EMPTY;
    const isTime = [this.#header?.[column], column > 0 ? repeat.cells[0] : ""].some((label) => namesTime(label ?? ""));
    if (isTime && !isSame(b, c)) {
      this.findings.forgiven.add("timings");
      return "equivalent";
    }
    if (isSame(a, c)) return "within-noise";
    // A timing of one or two digits can come out the same twice.
    if (isTime && b.numbers.every((number) => Math.abs(valueOf(number)) < 100 * unitOf(number))) return "needs-a-look";
    // Words have no distance by which to tell noise from a change.
    if (a.words !== b.words || b.words !== c.words) {
      return b.words === c.words && isSame(b, c) ? "differs" : "needs-a-look";
    }
    const statuses = a.numbers.map((number, at) => {
      const [first = number, second = first] = [b.numbers[at], c.numbers[at]];
      if (isSameNumber(number, first)) return "within-noise";
      const again = isSameNumber(first, second) ? first : second;
      return this.#noiseOf(column, b.words, at).judge(valueOf(number), valueOf(first), valueOf(again), unitOf(first));
    });
    return (["differs", "needs-a-look"] as const).find((status) => statuses.includes(status)) ?? "within-noise";
  }

  #addUnpaired(row: Row, side: "shipped" | "regenerated"): void {
    if (this.#isAside) return void this.findings.forgiven.add("warnings");
    const text = this.#shown(row).join(", ");
    const rowsVary = this.#second && (this.#second.length !== this.#regenerated.length || this.#lacksRepeats());
    // A line that is new or has no number, such as a warning, may be no result.
    const mayBeChatter = !this.#header &&
      (side === "regenerated" || this.#regenerated.length > 0 && this.#reader.cells(row)[0]!.numbers.length === 0);
    this.findings.add({
      where: this.#within(row.line ? `line ${row.line}` : "a row"),
      shipped: side === "shipped" ? text : null,
      regenerated: side === "regenerated" ? text : null,
      status: rowsVary || mayBeChatter ? "needs-a-look" : "differs",
    });
  }

  #hasGaps?: boolean;
  #lacksRepeats(): boolean {
    return this.#hasGaps ??= this.#repeats.includes(undefined);
  }

  /** Order is forgiven where a row says what it is. A bare number, or one under a heading, is known only by its place. */
  #judgeOrder(partners: number[]): void {
    this.findings.forgiven.add("row order");
    const words = this.#shipped.slice(0, 20 * SAMPLED_ROWS).map((row) => this.#reader.words(row));
    const isSeries = words.every((one, at) => one === "#" || at === 0 && !this.#header);
    if (this.#isRecords && !isSeries) return;
    const labelsStay = words.every((one, at) =>
      this.#regenerated[at] && one === this.#reader.words(this.#regenerated[at])
    );
    let block = 0;
    const blocks = words.map((one, at) => one === words[at - 1] ? block : ++block);
    for (const [at, partner] of labelsStay ? partners.slice(0, words.length).entries() : []) {
      const [row, other] = [this.#shipped[at]!, this.#regenerated[at]!];
      if (partner === -1 || !isSeries && blocks[at] === blocks[partner]) continue;
      if (this.#reader.tokens(row).join() === this.#reader.tokens(other).join()) continue;
      const [shipped, regenerated] = [this.#shown(row).join(", "), this.#shown(other).join(", ")];
      this.findings.add({
        where: this.#within(`line ${row.line ?? at + 1}`),
        shipped,
        regenerated,
        status: "needs-a-look",
      });
      this.findings.note("needs-a-look", "The same numbers stand in other places.");
    }
  }

  #shown({ cells }: Row): string[] {
    return this.#personal.size === 0
      ? cells
      : cells.map((cell, at) => this.#personal.has(this.#header![at]!) ? MASK : cell);
  }

  #placeOf(row: Row, other: Row, column: number): string {
    const line = row.line ? [`line ${row.line}`] : [];
    if (!this.#header) return this.#within(line.join());
    const labels = this.#shown(row).slice(0, column).filter((cell, at) =>
      cell === other.cells[at] && cell !== "" && (at === 0 || /\p{L}{2}/u.test(cell))
    );
    const label = labels.length > 0 ? [`row ${labels.slice(0, 3).join(" / ")}`] : line;
    return this.#within([...label, `column ${this.#header[column] || column + 1}`].join(", "));
  }

  #within(place: string): string {
    return [this.#name, place].filter(Boolean).join(", ");
  }
}

/** The columns that name people. Their cells have no form by which `mask` could tell them. */
export function personalColumns({ header = [], rows }: Pick<Section, "header" | "rows">): Set<string> {
  const columns = new Columns(header);
  for (const { cells } of columns.wantsMore ? rows : []) cells.forEach((cell, column) => columns.add(column, cell));
  return new Set(columns.identifying().map(({ field }) => field));
}
