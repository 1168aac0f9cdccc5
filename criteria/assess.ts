import type { Criterion } from "../core/criterion.ts";
import type { Assessment, Excerpt, Finding, StudyProfile } from "../core/finding.ts";
import { mask } from "../core/masking.ts";
import { type Need, type Needs, noNeeds } from "../core/needs.ts";
import { excerptOf } from "../core/package/excerpt.ts";
import type { Package, Warning } from "../core/package/types.ts";
import { paperExcerpt } from "../core/paper/excerpt.ts";
import type { Paper } from "../core/paper/types.ts";
import { ALL_CRITERIA, CRITERIA } from "./catalogue.ts";
import { type ArtifactCriterion, type Conclusion, notApplicable, type PaperCriterion } from "./detector.ts";
import { type Facts, gatherFacts } from "./facts/facts.ts";
import { needsIn } from "./facts/needs/needs.ts";
import type { Sign } from "./facts/needs/sign.ts";
import type { PaperFacts } from "./facts/paper/paper.ts";
import { steeringIn } from "./facts/steering.ts";
import { type Waivers, waiversIn } from "./facts/waivers.ts";
import { listOf, uniqueBy } from "./facts/words.ts";
import {
  allowingForMissingParts,
  allowingForOutlines,
  allowingForUnreadFiles,
  allowingForUnreadPages,
  undecided,
  type Unretrieved,
} from "./unread.ts";

const MOST_EXCERPTS = 6;
const NAME_THE_AUTHORS = ["citation", "persistent-identifier"];
/** What these find does its harm wherever it lies, so waiving a path does not hide it. */
const ON_EVERY_FILE = ["no-secrets", "no-personal-data", "anonymity"];

/** What is judged. Without a package, or without a paper, the criteria that need it are undecided. */
export interface Submission extends Unretrieved {
  pkg?: Package;
  paper?: Paper;
  /** The path of the entry document, where its name does not give it away. */
  readme?: string;
}

/** Applies the rules: one finding for each core criterion that can be judged, or for those in `only`. */
export async function assess(
  pkg: Package | undefined,
  { only, paper }: { only?: string[]; paper?: Paper } = {},
): Promise<Assessment> {
  const examination = await Examination.of({ pkg, paper });
  const criteria = only
    ? ALL_CRITERIA.filter(({ id }) => only.includes(id))
    : CRITERIA.filter(({ scope }) => scope === "paper" ? paper : pkg);
  const { study, warnings } = examination;
  return { study, findings: criteria.map((criterion) => examination.judge(criterion)), warnings };
}

/** A submission whose facts have been gathered. No detector sees what another concluded. */
export class Examination {
  /** False where the folders and files that the authors waive are judged all the same. */
  waivesPaths = true;

  private constructor(
    readonly submission: Submission,
    readonly paperFacts: PaperFacts | undefined,
    /** Without what is waived. */
    readonly ownFacts?: Facts,
    readonly wholeFacts?: Facts,
    readonly waivers: Waivers = { criteria: [], paths: [], warnings: [] },
  ) {}

  static async of(submission: Submission): Promise<Examination> {
    const { pkg, paper, readme } = submission;
    const paperFacts = paper && !paper.illegible
      ? (await import("./facts/paper/paper.ts")).gatherPaperFacts(paper)
      : undefined;
    if (!pkg) return new Examination(submission, paperFacts);
    const wholeFacts = await gatherFacts(pkg, { paper: paperFacts, readme });
    const waivers = await waiversIn(wholeFacts.tree);
    const waived = waivers.paths.map(({ path }) => path);
    const facts = waived.length > 0 ? await gatherFacts(pkg, { paper: paperFacts, readme, waived }) : wholeFacts;
    return new Examination(submission, paperFacts, facts, wholeFacts, waivers);
  }

  get facts(): Facts | undefined {
    return this.waivesPaths ? this.ownFacts : this.wholeFacts;
  }

  get study(): StudyProfile {
    const [{ code, data, study } = {} as Partial<Facts>, told] = [this.facts, this.paperFacts?.study];
    const shown = (...signs: (readonly unknown[] | undefined)[]): boolean => signs.some((places) => places?.length);
    return {
      languages: [...code?.languages ?? []],
      has_code: study?.hasCode ?? false,
      ships_data: shown(data?.files),
      trains_model: shown(study?.trainsNetwork, study?.fitsPredictor, told?.trainsModel),
      has_participants: shown(study?.participants, told?.participants),
      prompts_language_model: shown(study?.promptsModel, told?.promptsModel),
      is_qualitative: shown(study?.qualitative, told?.qualitative),
    };
  }

  /** What a reviewer must have to run the package. */
  get needs(): Needs {
    if (!this.facts) return noNeeds();
    return needsIn(this.facts, ({ text, place }: Sign): Need => {
      const { context: _, ...evidence } = this.#excerptOf(place);
      return { text: mask(text), evidence };
    });
  }

  get warnings(): Warning[] {
    const { facts, wholeFacts, waivers } = this;
    return facts && wholeFacts ? [...steeringIn(wholeFacts), ...limitWarnings(facts), ...waivers.warnings] : [];
  }

  /** Null if the package has an entry document. Otherwise the documents that could be it. */
  get readmeCandidates(): string[] | null {
    const docs = this.facts?.docs;
    if (!docs || docs.readmes.length + docs.unreadable.length > 0) return null;
    return docs.all.slice(0, MOST_EXCERPTS).map(({ entry }) => entry.path);
  }

  /** `anonymous` is for double-blind review. */
  judge(criterion: Criterion, { anonymous = false } = {}): Finding {
    const conclusion = anonymous && NAME_THE_AUTHORS.includes(criterion.id)
      ? notApplicable("It is not owed in double-blind review, as it would name the authors.")
      : criterion.scope === "paper"
      ? this.#onPaper(criterion as PaperCriterion)
      : this.#onPackage(criterion as ArtifactCriterion);
    const { lean, settled, headline, reason, suggestion, places, blocks = false, edit } = conclusion;
    const distinct = uniqueBy(
      places,
      (place) =>
        "entry" in place
          ? `${place.entry.path}:${place.line}${conclusion.mostPlaces ? place.note : ""}`
          : `${place.block?.line} ${place.start}`,
    );
    return {
      criterion: criterion.id,
      lean,
      settled,
      headline: mask(headline),
      reason: mask(reason),
      suggestion: suggestion === undefined ? null : mask(suggestion),
      excerpts: distinct.slice(0, conclusion.mostPlaces ?? MOST_EXCERPTS).map((place) => this.#excerptOf(place)),
      blocks,
      ...(edit && { edit: { before: mask(edit.before), after: mask(edit.after) } }),
    };
  }

  #onPackage(criterion: ArtifactCriterion): Conclusion {
    const { missing = [] } = this.submission;
    const facts = ON_EVERY_FILE.includes(criterion.id) ? this.wholeFacts : this.facts;
    if (!facts) {
      const reason = missing.length > 0
        ? `Could not retrieve ${missing.join(" or ")}.`
        : "There is no package to judge.";
      return undecided("needs the package", reason, "Give the package's folder, archive or address.");
    }
    const conclusion = allowingForUnreadFiles(allowingForOutlines(criterion.detect(facts), criterion.id, facts), facts);
    return advised(allowingForMissingParts(conclusion, criterion.id, this.submission), () => criterion.advise(facts));
  }

  #onPaper(criterion: PaperCriterion): Conclusion {
    const { paperFacts: facts, submission: { paper } } = this;
    if (!paper || !facts) {
      const reason = paper?.illegible?.message ?? "There is no paper to judge.";
      return undecided("needs the paper's text", reason, "Give a paper that can be read, with --paper.");
    }
    return advised(allowingForUnreadPages(criterion.detect(facts), paper), () => criterion.advise(facts));
  }

  #excerptOf(place: Conclusion["places"][number]): Excerpt {
    const { pkg, paper } = this.submission;
    return "entry" in place ? excerptOf(pkg!, place.entry.file, place) : paperExcerpt(paper!, place);
  }
}

/** An open pass carries a suggestion too, in case a jury fails it. */
function advised(conclusion: Conclusion, advise: () => string): Conclusion {
  const { lean, settled, suggestion } = conclusion;
  return suggestion === undefined && (lean === "fail" || !settled)
    ? { ...conclusion, suggestion: advise() }
    : conclusion;
}

function limitWarnings({ code, docs }: Facts): Warning[] {
  const warnings: Warning[] = [];
  if (code.skipped > 0) {
    const message =
      `Parsed ${code.sources.length} code files and left ${code.skipped}, the deepest and the tests. Check a subfolder to cover those.`;
    warnings.push({ code: "code-sampled", message });
  }
  const outlined = code.sources.filter(({ outlined }) => outlined).map(({ entry }) => entry.path);
  if (outlined.length > 0) {
    const message = `${
      mask(listOf(outlined))
    } took too much work to parse, so imports and commands there may be missed.`;
    warnings.push({
      code: "code-outlined",
      message: `${message} Look for a syntax error, or for data among the code.`,
    });
  }
  if (!docs.complete) {
    warnings.push({
      code: "docs-sampled",
      message: `Read the ${docs.all.length} documents nearest the root, and left the rest.`,
    });
  }
  return warnings;
}
