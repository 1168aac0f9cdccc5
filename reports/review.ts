import type { CheckReport, ReportedVerdict } from "../core/report.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { gistOf, OUTCOME_WORDS, plural, reviewLine } from "./wording.ts";

export function reviewQueuePage(
  report: CheckReport,
  queue: readonly ReportedVerdict[],
  screen: Screen,
  storeFlag: string,
): Page {
  const page = new Page(screen);
  page.add([
    styled("bold", report.package.name),
    `: ${plural(queue.length, "verdict")} to review, ${plural(report.reviews.length, "decision")} so far.`,
  ]);
  page.gap().addTable(
    queue.map((verdict) => {
      const { place, text } = gistOf(verdict);
      return [
        styled("bold", verdict.criterion),
        OUTCOME_WORDS[verdict.outcome] + (verdict.needs_review ? ", split" : ""),
        [place, text].filter(Boolean).join(" "),
      ];
    }),
    { maxLines: 1 },
  );
  page.gap();
  for (const review of report.reviews) page.add([styled("bold", review.criterion), `: ${reviewLine(review)}`]);
  if (queue.length === 0) return page.gap().add("--all goes through the settled verdicts too.");
  return page.gap().addWhole(
    `Decide one: reprojury review ${report.run_id} CRITERION --outcome OUTCOME --reason TEXT${storeFlag}`,
  );
}
