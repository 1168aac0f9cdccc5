import type { CheckReport, ReportedVerdict } from "../core/model/report.ts";
import type { ReviewedRequest } from "../core/model/review.ts";
import { problemLine } from "./committee/cells.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { gistOf, OUTCOME_WORDS, plural, reviewLine } from "./wording.ts";

const SHOWN_PROBLEMS = 10;

/** One line for each problem that a waiver would excuse. */
export function excusedLines({ problems: ids }: ReviewedRequest, { problems }: CheckReport): string[] {
  const excused = problems.filter(({ id }) => ids.includes(id));
  const lines = excused.slice(0, SHOWN_PROBLEMS).map((problem) => `${problem.severity}: ${problemLine(problem)}`);
  if (excused.length > SHOWN_PROBLEMS) lines.push(`and ${plural(excused.length - SHOWN_PROBLEMS, "more problem")}`);
  return lines.length > 0 ? lines : ["nothing that this check found"];
}

export function addRequest(page: Page, request: ReviewedRequest, report: CheckReport): Page {
  page.add([styled("bold", `Waiver of ${request.name}`), `, ${request.status}: "${request.reason}". It excuses:`]);
  for (const line of excusedLines(request, report)) page.add(line, { lead: "  " });
  return request.review ? page.add(reviewLine(request.review)) : page;
}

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
        OUTCOME_WORDS[verdict.outcome] +
        (verdict.earlier_review
          ? ", look again"
          : !verdict.needs_review
          ? ""
          : verdict.review
          ? ", disputed"
          : ", split"),
        [place, text].filter(Boolean).join(" "),
      ];
    }),
    { maxLines: 1 },
  );
  page.gap();
  for (const { code, message } of report.warnings) if (code.startsWith("reviews-")) page.add(styled("yellow", message));
  for (const review of report.reviews) page.add([styled("bold", review.criterion), `: ${reviewLine(review)}`]);
  for (const request of report.waiver_requests ?? []) addRequest(page.gap(), request, report);
  if (report.waiver_requests?.some(({ status }) => status === "open")) {
    page.gap().addWhole(`Decide a waiver: reprojury review ${report.run_id} --accept-waiver NAME${storeFlag}`);
  }
  if (queue.length === 0) return page.gap().add("--all goes through the settled verdicts too.");
  return page.gap().addWhole(
    `Decide one: reprojury review ${report.run_id} CRITERION --outcome OUTCOME --reason TEXT${storeFlag}`,
  );
}
