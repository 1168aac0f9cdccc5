import type { Evidence, Excerpt, Finding, Outcome } from "./finding.ts";
import { canonicalJson, compareText } from "../system/hash.ts";
import type { Poll } from "./jury.ts";
import { answersOf, bearsOn, majorityOn, overrules, type Readings } from "./reading.ts";
import { type Ballot, CHOICES, type Severity, type Verdict, type Vote } from "./verdict.ts";

/**
 * The outcome that more than half of the seats voted for, `undecided` once none can get there, and `undefined` while
 * the seats that have yet to vote could still change that. An unreadable vote fills its seat and supports nothing.
 */
export function majorityOf(votes: readonly Vote[], seats: number): Outcome | undefined {
  const needed = Math.floor(Math.max(seats, votes.length) / 2) + 1;
  const support = CHOICES.map((choice) => votes.filter((vote) => vote === choice).length);
  const most = Math.max(...support);
  if (most >= needed) return CHOICES[support.indexOf(most)];
  return most + Math.max(0, seats - votes.length) < needed ? "undecided" : undefined;
}

/** Joins a finding and its ballots into a verdict. Pure, and the same for any order of the ballots. */
export function decide(finding: Finding, poll: Poll | undefined, severity: Severity): Verdict {
  const ballots = [...poll?.ballots ?? []].sort(compareBallots);
  const counted = ballots.filter((ballot) => ballot.counted);
  const seats = Math.max(poll?.seats ?? 0, counted.length);
  const majority = counted.length > 0 ? majorityOf(counted.map((ballot) => ballot.vote), seats) : undefined;
  const outcome = majority ?? finding.lean;
  const account: Account = majority === undefined ? finding : juryAccount(finding, majority, counted, seats);
  const advisory = ballots.filter((ballot) => !ballot.counted);
  return {
    criterion: finding.criterion,
    outcome,
    decided_by: majority === undefined ? "rule" : "jury",
    settled: finding.settled,
    ...finding.doubts && { doubts: finding.doubts, unread: finding.unread },
    lean: finding.lean,
    needs_review: majority === "undecided" || dissenters(counted, outcome) > 0 || adviceDiffers(advisory, outcome),
    severity,
    headline: account.headline,
    reason: account.reason,
    suggestion: outcome === "fail" || outcome === "undecided" ? account.suggestion : null,
    ...(finding.edit && outcome === "fail" && finding.lean === "fail" ? { edit: finding.edit } : {}),
    evidence: account.excerpts.map(({ context: _context, ...evidence }): Evidence => evidence),
    ballots,
  };
}

/**
 * As `decide`, for a finding that was made with the answers on passages. It counts only if the ballots give the very
 * answers that its detector was told; otherwise the first finding stands.
 */
export function decideWithReadings(
  finding: Finding,
  poll: Poll | undefined,
  severity: Severity,
  { polls, answers, first_findings }: Readings,
): Verdict {
  const first = first_findings.find(({ criterion }) => criterion === finding.criterion);
  if (!first) return decide(finding, poll, severity);
  const own = polls.filter((poll) => bearsOn(poll, first, finding));
  const told = answers.filter((it) =>
    own.some((poll) => poll.question === it.question && poll.passage.id === it.passage)
  );
  const verdict = decide(canonicalJson(answersOf(own)) === canonicalJson(told) ? finding : first, poll, severity);
  const readings = own.filter(({ ballots }) => ballots.some(({ juror, vote }) => vote === "yes" || juror === "reader"))
    .map((poll) => ({ ...poll, answer: majorityOn(poll) }));
  if (verdict.lean === first.lean) return { ...verdict, readings };
  const isSplit = readings.filter(overrules).some(({ answer, ballots }) =>
    ballots.some(({ juror, vote, counted }) => juror !== "rules" && counted && vote !== answer)
  );
  return { ...verdict, decided_by: "jury", lean: first.lean, needs_review: verdict.needs_review || isSplit, readings };
}

type Account = Pick<Finding, "headline" | "reason" | "suggestion" | "excerpts">;

const JURY_FINDS = { "pass": "met", "fail": "not met", "not-applicable": "not applicable" } as const;

function juryAccount(finding: Finding, outcome: Outcome, counted: Ballot[], seats: number): Account {
  if (outcome === "undecided") return hungAccount(finding, counted, seats);
  const winners = counted.filter((ballot) => ballot.vote === outcome);
  const cited = citedExcerpts(finding, winners);
  if (outcome === finding.lean) return { ...finding, excerpts: withCited(finding, cited) };
  const words = winners.find((ballot) => ballot.reason !== "")?.reason;
  const finds = `the jury finds this ${JURY_FINDS[outcome]}`;
  const rules = finding.lean === "undecided" ? "could not tell" : `leaned to ${finding.lean}`;
  return {
    headline: words ? `${finds}: ${words}` : finds,
    reason: `By ${winners.length} of ${seats} votes, ${finds}; the rules ${rules}.` +
      (words ? ` A juror's reason: ${words}` : ""),
    suggestion: finding.suggestion ?? mendSuggestion(cited[0] ?? finding.excerpts[0], words),
    // A detector's notes argue for its lean, so they would contradict this outcome.
    excerpts: cited.map(({ note: _note, ...excerpt }) => excerpt),
  };
}

function hungAccount(finding: Finding, counted: Ballot[], seats: number): Account {
  const tally = [...CHOICES, "unreadable"]
    .map((vote) => ({ vote, count: counted.filter((ballot) => ballot.vote === vote).length }))
    .filter(({ count }) => count > 0)
    .map(({ vote, count }) => `${count} ${vote}`)
    .join(", ");
  return {
    headline: `the jury reached no majority (${tally})`,
    reason: `No outcome has a majority of the ${seats} votes (${tally}). The rules found: ${finding.reason}`,
    suggestion: finding.suggestion ?? "Read the evidence and the ballots, and decide this one yourself.",
    excerpts: withCited(finding, citedExcerpts(finding, counted)),
  };
}

function mendSuggestion(place: Excerpt | undefined, words: string | undefined): string {
  const where = place ? place.path : "the package";
  return words ? `In ${where}, mend what the jury found: ${words}` : `Check ${where} against this criterion.`;
}

/** What the ballots cite, most cited first. A number that names no excerpt cites nothing. */
function citedExcerpts(finding: Finding, ballots: Ballot[]): Excerpt[] {
  const cited = ballots.flatMap((ballot) => {
    const shown = [...finding.excerpts, ...ballot.found];
    return distinct(ballot.citations.flatMap((number) => shown[number - 1] ?? []));
  });
  const mentions = (excerpt: Excerpt): number => cited.filter((other) => placeOf(other) === placeOf(excerpt)).length;
  return distinct(cited).sort((a, b) => mentions(b) - mentions(a));
}

function withCited(finding: Finding, cited: Excerpt[]): Excerpt[] {
  const known = new Set(finding.excerpts.map(placeOf));
  return [...finding.excerpts, ...cited.filter((excerpt) => !known.has(placeOf(excerpt)))];
}

function distinct(excerpts: Excerpt[]): Excerpt[] {
  const places = excerpts.map(placeOf);
  return excerpts.filter((_excerpt, index) => places.indexOf(places[index]!) === index);
}

function placeOf({ path, start_line, end_line, quote }: Excerpt): string {
  return JSON.stringify([path, start_line, end_line, quote]);
}

function dissenters(ballots: Ballot[], outcome: Outcome): number {
  return ballots.filter(({ vote }) => vote !== outcome && vote !== "unreadable").length;
}

/** An unqualified model strays often, so its dissent is worth a look only when its own ballots do not outvote it. */
function adviceDiffers(advisory: Ballot[], outcome: Outcome): boolean {
  const against = dissenters(advisory, outcome);
  return against > 0 && against >= advisory.filter(({ vote }) => vote === outcome).length;
}

function compareBallots(a: Ballot, b: Ballot): number {
  return compareText(a.model, b.model) || a.seed - b.seed || compareText(canonicalJson(a), canonicalJson(b));
}
