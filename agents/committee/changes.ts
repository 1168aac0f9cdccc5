/** Whether what a decision rests on is the same in a later version of the submission. */
import { basename } from "node:path";
import type { Excerpt, Finding } from "../../core/model/finding.ts";
import { MASK } from "../../core/sensitive/masking.ts";
import { isReadme } from "../../core/package/names.ts";
import type { Decision } from "../../core/model/review.ts";
import type { Version } from "./version.ts";

const DOCUMENT = /\.(?:md|markdown|rst|txt|pdf|docx?|odt|rtf|html?|tex)$/i;

interface FileChange {
  path: string;
  how: "was added" | "changed" | "was removed";
}

/** In words, the first change that calls for another look. Null if the decision stands. */
export function changeUnder(decision: Decision, before: Version, after: Version): string | null {
  const { criterion, outcome } = decision;
  const isOnPaper = after.criteria.find(({ id }) => id === criterion)?.scope === "paper";
  const [inPackage, inPaper] = [changesIn(before.files, after.files), changesIn(before.paperFiles, after.paperFiles)];
  if (inPackage.length + inPaper.length === 0) return null;
  const changes = isOnPaper ? inPaper : inPackage;
  const [was, is] = [findingOn(criterion, before), findingOn(criterion, after)];
  const cited = citedChange(criterion, before, after);
  if (cited) return cited;
  if (was.lean !== is.lean) return `the rules now say ${is.lean}`;
  // A finding cites only its first few places.
  const added = was.problems && is.problems?.find(({ id }) => !was.problems!.some((known) => known.id === id));
  if (added && outcome !== "fail") return `the check now also finds ${added.id}`;

  // The reviewer may point to a file that the check did not cite, and a juror's search may have found one.
  const words = `${decision.reason} ${decision.message ?? ""}`.toLowerCase();
  const named = [...before.files.keys(), ...before.paperFiles.keys()].filter((path) => isNamedIn(words, path));
  const searched = before.report.verdicts.find((verdict) => verdict.criterion === criterion)!.ballots
    .flatMap(({ found }) => found.map(({ path }) => before.unwrapped(path)));
  const pointedTo = [...inPackage, ...inPaper].find(({ path }) => named.includes(path) || searched.includes(path));
  if (pointedTo) return inWords(pointedTo);
  if (outcome !== "fail" && named.length > 0 && outcome !== was.lean) return null;

  // What is absent can turn up anywhere, and what the check never saw can go without its noticing.
  const lacksWords = was.lean !== "pass" && was.excerpts.every(({ path }) => isDocument(path));
  const bearing = changes.find(({ path, how }) =>
    was.excerpts.length === 0 ||
    (lacksWords && isDocument(path)) ||
    (outcome === "fail" ? how === "was added" : outcome !== was.lean && how === "was removed")
  );
  return bearing ? inWords(bearing) : null;
}

function changesIn(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): FileChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path))
    .map((path) => ({ path, how: !before.has(path) ? "was added" : after.has(path) ? "changed" : "was removed" }));
}

function inWords({ path, how }: FileChange): string {
  return `${path} ${how}`;
}

function findingOn(criterion: string, { findings }: Version): Finding {
  return findings.find((finding) => finding.criterion === criterion)!;
}

/** Only in files that changed: a newer release may cite other lines of the same file. */
export function citedChange(criterion: string, before: Version, after: Version): string | undefined {
  const textsOf = (version: Version): Map<string, string> =>
    new Map(
      [...Map.groupBy(findingOn(criterion, version).excerpts, ({ path }) => version.unwrapped(path))]
        .map(([path, some]) => [path, some.map(citedText).sort().join("\0")]),
    );
  const change = changesIn(textsOf(before), textsOf(after))
    .find(({ path }) => !before.files.has(path) || before.files.get(path) !== after.files.get(path));
  if (!change) return undefined;
  return change.how === "was added" ? `the check now cites ${change.path}` : `what was cited in ${change.path} changed`;
}

/** The cited lines wherever they now stand. Where their whole text was not kept, the file's hash stands for them. */
function citedText({ start_line = 0, end_line = start_line, quote, context, sha256 }: Excerpt): string {
  if (!quote?.trim() || !context) return sha256;
  const [lines, count] = [context.split("\n"), end_line - start_line + 1];
  const starts = lines.flatMap((line, at) => line.includes(quote.trim()) ? [at] : []);
  const cited = starts.length > 0 ? lines.slice(starts[0], starts.at(-1)! + count) : [];
  const isWhole = cited.length >= count && !cited.some((line) => line.includes(MASK) || line.endsWith("…"));
  return isWhole ? cited.join("\n") : sha256;
}

function isNamedIn(words: string, path: string): boolean {
  const name = basename(path).toLowerCase();
  return name.includes(".") && words.includes(name) || isReadme(name) && words.includes("readme");
}

function isDocument(path: string): boolean {
  return DOCUMENT.test(path) || isReadme(basename(path));
}
