import type { CheckRun } from "../core/model/report.ts";
import { csvReport } from "./csv.ts";
import { addCriterionDetails, addDetails } from "./details.ts";
import { jsonText } from "./escape.ts";
import { addHeading, addUnread, addWarnings, firstScreen } from "./first-screen.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { markdownCriterion, markdownReport } from "./markdown.ts";
import { addPaperOffer } from "./overview.ts";
import { withShortPaths } from "./short-paths.ts";
import { type SarifPlaces, sarifReport } from "./sarif.ts";
import { judged, narrowedTo } from "./triage.ts";

export type ReportFormat = "text" | "json" | "markdown" | "sarif" | "csv";

export interface RenderOptions {
  format: ReportFormat;
  screen: Screen;
  /** Text and Markdown: add every verdict with its evidence. The other formats have no short form. */
  details?: boolean;
  /** Show this criterion alone, in full. */
  criterion?: string;
  /** Text: what the command that shows the evidence needs besides the run, such as ` --store x.db`. Null if none can. */
  storeFlag?: string | null;
  sarifPlaces?: SarifPlaces;
}

export function renderCheck(whole: CheckRun, options: RenderOptions): string {
  const { format, screen, details = false, criterion } = options;
  const narrowed = narrowedTo(criterion, whole);
  const run = format === "text" || format === "markdown" ? withShortPaths(narrowed) : narrowed;
  const alone = criterion === undefined ? undefined : judged(run)[0];
  switch (format) {
    case "json":
      return jsonText(run.report);
    case "csv":
      return csvReport(run);
    case "sarif":
      return sarifReport(run, options.sarifPlaces);
    case "markdown":
      return alone ? markdownCriterion(run, alone) : markdownReport(run, details);
    case "text":
      return String(
        alone ? addCriterionDetails(new Page(screen), run, alone) : textReport(run, options, whole.report.wrappers[0]),
      );
  }
}

function textReport(run: CheckRun, { screen, details, storeFlag = "" }: RenderOptions, wrapper = ""): Page {
  const { report } = run;
  const page = firstScreen(report, screen, { whole: details });
  if (details) {
    addPaperOffer(addWarnings(addDetails(page, run), report, Infinity), report, wrapper).gap();
    if (wrapper) page.add(`Paths start at ${wrapper}`);
    page.addWhole(`Package ${report.package.digest}`).addWhole(`Bundle  ${report.bundle.digest}`);
    page.addWhole(`Trace   ${report.trace_id}`);
    return page.add(`Run ${report.run_id} of ${report.created_at}, criteria ${report.criteria_version}.`);
  }
  addPaperOffer(addWarnings(page, report), report, wrapper);
  if (!report.bundle.stored || storeFlag === null) return page;
  return page.gap().addWhole([
    "All evidence: ",
    styled("bold", `reprojury evidence show ${report.run_id}${storeFlag}`),
  ]);
}

/** The first lines of the report, for when the rest goes to a file. */
export function renderHeading(run: CheckRun, screen: Screen): string {
  const { report } = withShortPaths(run);
  const page = addWarnings(addUnread(addHeading(new Page(screen), report), report), report);
  return String(addPaperOffer(page, report, run.report.wrappers[0]));
}
