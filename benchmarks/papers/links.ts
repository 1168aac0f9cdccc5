import type { Inputs, SuiteResult, Table } from "../../core/model/bench/result.ts";
import { addressKey } from "../../core/paper/links/addresses.ts";
import { counted } from "../../criteria/facts/words.ts";
import { rateOf } from "../accuracy/scores.ts";
import { rateFigure, textColumns } from "../running/figures.ts";
import type { Reading } from "./readings.ts";
import type { PaperSet } from "./sets.ts";

const TARGET = 0.9;

interface FirstLink {
  package: string;
  listed: string[];
  first?: string;
  isMain: boolean;
  isOwn: boolean;
}

/** How often the first link that is taken for the authors' own is theirs. Empty if no paper lists its links. */
export function linkResults(
  set: PaperSet,
  readings: Reading[],
  inputs: Inputs,
  { disagreements = false } = {},
): SuiteResult[] {
  const rows = readings.flatMap(({ paper: { name, links: listed }, links: [first] }): FirstLink[] => {
    if (!listed) return [];
    const rank = first === undefined ? -1 : listed.map(addressKey).indexOf(addressKey(first));
    const isRightlyNone = first === undefined && listed.length === 0;
    return [{ package: name, listed, first, isMain: rank === 0 || isRightlyNone, isOwn: rank >= 0 || isRightlyNone }];
  });
  if (rows.length === 0) return [];
  const own = (rows: FirstLink[]) => rateOf(rows, ({ isOwn }) => isOwn);
  return [{
    key: "paper-links",
    title: `Links in ${set.name}: ${counted(rows.length, "paper")}`,
    figures: [
      rateFigure(
        "first_is_main",
        "First link is the main one",
        rateOf(rows, ({ isMain }) => isMain),
        set.isBundled ? TARGET : undefined,
      ),
      rateFigure("first_is_own", "First link is any of the authors'", own(rows)),
      rateFigure("with_link", "…of papers that have one", own(rows.filter(({ listed }) => listed.length > 0))),
      rateFigure("without_link", "No link, where there is none", own(rows.filter(({ listed }) => listed.length === 0))),
    ].filter(({ value }) => value !== null),
    tables: set.totalsOnly ? [] : [linkTable(rows), ...disagreements ? [missTable(rows)] : []],
    charts: [],
    notes: ["A paper without a link of its own counts as right only if none of its links is given the role artifact."],
    inputs,
  }];
}

function linkTable(rows: FirstLink[]): Table {
  return {
    key: "links",
    title: "First links",
    columns: textColumns({ paper: "Paper", agreement: "Agreement" }),
    layout: "data",
    watch: ["agreement"],
    rows: rows.map(({ package: paper, isMain, isOwn }) => ({
      paper,
      agreement: isMain ? "right" : isOwn ? "the authors', but not the main one" : "wrong",
    })),
  };
}

function missTable(rows: FirstLink[]): Table {
  const missed = rows.filter(({ isMain }) => !isMain);
  return {
    key: "missed-links",
    title: `Disagreements (${missed.length})`,
    columns: textColumns({ paper: "Paper", listed: "Listed", first: "Our first" }),
    layout: "records",
    rows: missed.map(({ package: paper, listed, first = "none" }) => ({
      paper,
      listed: listed.join(" ") || "none",
      first,
    })),
  };
}
