import type { Criterion } from "../core/criterion.ts";
import type { Assessment, Finding, StudyProfile } from "../core/finding.ts";
import { mask } from "../core/masking.ts";
import { excerptOf } from "../core/package/excerpt.ts";
import type { Package, Warning } from "../core/package/types.ts";
import { CRITERIA } from "./catalogue.ts";
import type { ArtifactCriterion, Conclusion } from "./detector.ts";
import { type Facts, gatherFacts } from "./facts/facts.ts";
import { listOf, uniqueBy } from "./facts/words.ts";

const MOST_EXCERPTS = 6;

/** Applies the rules to a package: one finding for each artifact criterion, or for those in `only`. */
export async function assess(pkg: Package, { only }: { only?: string[] } = {}): Promise<Assessment> {
  const facts = await gatherFacts(pkg);
  const criteria = CRITERIA.filter(hasDetector).filter(({ id }) => !only || only.includes(id));
  return {
    study: profileOf(facts),
    findings: criteria.map((criterion) =>
      findingOf(criterion, allowingForUnread(criterion.detect(facts), facts), facts, pkg)
    ),
    warnings: limitWarnings(facts),
  };
}

function hasDetector(criterion: Criterion): criterion is ArtifactCriterion {
  return "detect" in criterion;
}

/** What could not be read is never a failure. */
function allowingForUnread(conclusion: Conclusion, { docs, tree }: Facts): Conclusion {
  if (conclusion.lean === "pass" || (conclusion.lean === "fail" && !conclusion.byAbsence)) return conclusion;
  const unread = docs.readmes.length === 0 ? [...docs.unreadable, ...tree.unopened] : [];
  if (unread.length === 0 || conclusion.lean !== "fail") {
    // What is missing may lie in the part that was not read.
    return conclusion.settled && (tree.unopened.length > 0 || (!docs.complete && conclusion.byAbsence))
      ? { ...conclusion, settled: false }
      : conclusion;
  }
  const names = listOf(unread.map(({ path }) => path));
  return {
    lean: "undecided",
    settled: true,
    headline: "could not be read, and the answer may be in it",
    reason: `${names} could not be read, and nothing else answers the question.`,
    suggestion: `Add a README.md in plain text, or save ${names} again in a form that opens.`,
    places: unread.map((entry) => ({ entry })),
  };
}

function findingOf(criterion: ArtifactCriterion, conclusion: Conclusion, facts: Facts, pkg: Package): Finding {
  const { lean, settled, headline, reason, places, blocks = false, edit } = conclusion;
  const suggestion = conclusion.suggestion ?? (lean === "fail" || !settled ? criterion.advise(facts) : undefined);
  const distinct = uniqueBy(places, ({ entry, line }) => `${entry.path}:${line}`).slice(0, MOST_EXCERPTS);
  return {
    criterion: criterion.id,
    lean,
    settled,
    headline: mask(headline),
    reason: mask(reason),
    suggestion: suggestion === undefined ? null : mask(suggestion),
    excerpts: distinct.map((place) => excerptOf(pkg, place.entry.file, place)),
    blocks,
    ...(edit && { edit: { before: mask(edit.before), after: mask(edit.after) } }),
  };
}

function profileOf({ code, data, study }: Facts): StudyProfile {
  return {
    languages: [...code.languages],
    has_code: study.hasCode,
    ships_data: data.files.length > 0,
    trains_model: study.trainsNetwork.length + study.fitsPredictor.length > 0,
    has_participants: study.participants.length > 0,
    prompts_language_model: study.promptsModel.length > 0,
  };
}

function limitWarnings({ code, docs }: Facts): Warning[] {
  const warnings: Warning[] = [];
  if (code.skipped > 0) {
    const message =
      `Parsed ${code.sources.length} code files and left ${code.skipped}, the deepest and the tests. Check a subfolder to cover those.`;
    warnings.push({ code: "code-sampled", message });
  }
  if (!docs.complete) {
    warnings.push({
      code: "docs-sampled",
      message: `Read the ${docs.all.length} documents nearest the root, and left the rest.`,
    });
  }
  return warnings;
}
