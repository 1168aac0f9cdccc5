import type { BatchReport, BatchRow } from "../../core/model/batch.ts";
import { OUTCOMES } from "../../core/model/reproduction.ts";
import { Page, type Screen, styled } from "../layout.ts";
import { duration } from "../wording.ts";
import { batchLine, disputesOf, fixesOf } from "./cells.ts";

const SHOWN_FAILURES = 10;
const WAITING: [lead: string, test: (row: BatchRow) => unknown][] = [
  ["The table says why these could not be run", ({ run_error }) => run_error],
  ["Reviewers disagree in", ({ check }) => disputesOf(check).length],
  ["Earlier decisions need another look in", ({ check }) => check?.review_again.length],
  ["Waivers wait for a reviewer in", ({ check }) => check?.waiver_requests.length],
];

export function summaryPage(batch: BatchReport, screen: Screen, wasInterrupted: boolean): Page {
  const { rows, seconds } = batch;
  const blocked = rows.filter(({ check }) => fixesOf(check, "blocker").length > 0).length;
  const page = new Page(screen).add([
    styled("bold", batchLine(batch)),
    ` ${blocked} with blockers. ${duration(seconds)}.`,
  ]).gap();
  const failed = rows.filter(({ status }) => status === "failed");
  page.addTable(
    failed.slice(0, SHOWN_FAILURES).map((
      { id, error },
    ) => [styled("yellow", id.slice(0, 40)), error!.replaceAll("\n", " ")]),
    { maxLines: 2 },
  );
  if (failed.length > SHOWN_FAILURES) page.add(`The table lists ${failed.length - SHOWN_FAILURES} more.`);
  const outcomes = OUTCOMES.flatMap((outcome) => {
    const { length } = rows.filter(({ check }) => check?.reproduction?.outcome === outcome);
    return length > 0 ? `${length} ${outcome.replace("-", " ")}` : [];
  });
  if (outcomes.length > 0) page.gap().add(`Real runs: ${outcomes.join(", ")}.`);
  for (const [lead, test] of WAITING) {
    const ids = rows.filter(test).map(({ id }) => id);
    if (ids.length > 0) page.gap().add(`${lead}: ${ids.join(", ")}.`, { maxLines: 2 });
  }
  if (wasInterrupted) page.gap().add("The same command goes on from here.");
  return page;
}
