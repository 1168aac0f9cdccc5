/** On a terminal: what a run takes, what it makes and reads, and the badges. */
import { join } from "node:path";
import type { CheckReport } from "../core/model/report.ts";
import { datasetTable, resultTable } from "./inventory.ts";
import { type Page, styled } from "./layout.ts";
import { plainText, type Table } from "./phrases.ts";
import { badgeTable, needsOf } from "./summary.ts";

export function addNeeds(page: Page, report: CheckReport, whole: boolean): void {
  const needs = report.only ? [] : needsOf(report, !whole);
  if (needs.length > 0) page.gap().add(styled("bold", "A REVIEWER NEEDS"));
  for (const [name, found] of needs) page.add(`${name}: ${plainText(found)}`, { lead: "  - " });
}

export function addInventory(page: Page, report: CheckReport): void {
  addRows(page, "TABLES AND FIGURES", resultTable(report));
  addRows(page, "DATA", datasetTable(report));
}

export function addBadges(page: Page, report: CheckReport, items: Map<string, number>): void {
  const { rows } = badgeTable(report, items);
  if (rows.length > 0) page.gap().add(styled("bold", "BADGES"));
  for (const [name, stands] of rows) {
    page.add([styled("bold", plainText(name!)), `. ${plainText(stands!)}`], { lead: "  - " });
  }
}

function addRows(page: Page, title: string, { head, rows }: Table): void {
  if (rows.length > 0) page.gap().add(styled("bold", title));
  for (const [name, ...cells] of rows) {
    const said = cells.flatMap((cell, at) => cell.length > 0 ? [` ${head[at + 1]}: ${plainText(cell)}.`] : []);
    page.add([styled("bold", plainText(name!)), ".", ...said], { lead: "  - " });
  }
}

/** `wrapper` is what was taken off the start of the report's paths. */
export function addPaperOffer(
  page: Page,
  { held_paper, package: pkg, sources, only }: CheckReport,
  wrapper = "",
): Page {
  if (!held_paper || only) return page;
  const path = wrapper + held_paper;
  const isOnDisk = pkg.form === "folder" && sources.length === 0 && !path.includes("!/");
  const given = isOnDisk ? join(pkg.source, path) : "FILE";
  page.gap().add(
    `The package seems to hold its paper, ${held_paper}. To judge that too, ${isOnDisk ? "" : "save a copy, and "}add:`,
  );
  return page.addWhole([
    "  ",
    styled("bold", `--paper ${/^[\w./-]+$/.test(given) ? given : `'${given.replaceAll("'", "'\\''")}'`}`),
  ]);
}
