/** Gathers the numbers of a run's outputs and logs, and then sets the paper's beside them. */
import type { Claim } from "../../../../core/model/outputs.ts";
import type { Paper } from "../../../../core/paper/types.ts";
import type { Content } from "../content.ts";
import { matchClaims } from "./match.ts";
import { type Drawn, figureClaims } from "./paper-figures.ts";
import { reportedIn } from "./reported.ts";
import { type Value, valuesIn } from "./values.ts";

/** Smaller outputs come first, so what is left out is most likely data. */
const MAX_VALUES = 60_000;

export class ClaimSearch {
  #values: Value[] = [];
  #drawn: Drawn[] = [];

  /** Returns whether there is room for more. */
  add(path: string, { sections, figures }: Content): boolean {
    for (const section of sections) {
      this.#values = this.#values.concat(valuesIn(path, section).slice(0, MAX_VALUES - this.#values.length));
    }
    for (const { name, labels } of figures) this.#drawn.push({ path, name, labels });
    return this.#values.length < MAX_VALUES;
  }

  claims(paper: Pick<Paper, "blocks" | "form">): Claim[] {
    const { reported, figures } = reportedIn(paper);
    return [...matchClaims(reported, this.#values), ...figureClaims(figures, this.#drawn)].sort((a, b) =>
      (a.page ?? 0) - (b.page ?? 0)
    );
  }
}
