/** Puts verdicts and requests for waivers to a reviewer in the terminal, one after another. */
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { appendReview, decideWaiver, type GivenVerdict, StaleReview } from "../../agents/committee/review.ts";
import { InputError } from "../../core/system/errors.ts";
import type { ReportedVerdict } from "../../core/model/report.ts";
import type { AnyReview, Review, ReviewedRequest } from "../../core/model/review.ts";
import type { Store } from "../../core/store/store.ts";
import { Page } from "../../reports/layout.ts";
import { addRequest } from "../../reports/review.ts";
import { renderCheck } from "../../reports/render.ts";
import { ask, printError, printNote, screenOf } from "../output/print.ts";

const QUESTION =
  "[c]onfirm, [p]ass, [f]ail, [b]locker, [n]ot applicable, [m]essage to the authors, [s]kip, or Enter to stop:";
const ANSWERS = ["confirm", "pass", "fail", "blocker", "not applicable", "message", "skip", "quit"] as const;
const CHANGES: Record<string, Pick<GivenVerdict, "outcome" | "severity">> = {
  "pass": { outcome: "pass" },
  "fail": { outcome: "fail" },
  "blocker": { outcome: "fail", severity: "blocker" },
  "not applicable": { outcome: "not-applicable" },
};

/** Each decision is stored as it is made. */
export function askForDecisions(
  store: Store,
  run: string,
  queue: (ReportedVerdict | ReviewedRequest)[],
  reviewer?: string,
): AnyReview[] {
  const decisions: AnyReview[] = [];
  for (const [at, item] of queue.entries()) {
    printError(`\n${at + 1} of ${queue.length}\n`);
    const decision = "criterion" in item
      ? askForDecision(store, run, { criterion: item.criterion, reviewer })
      : askOnWaiver(store, run, { waiver: item.name, reviewer });
    if (decision === "quit") break;
    if (decision !== "skip") decisions.push(decision);
  }
  return decisions;
}

function askForDecision(store: Store, name: string, on: GivenVerdict): Review | "skip" | "quit" {
  const run = loadReviewed(store, name, { privateNotes: true });
  printError(`${renderCheck(run, { format: "text", screen: screenOf(Deno.stderr), criterion: on.criterion })}\n`);
  const seen = run.report.reviews.findLast(({ criterion }) => criterion === on.criterion)?.digest ?? "";
  for (let { message } = on; true;) {
    const answer = askAmong(QUESTION, ANSWERS);
    if (answer === "skip" || answer === "quit") return answer;
    if (answer === "message") message = ask("What are the authors told?");
    else {
      try {
        const reason = answer === "confirm" ? "" : ask("Why? (a private note)");
        return appendReview(store, name, { ...on, ...CHANGES[answer], reason, message, seen });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        printNote(error.message);
        if (error instanceof StaleReview) return askForDecision(store, name, { ...on, message });
      }
    }
  }
}

function askOnWaiver(
  store: Store,
  name: string,
  on: { waiver: string; reviewer?: string },
): AnyReview | "skip" | "quit" {
  const { report } = loadReviewed(store, name, { privateNotes: true });
  const request = report.waiver_requests!.find(({ name }) => name === on.waiver)!;
  printError(`${addRequest(new Page(screenOf(Deno.stderr)), request, report)}\n`);
  const answer = askAmong(
    "[a]ccept, [r]efuse, [s]kip, or Enter to stop:",
    ["accept", "refuse", "skip", "quit"] as const,
  );
  if (answer === "skip" || answer === "quit") return answer;
  try {
    return decideWaiver(store, name, { ...on, accepted: answer === "accept", seen: request.review?.digest ?? "" });
  } catch (error) {
    if (!(error instanceof StaleReview)) throw error;
    printNote(error.message);
    return askOnWaiver(store, name, on);
  }
}

/** Only a whole answer or its first letter counts, so that a sentence is never taken for one. The input's end quits. */
function askAmong<T extends string>(question: string, answers: readonly T[]): T | "quit" {
  while (true) {
    const typed = ask(question).toLowerCase().replace("-", " ");
    const answer = typed === "" ? "quit" : answers.find((answer) => typed === answer || typed === answer[0]);
    if (answer) return answer;
  }
}
