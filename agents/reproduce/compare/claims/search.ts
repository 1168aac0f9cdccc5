/** Gathers the numbers of a run's outputs and logs, and then sets the paper's beside them. */
import type { Claim } from "../../../../core/model/outputs.ts";
import type { Paper } from "../../../../core/paper/types.ts";
import type { Content } from "../content.ts";
import { quoted } from "../findings.ts";
import { agrees, claimOf, matchClaims } from "./match.ts";
import { type Drawn, figureClaims } from "./paper-figures.ts";
import { type Reported, reportedIn } from "./reported.ts";
import { type Value, valuesIn } from "./values.ts";

/** Smaller outputs come first, so what is left out is most likely data. */
const MAX_VALUES = 60_000;

const MAX_OPEN = 40;
/** A shorter number is too often met by chance. */
const MIN_OPEN_DIGITS = 3;
const OPTIONS = 6;

export interface Found {
  claims: Claim[];
  /** For some that were not found, the claims that they would be at each of a few places. Most do not match. */
  open: { claim: number; options: Claim[] }[];
}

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

  claims(paper: Pick<Paper, "blocks" | "form">, wantsOptions: boolean): Found {
    const { reported, figures } = reportedIn(paper);
    const matched = matchClaims(reported, this.#values);
    const claims = [...matched, ...figureClaims(figures, this.#drawn)].sort((a, b) => (a.page ?? 0) - (b.page ?? 0));
    const open = reported.entries().filter(([at, { number }]) =>
      wantsOptions && matched[at]!.status === "not-found" && number.digits >= MIN_OPEN_DIGITS
    )
      .map(([at, one]) => ({ claim: claims.indexOf(matched[at]!), options: this.#optionsFor(one) }))
      .filter(({ options }) => options.length > 1).take(MAX_OPEN).toArray();
    return { claims, open };
  }

  /** The one place that holds the number, among its neighbours. */
  #optionsFor(reported: Reported): Claim[] {
    const agreeing = this.#values.filter((value) => agrees(reported, value));
    if (new Set(agreeing.map(({ number }) => number.value)).size !== 1) return [];
    const at = this.#values.indexOf(agreeing[0]!);
    const from = Math.max(0, Math.min(at - at % OPTIONS, this.#values.length - OPTIONS));
    return this.#values.slice(from, from + OPTIONS).map((value) => ({
      ...claimOf(reported, agrees(reported, value) ? "matches" : "not-found", value),
      ...value.where.includes("column")
        ? {}
        : { where: quoted(`${value.where} (${[...value.row, ...value.column].join(" ")})`) },
    }));
  }
}
