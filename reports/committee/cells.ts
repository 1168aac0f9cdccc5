/** The words of the committee's table, which its CSV and its page share. */
import type { BatchReport, BatchRow, Checked, Decided, Fix } from "../../core/model/batch.ts";
import type { Needs } from "../../core/model/needs.ts";
import type { Problem } from "../../core/model/problem.ts";
import type { Rerun } from "../../core/model/rerun.ts";
import { viewLine } from "../../core/model/review-chain.ts";
import { withoutWrappers } from "../short-paths.ts";
import { oneLine, placeOf, plural } from "../wording.ts";

const MAX_PROBLEMS_IN_MESSAGE = 10;

export const NEED_TITLES: Record<keyof Needs, string> = {
  hardware: "Hardware",
  run_time: "Run time",
  paid_software: "Paid software",
  restricted_data: "Restricted data",
};

export const STATUS_WORDS: Record<BatchRow["status"], string> = {
  checked: "checked",
  failed: "could not be checked",
  pending: "not checked yet",
  deleted: "deleted",
};

/** With paths that start at each package's root. */
export function forPeople(batch: BatchReport): BatchReport {
  const rows = batch.rows.map((row) => ({ ...row, check: withoutWrappers(row.check, row.check?.wrappers ?? []) }));
  return { ...batch, rows };
}

export function disputesOf(check: Checked | null): string[] {
  return check?.decisions?.filter(({ disputed }) => disputed).map(({ on }) => on) ?? [];
}

/** Such as "licence (Ada: pass, overruling Bo: fail)". */
export function decisionLine({ on, views, overruled }: Decided): string {
  const over = overruled.length > 0 ? `, overruling ${overruled.map(viewLine).join("; ")}` : "";
  return `${on} (${views.map(viewLine).join("; ")}${over})`;
}

export function outcomeWords({ outcome, as_documented }: Rerun): string {
  return outcome.replace("-", " ") + (as_documented === outcome ? "" : " after repairs");
}

export function fixesOf(check: Checked | null, severity: Fix["severity"]): Fix[] {
  return check?.fixes.filter((fix) => fix.severity === severity) ?? [];
}

/** By its problems where it has any, as the verdict's headline may be of one that is waived. */
export function fixLine({ evidence, headline, problems: [first, ...rest] = [] }: Fix): string {
  if (first) return problemLine(first) + (rest.length > 0 ? ` (and ${rest.length} more)` : "");
  return evidence ? `${placeOf(evidence)} ${headline}` : headline;
}

export function problemLine({ path, line, message }: Pick<Problem, "path" | "line" | "message">): string {
  return path === null ? message : `${path}${line === null ? "" : `:${line}`} ${message}`;
}

export function changeCell({ status, check }: BatchRow, { last_round }: BatchReport): string {
  if (status !== "checked" || last_round === null) return "";
  if (!check!.since_last_round) return "new";
  const { same_files, fixed, broken, changed } = check!.since_last_round;
  const parts = Object.entries({ "fixed": fixed, "newly failing": broken, "changed": changed }).filter((
    [, { length }],
  ) => length > 0)
    .map(([word, some]) => `${word}: ${some.map(({ criterion }) => criterion).join(", ")}`);
  if (check!.review_again.length > 0) parts.push(`needs another look: ${check!.review_again.join(", ")}`);
  if (parts.length === 0) return same_files ? "unchanged" : "new files, same verdicts";
  return `${same_files ? "same files; " : ""}${parts.join("; ")}`;
}

/** To paste to the authors. It names no path on the chair's machine, and marks what only a guess stands behind. */
export function messageLines({ id, title, status, to_authors, check }: BatchRow): string[] {
  if (status !== "checked" && to_authors.length === 0) return [];
  const opening = ["Dear authors,", ""];
  const subject = `submission ${id}${title && ` ("${title}")`}`;
  if (status === "failed") {
    return [
      ...opening,
      `We could not open the package of ${subject}.`,
      ...to_authors,
      "",
      "Please check your link or upload, and send it again.",
    ];
  }
  const owed = [...fixesOf(check, "blocker"), ...fixesOf(check, "required")];
  const optional = fixesOf(check, "suggested");
  const suggested = optional.filter((fix) => fix.reviewer_says === undefined).map(({ criterion }) => criterion);
  const remarks = [
    ...optional.filter((fix) => fix.reviewer_says !== undefined).map((fix) => pointLines(fix).join(" ")),
    ...check!.remarks,
  ];
  const { unread = [] } = check!;
  const asked = check!.waiver_requests.map(({ name }) => name).join(", ");
  const reviewed = check!.fixes.some((fix) => fix.reviewer_says !== undefined) || remarks.length > 0;
  const found = owed.length > 0
    ? `found ${plural(owed.length, "thing")} to fix:`
    : `found nothing that must be fixed${check!.gaps.length > 0 ? " in what it could judge" : ""}.`;
  return [
    ...opening,
    `An automatic check${reviewed ? " and a review" : ""} of the files of ${subject} ${found}`,
    ...owed.flatMap((
      fix,
      at,
    ) => ["", ...pointLines(fix).map((line, row) => (row === 0 ? `${at + 1}. ` : "   ") + line)]),
    ...to_authors.length > 0
      ? ["", ...to_authors, "So part of your package was not checked. Please fix the link."]
      : [],
    ...unread.length > 0 ? ["", "The check could not read everything:", ...firstLines(unread)] : [],
    ...runLines(check!, owed),
    ...asked ? ["", `No reviewer has yet decided on your waivers of ${asked}, so they are not applied above.`] : [],
    // In a spreadsheet's cell, a line that starts with a hyphen would get an apostrophe.
    ...remarks.length > 0 ? ["", "From the reviewers:", ...remarks.map((remark) => `* ${remark}`)] : [],
    ...suggested.length > 0 ? ["", `Optional improvements: ${suggested.join(", ")}.`] : [],
    "",
    `${check!.reproduction ? "The" : "Nothing was run, and the"} check can be wrong. ` +
    "If you disagree with a point, just tell us.",
  ];
}

/** What a real run gave, besides the points that are already made. */
function runLines({ reproduction }: Checked, owed: readonly Fix[]): string[] {
  if (!reproduction) return [];
  const { outcome, as_documented, summary, differences } = reproduction;
  const told = owed.flatMap(({ problems = [] }) => problems.map(problemLine));
  const lead = outcome === "not-attempted" ? "We could not run all of your package" : "We ran your package";
  const repairs = as_documented === outcome ? "" : " It stopped as documented, so we repaired our copy.";
  return [
    "",
    `${lead} in a sandbox.${repairs} ${summary}`,
    ...firstLines(differences.map(problemLine).filter((line) => !told.includes(line)).map((line) => `* ${line}.`)),
  ];
}

function firstLines(lines: readonly string[]): string[] {
  const hidden = lines.length - MAX_PROBLEMS_IN_MESSAGE;
  return [...lines.slice(0, MAX_PROBLEMS_IN_MESSAGE), ...hidden > 0 ? [`The report lists ${hidden} more.`] : []];
}

function pointLines(fix: Fix): string[] {
  const { in_doubt, headline, suggestion, problems, reviewer_says: says } = fix;
  const shown = problems?.slice(0, MAX_PROBLEMS_IN_MESSAGE);
  const points = (shown?.map(problemLine) ?? [fixLine(fix)]).map((point) => point.replace(/(?<![.?!])$/, "."));
  const added = says?.replace(headline.replace(/^A reviewer writes: /, ""), "").trim();
  const hidden = (problems?.length ?? 0) - MAX_PROBLEMS_IN_MESSAGE;
  return [
    `${in_doubt ? "Please check: " : ""}${points[0]}`,
    ...points.slice(1),
    ...hidden > 0 ? [`The report lists ${hidden} more.`] : [],
    ...added ? [`A reviewer adds: ${added}`] : [],
    ...new Set((shown?.map(({ fix }) => fix) ?? [suggestion]).flatMap((advice) => advice ? oneLine(advice) : [])),
  ];
}

export function batchLine({ rows }: BatchReport): string {
  const count = (test: (row: BatchRow) => unknown): number => rows.filter(test).length;
  const parts = {
    "checked": count(({ status, reused }) => status === "checked" && !reused),
    "unchanged": count(({ reused }) => reused),
    "could not be checked": count(({ status }) => status === "failed"),
    "not checked yet": count(({ status }) => status === "pending"),
    "deleted": count(({ status }) => status === "deleted"),
  };
  return `${plural(rows.length, "submission")}: ${
    Object.entries(parts).filter(([, number]) => number > 0).map(([word, number]) => `${number} ${word}`).join(", ")
  }.`;
}
