import type { BatchReport } from "../../core/model/batch.ts";
import { Page, type Screen, styled } from "../layout.ts";
import { duration } from "../wording.ts";
import { batchLine, fixesOf } from "./cells.ts";

const SHOWN_FAILURES = 10;
const WAITING = [
  ["review_again", "Earlier decisions need another look"],
  ["waiver_requests", "Waivers wait for a reviewer"],
] as const;

export function summaryPage(batch: BatchReport, screen: Screen): Page {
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
  for (const [field, lead] of WAITING) {
    const ids = rows.filter(({ check }) => check?.[field].length).map(({ id }) => id);
    if (ids.length > 0) page.gap().add(`${lead} in: ${ids.join(", ")}.`, { maxLines: 2 });
  }
  if (rows.some(({ status }) => status === "pending")) page.gap().add("The same command goes on from here.");
  return page;
}
