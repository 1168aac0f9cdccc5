import type { ComparedOutput, Difference, Pictures } from "../../../core/model/outputs.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import { listOf } from "../../../core/system/words.ts";

const GRAVEST_FIRST = ["differs", "needs-a-look", "within-noise", "equivalent"] as const;
const MAX_SHOWN = 20;
const MAX_QUOTED = 240;
/** Text is masked before it is cut, since half a secret would not be recognised. */
const MAX_MASKED = 100_000;

export type Comparison = Omit<ComparedOutput, "path"> & { pictures?: Omit<Pictures, "path">[] };

type Status = Difference["status"];

/** Masked, and cut to the part around `at`. */
export function quoted(text: string, at = 0): string {
  const masked = mask(text.slice(0, MAX_MASKED));
  const from = masked.length <= MAX_QUOTED ? 0 : Math.max(0, Math.min(at - 60, masked.length - MAX_QUOTED));
  const part = masked.slice(from, from + MAX_QUOTED).replace(/\s+/g, " ").trim().toWellFormed();
  return `${from > 0 ? "…" : ""}${part}${from + MAX_QUOTED < masked.length ? "…" : ""}`;
}

/** Collects what the comparison of one output finds. */
export class Findings {
  /** What `equivalent` lets pass, such as "row order". */
  readonly forgiven = new Set<string>();
  readonly pictures: Omit<Pictures, "path">[] = [];
  #counts = new Map<Status, number>();
  readonly differences: Difference[] = [];
  #notes = new Map<string, Status>();

  add(difference: Difference): void {
    const count = (this.#counts.get(difference.status) ?? 0) + 1;
    this.#counts.set(difference.status, count);
    if (count <= MAX_SHOWN) this.differences.push(difference);
  }

  /** A finding that is no single cell, in a whole sentence. */
  note(status: Status, sentence: string): void {
    this.#notes.set(sentence, status);
  }

  get status(): Status {
    const noted = new Set(this.#notes.values());
    return GRAVEST_FIRST.find((status) => this.#counts.has(status) || noted.has(status)) ?? "equivalent";
  }

  result(): Comparison {
    const counted = (status: Status, one: string, many: string): string[] => {
      const count = this.#counts.get(status);
      return count ? [count === 1 ? `1 value ${one}.` : `${count.toLocaleString("en")} values ${many}.`] : [];
    };
    const sentences = [
      ...counted("differs", "differs", "differ"),
      ...[...this.#notes.keys()].slice(0, 3).map((sentence) => quoted(sentence)),
      ...counted("needs-a-look", "needs a look", "need a look"),
      ...counted("within-noise", "moves as much between two runs", "move as much between two runs"),
    ];
    if (this.status === "equivalent") {
      sentences.push(`The same but for ${listOf(this.forgiven.size > 0 ? this.forgiven : ["formatting"], 8)}.`);
    }
    const differences = GRAVEST_FIRST.flatMap((status) => this.differences.filter((one) => one.status === status))
      .slice(0, MAX_SHOWN).map(quotedDifference);
    return {
      status: this.status,
      message: sentences.join(" "),
      ...differences.length > 0 && { differences },
      ...this.pictures.length > 0 && { pictures: this.pictures },
    };
  }
}

function quotedDifference({ where, shipped, regenerated, second_run, status }: Difference): Difference {
  let at = 0;
  while (shipped && regenerated && at < shipped.length && shipped[at] === regenerated[at]) at++;
  const quote = (text: string | null): string | null => text === null ? null : quoted(text, at);
  return {
    where: quoted(where),
    shipped: quote(shipped),
    regenerated: quote(regenerated),
    ...second_run !== undefined && { second_run: quote(second_run) },
    status,
  };
}
