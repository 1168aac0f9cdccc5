/** Matches a paper's numbers to the outputs' by their labels, and then by the digits that the paper prints. */
import type { Claim } from "../../../../core/model/outputs.ts";
import { tally } from "../../../../core/statistics/descriptive.ts";
import { quoted } from "../findings.ts";
import { initialsIn, keyOf, type Label, shareIn } from "./labels.ts";
import { contradicts, roundsTo } from "./printed-numbers.ts";
import type { Reported } from "./reported.ts";
import type { Value } from "./values.ts";

/** A number of d digits is taken for a match only if fewer than 10^d / this many values fit its labels as well. */
const CHANCE = 30;

interface Fit {
  value: Value;
  /** Greater the more of the value's labels stand near the number. */
  score: number;
  /** The shares of its row's and its column's words that the paper has. A label that is empty has none. */
  shares: number[];
  agrees: boolean;
}

/** What an output's number may be multiplied by: a paper often gives in percent what a program gives as a fraction. */
function scalesOf({ number, cell, far }: Reported, { number: found }: Value): number[] {
  if (found.isPercent) return number.isPercent || Math.abs(number.value) > 1 ? [1] : [1, 0.01];
  const mayBePercent = number.isPercent ||
    cell && (number.digits >= 3 || [...cell.column, ...cell.row, ...far].includes("%"));
  return mayBePercent && Math.abs(found.value) <= (number.isPercent ? 10 : 1) ? [1, 100] : [1];
}

export function agrees(reported: Reported, value: Value): boolean {
  return scalesOf(reported, value).some((scale) => roundsTo(reported.number, value.number, scale));
}

export function claimOf(
  { text, page, number }: Reported,
  status: Claim["status"],
  value?: Pick<Value, "number" | "path" | "where">,
): Claim {
  return {
    text: quoted(text, number.start - 60),
    page,
    reported: number.text,
    found: value?.number.text ?? null,
    status,
    ...value && { path: value.path, where: quoted(value.where) },
  };
}

/** One claim for each reported number, in order. */
export function matchClaims(reported: Reported[], values: Value[]): Claim[] {
  const index = new Map<string, Value[]>();
  const keysOf = (label: Label): string[] => [...label, ...label.length <= 4 ? initialsIn(label) : []].map(keyOf);
  for (const value of values) {
    for (const key of new Set([...keysOf(value.row), ...keysOf(value.column)])) {
      if (!index.get(key)?.push(value)) index.set(key, [value]);
    }
  }
  const lengths = tally(values.flatMap((value) => linesOf(value).map(([, key]) => key)));
  const findings = reported.map((one) => {
    const keys = new Set([one.near, one.far, one.cell?.row ?? [], one.cell?.column ?? []].flatMap(keysOf));
    const fits = fitsOf(one, new Set([...keys].flatMap((key) => index.get(key) ?? [])));
    const sure = fits.filter((fit) => isSure(one, fit));
    const rivals = sure.filter(({ score }) => score >= sure[0]!.score - 0.01);
    // Those in the paper's row are kept for the second look.
    const inRow = one.cell ? fits.filter(({ agrees }) => agrees).slice(0, 200) : [];
    return { one, match: matchOf(one, fits, sure), rivals, inRow };
  });

  for (
    const row of Map.groupBy(
      findings.filter(({ one }) => one.cell),
      ({ one }) => `${one.cell!.table} ${one.cell!.line}`,
    ).values()
  ) {
    matchTogether(row, lengths);
  }
  const matched = new Set(findings.map(({ match }) => match));
  const claimants = Map.groupBy(findings, ({ rivals }) => rivals[0]?.value);
  const tables = Map.groupBy(findings, ({ one }) => one.cell?.table);
  return findings.map(({ one, match, rivals }) => {
    if (match) return claimOf(one, "matches", match);
    const value = rivals[0]?.value;
    const isOneValue = value && rivals.every((rival) => rival.value.number.value === value.number.value);
    if (!isOneValue || !scalesOf(one, value).every((scale) => contradicts(one.number, value.number, scale))) {
      return claimOf(one, "not-found");
    }
    // The same labels may stand in another table for other data, so either most of this table agrees or they are unique.
    const beside = one.cell
      ? tables.get(one.cell.table)!.filter(({ rivals }) => rivals[0]?.value.table === value.table)
      : [];
    const isSameTable = beside.filter(({ match }) => match).length * 2 >= Math.max(1, beside.length);
    const isUnique = !matched.has(value) &&
      claimants.get(value)!.every((other) =>
        other.one === one || other.one.cell?.table !== one.cell?.table && other.one.number.value === one.number.value
      );
    const isAlike = scalesOf(one, value).some((scale) =>
      Math.abs(Math.log2(Math.abs(value.number.value * scale / one.number.value))) < 1
    );
    const isRepeated = beside.filter(({ rivals }) => rivals[0]!.value === value).length > 1;
    return !isRepeated && (isSameTable || isUnique && isAlike)
      ? claimOf(one, "differs", value)
      : claimOf(one, "not-found");
  });
}

/** The best first. */
function fitsOf(reported: Reported, values: Set<Value>): Fit[] {
  const { near, far, cell } = reported;
  const all = [...near, ...far];
  const known = new Map<Label, [near: number, anywhere: number]>();
  const sharesOf = (label: Label): [number, number] => {
    if (!known.has(label)) {
      const share = Math.max(...[near, cell?.row ?? [], cell?.column ?? []].map((words) => shareIn(label, words)));
      known.set(label, [share, Math.max(share, shareIn(label, all))]);
    }
    return known.get(label)!;
  };
  const fits: Fit[] = [];
  for (const value of values) {
    const labels = [value.row, value.column].filter((label) => label.some((word) => word !== "%"));
    const shares = labels.map((label) => sharesOf(label)[1]);
    if (!shares.some((share) => share >= 1 / 3)) continue;
    const score = labels.reduce((sum, label) =>
      sum + (sharesOf(label)[0] + sharesOf(label)[1]) * (1 + label.length / 10), 0) +
      sharesOf(value.context)[1] / 2 - (value.place === reported.place ? 0 : 0.3);
    fits.push({ value, score, shares, agrees: agrees(reported, value) });
  }
  return fits.sort((a, b) => b.score - a.score);
}

/** Whether the labels alone say that the two are one quantity. */
function isSure({ cell, stated, near, place }: Reported, { value, shares }: Fit): boolean {
  if (shares.some((share) => share < 1) || value.place !== place) return false;
  const own = [...value.row, ...value.column];
  if (cell) {
    const isNamed = (label: Label): boolean => {
      const words = label.filter((word) => word !== "%");
      return [value.row, value.column, [...own, ...value.context]].some((others) => shareIn(words, others) === 1);
    };
    return isNamed(cell.row) && isNamed(cell.column) &&
      [value.row, value.column].every((label) => label.length === 0 || shareIn(label, near) > 0);
  }
  const measure = value.column.length > 0 ? value.column : value.row;
  return stated !== undefined && own.some((word) => word.length > 1) && shareIn(measure, stated) > 0 &&
    shareIn(own, near) === 1;
}

function matchOf({ number, cell }: Reported, fits: Fit[], sure: Fit[]): Value | undefined {
  const isFull = ({ shares }: Fit): boolean => shares.every((share) => share === 1);
  for (const fit of fits.filter(({ agrees }) => agrees).slice(0, 20)) {
    const asGood = fits.filter(({ score }) => score >= fit.score - 0.01);
    // The paper's words name another value of the same table better.
    if (
      asGood.some((other) => other.score > fit.score + 0.5 && other.value.table === fit.value.table && isFull(other))
    ) continue;
    if (cell && sure.length > 0 && !sure.includes(fit)) continue;
    if (sure.includes(fit) && asGood.length <= 3) return fit.value;
    // A column's name alone leaves every row to choose from.
    const chance = fit.shares.includes(0) ? 10 * CHANCE : CHANCE;
    const isEnough = number.digits >= 4 || number.digits === 3 && (fit.shares.every((share) =>
          share > 0
        ) || fit.shares.includes(1)) ||
      isFull(fit);
    if (isEnough && new Set(asGood.map(({ value }) => value.number.value)).size * chance <= 10 ** number.digits) {
      return fit.value;
    }
  }
}

/** A value's row and its column, each with its label and a key. The paper's row may be either. */
function linesOf({ table, row, line, column }: Value): [Label, string][] {
  return [[row, `${table} row ${line}`], [column, `${table} column ${column.join(" ")}`]];
}

/** Where columns have other names or none, a row is known by its label and by most of its numbers standing together. */
function matchTogether(
  row: { one: Reported; match?: Value; rivals: Fit[]; inRow: Fit[] }[],
  lengths: Map<string, number>,
): void {
  const label = row[0]!.one.cell!.row;
  const lines = new Map<string, Map<typeof row[0], Value>>();
  for (const finding of row) {
    for (const { value } of finding.inRow) {
      for (const [own, key] of linesOf(value)) {
        // A long column holds any short number somewhere.
        if (lengths.get(key)! > Math.max(2 * row.length, 10 ** finding.one.number.digits / CHANCE)) continue;
        if (Math.max(shareIn(own, label), shareIn(label, own)) < 0.5) continue;
        const line = lines.get(key) ?? new Map();
        if (!line.has(finding) && !line.values().some((taken) => taken === value)) line.set(finding, value);
        lines.set(key, line);
      }
    }
  }
  const [best] = [...lines.values()].sort((a, b) => b.size - a.size);
  const digits = new Map([...best?.keys() ?? []].map(({ one: { number } }) => [number.value, number.digits]));
  if (!best || digits.size < 2 || best.size * 2 < row.length || digits.values().reduce((a, b) => a + b) < 4) return;
  for (const [finding, value] of best) {
    if (finding.rivals.length === 0 || finding.rivals.some((fit) => fit.value === value)) finding.match ??= value;
  }
}
