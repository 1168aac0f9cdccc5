import type { Criterion } from "../core/model/criterion.ts";
import {
  type Assessment,
  type Edit,
  type Excerpt,
  type Finding,
  MAX_EXCERPTS,
  type StudyProfile,
} from "../core/model/finding.ts";
import type { Fixes, Owed } from "../core/model/fixes.ts";
import { type Inventory, noInventory } from "../core/model/inventory.ts";
import type { Background, Dossier } from "../core/model/jury.ts";
import { mask } from "../core/sensitive/masking.ts";
import { type Need, type Needs, noNeeds } from "../core/model/needs.ts";
import { excerptOf } from "../core/package/excerpt.ts";
import type { Package, Warning } from "../core/package/types.ts";
import type { Unread } from "../core/package/unread.ts";
import { paperExcerpt } from "../core/paper/excerpt.ts";
import type { Paper } from "../core/paper/types.ts";
import type { FoundProblem } from "../core/model/problem.ts";
import type { Answer, Passage, Prose } from "../core/model/question.ts";
import type { SurveyedStep } from "../core/model/step.ts";
import {
  type ArtifactCriterion,
  type Conclusion,
  type Defect,
  identified,
  type IsJudged,
  notApplicable,
  type PaperCriterion,
  undecided,
} from "./detector.ts";
import { DETECTORS } from "./detectors.ts";
import { reportedSteps } from "./facts/dry-run/report.ts";
import { type Facts, gatherFacts } from "./facts/facts.ts";
import { type Gap, gapsInPackage, gapsInPaper, type Unretrieved } from "./facts/gaps.ts";
import { inventoryOf } from "./facts/inventory.ts";
import { cached } from "./facts/lookups.ts";
import { needsIn } from "./facts/needs/needs.ts";
import type { Sign } from "./facts/needs/sign.ts";
import type { PaperFacts } from "./facts/paper/paper.ts";
import { steeringIn } from "./facts/steering.ts";
import { passageOf, type Readings, type Sentence } from "./facts/text/sentences.ts";
import { type Waivers, waiversIn } from "./facts/waivers.ts";
import { uniqueBy } from "./facts/words.ts";
import { provenEdit } from "./fixes/proof.ts";
import { doubtingGuessedNames } from "./guessed-names.ts";
import { settle } from "./settle.ts";
import { withDetector } from "./venue-rule.ts";

const MAX_UNREAD_NAMED = 5;

/** What is judged. Without a package, or without a paper, the criteria that need it are undecided. */
export interface Submission extends Unretrieved {
  pkg?: Package;
  paper?: Paper;
  /** The path of the entry document, where its name does not give it away. */
  readme?: string;
  /** False where the folders and files that the authors waive are judged all the same. */
  waivesPaths?: boolean;
  /** The ids of the only criteria that will be judged. What none of them needs may be left undone. */
  only?: readonly string[];
}

/** Applies the rules: one finding for each core criterion that can be judged, or for those in `only`. */
export async function assess(
  pkg: Package | undefined,
  submission: Submission = {},
): Promise<Assessment> {
  const examination = await Examination.of({ ...submission, pkg });
  const criteria = DETECTORS.filter(({ id, pack, scope }) =>
    submission.only?.includes(id) ?? (!pack && (scope === "paper" ? submission.paper : pkg))
  );
  const findings = criteria.map((criterion) => examination.judge(criterion));
  const { study, unread, warnings } = examination;
  return { study, findings, unread, warnings };
}

export interface Judging {
  /** For double-blind review. */
  anonymous?: boolean;
  /** The ids that the plan keeps. Default: all. */
  judged?: readonly string[];
  /** A jury's, to the questions of an earlier finding. */
  answers?: readonly Answer[];
}

/** A package's facts, with the account of what they lack. */
interface Reading {
  facts: Facts;
  gaps(): Gap[];
}

/** A submission whose facts have been gathered. No detector sees what another concluded. */
export class Examination {
  #unread = new Map<string, Unread>();

  private constructor(
    readonly submission: Submission,
    readonly paperFacts: PaperFacts | undefined,
    /** Without what is waived. */
    private readonly own?: Reading,
    private readonly whole?: Reading,
    readonly waivers: Waivers = { criteria: [], paths: [], warnings: [] },
  ) {
    this.#noteUnread([...own?.gaps() ?? [], ...submission.paper ? gapsInPaper(submission.paper) : []]);
  }

  static async of(submission: Submission): Promise<Examination> {
    const { pkg, paper, readme, only, waivesPaths = true } = submission;
    const paperFacts = paper && !paper.illegible
      ? (await import("./facts/paper/paper.ts")).gatherPaperFacts(paper)
      : undefined;
    if (!pkg) return new Examination(submission, paperFacts);
    const searchesAllText = DETECTORS.some(({ id, rests_on }) =>
      rests_on?.includes("text") && (only?.includes(id) ?? true)
    );
    const read = async (waived: string[]): Promise<Reading> => {
      const facts = await gatherFacts(pkg, { paper: paperFacts, readme, waived, searchesAllText });
      const gapsAt = cached((_: number) => gapsInPackage(facts, submission));
      return { facts, gaps: () => gapsAt(facts.tree.passedOverCount) };
    };
    const whole = await read([]);
    const waivers = await waiversIn(whole.facts.tree);
    const own = waivesPaths && waivers.paths.length > 0 ? await read(waivers.paths.map(({ path }) => path)) : whole;
    return new Examination(submission, paperFacts, own, whole, waivers);
  }

  /** False for a venue's own criterion. */
  isOurs(criterion: Criterion): boolean {
    return DETECTORS.some(({ id }) => id === criterion.id);
  }

  get facts(): Facts | undefined {
    return this.own?.facts;
  }

  /** What was not read whole, by the facts or by the detectors that have run. */
  get unread(): Unread[] {
    return [...this.#unread.values()];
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

  get steps(): SurveyedStep[] {
    return this.facts ? reportedSteps(this.facts.dryRun, this.facts.dependencies.undeclared) : [];
  }

  get inventory(): Inventory {
    return this.facts ? inventoryOf(this.facts, this.submission.paper) : noInventory();
  }

  get warnings(): Warning[] {
    return this.whole ? [...steeringIn(this.whole.facts), ...this.waivers.warnings] : [];
  }

  /** Null if the package has an entry document. Otherwise the documents that could be it. */
  get readmeCandidates(): string[] | null {
    const docs = this.facts?.docs;
    if (!docs || docs.readmes.length + docs.unreadable.length > 0) return null;
    return docs.all.slice(0, MAX_EXCERPTS).map(({ entry }) => entry.path);
  }

  /** All that may answer a question, from the README on, for finding candidates by meaning. */
  passages(prose: Prose): Passage[] {
    return (prose === "docs" ? this.facts : this.paperFacts)?.sentences.all.map(passageOf) ?? [];
  }

  judge(given: Criterion, { anonymous = false, judged, answers = [] }: Judging = {}): Finding {
    const criterion = DETECTORS.find(({ id }) => id === given.id) ?? withDetector(given);
    const { conclusion, gaps = [], asked = [], advise }: Detected = anonymous && criterion.names_authors
      ? { conclusion: notApplicable("It is not owed in double-blind review, as it would name the authors.") }
      : criterion.scope === "paper"
      ? this.#onPaper(criterion as PaperCriterion, answers)
      : this.#onPackage(criterion as ArtifactCriterion, (id) => judged?.includes(id) ?? true, answers);
    const settlement = settle(
      this.facts ? doubtingGuessedNames(conclusion, this.facts.tree) : conclusion,
      criterion,
      gaps,
    );
    this.#noteUnread(settlement.gaps);
    // Only facts settle: what a jury read stays open to review.
    const settled = settlement.settled && !asked.some(({ isHeard }) => isHeard);
    const { lean, doubts, headline, reason, places, problems, maxPlaces, blocks = false, edit } = settlement;
    // An open pass carries a suggestion too, in case a jury fails it.
    const suggestion = settlement.suggestion ?? (lean === "fail" || !settled ? advise?.() : undefined);
    const distinct = uniqueBy(
      places,
      (place) =>
        "entry" in place
          ? `${place.entry.path}:${place.line}${maxPlaces ? place.note : ""}`
          : `${place.block?.line} ${place.start}`,
    );
    return {
      criterion: criterion.id,
      lean,
      settled,
      doubts: doubts.map(mask),
      ...!settled && asked.length > 0 && { questions: asked.map(({ open }) => open) },
      unread: settlement.gaps.slice(0, MAX_UNREAD_NAMED).map(({ path }) => path),
      headline: mask(headline),
      reason: mask(reason),
      suggestion: suggestion === undefined ? null : mask(suggestion),
      excerpts: distinct.slice(0, maxPlaces ?? MAX_EXCERPTS).map((place) => this.#excerptOf(place)),
      blocks,
      ...this.#provenEdit(edit, places[0]),
      ...problems && { problems: identified(criterion.id, problems).map((defect) => this.#problemOf(defect)) },
    };
  }

  #onPackage(criterion: ArtifactCriterion, isJudged: IsJudged, answers: readonly Answer[]): Detected {
    const { missing = [] } = this.submission;
    const reading = criterion.searches_waived_paths ? this.whole : this.own;
    if (!reading) {
      const reason = missing.length > 0
        ? `Could not retrieve ${missing.join(" or ")}.`
        : "There is no package to judge.";
      return { conclusion: undecided("needs the package", reason, "Give the package's folder, archive or address.") };
    }
    const facts = { ...reading.facts, sentences: reading.facts.sentences.with(answers) };
    const conclusion = criterion.detect(facts, isJudged);
    return { conclusion, gaps: reading.gaps(), asked: facts.sentences.asked, advise: () => criterion.advise(facts) };
  }

  #onPaper(criterion: PaperCriterion, answers: readonly Answer[]): Detected {
    const { paperFacts, submission: { paper } } = this;
    if (!paper || !paperFacts) {
      const reason = paper?.illegible?.message ?? "There is no paper to judge.";
      return {
        conclusion: undecided("needs the paper's text", reason, "Give a paper that can be read, with --paper."),
      };
    }
    const facts = { ...paperFacts, sentences: paperFacts.sentences.with(answers) };
    const conclusion = criterion.detect(facts);
    return {
      conclusion,
      gaps: gapsInPaper(paper),
      asked: facts.sentences.asked,
      advise: () => criterion.advise(facts),
    };
  }

  #noteUnread(gaps: readonly Unread[]): void {
    for (const { path, read, reason } of gaps) {
      if (!this.#unread.has(path)) this.#unread.set(path, { path, read, reason: mask(reason) });
    }
  }

  #problemOf(defect: Defect & { id: string }): FoundProblem {
    const { id, kind, subject, place, message, fix, certain, blocks, minor, step, edit } = defect;
    const cited = place && this.#excerptOf(place);
    return {
      id,
      kind,
      subject: mask(subject),
      certain,
      blocks: blocks ?? false,
      minor: minor ?? false,
      path: cited?.path ?? null,
      line: cited?.start_line ?? null,
      ...cited?.page !== undefined && { page: cited.page },
      step: step ?? null,
      message: mask(message),
      fix: mask(fix),
      ...this.#provenEdit(edit, place),
    };
  }

  #provenEdit(edit: Edit | undefined, place: Defect["place"]): { edit?: Edit } {
    const proven = edit && place && "entry" in place ? provenEdit(edit, place, this.facts!) : undefined;
    return proven ? { edit: { before: mask(proven.before), after: mask(proven.after) } } : {};
  }

  /** What a judge of the whole criterion reads besides the finding's excerpts. */
  async background({ criterion: given, finding }: Dossier): Promise<Background[]> {
    const { backgroundOf } = await import("./dossier/background.ts");
    const criterion = DETECTORS.find(({ id }) => id === given.id) ?? withDetector(given);
    const { conclusion } = criterion.scope === "paper"
      ? this.#onPaper(criterion as PaperCriterion, [])
      : this.#onPackage(criterion as ArtifactCriterion, () => true, []);
    return backgroundOf(given, finding, conclusion.places, { facts: this.facts, paper: this.submission.paper });
  }

  /** The patch and the drafts for what is owed. */
  async fixes(owed: Owed): Promise<Fixes> {
    const { submission: { pkg, readme, waivesPaths = true }, paperFacts: paper, facts } = this;
    if (!pkg || !facts) return { patch: "", changes: [], byHand: [], drafts: {} };
    const waived = waivesPaths ? this.waivers.paths.map(({ path }) => path) : [];
    const { fixesFor } = await import("./fixes/fixes.ts");
    return await fixesFor(
      owed,
      pkg,
      facts,
      (patch) => gatherFacts(patch(pkg), { paper, readme, waived, searchesAllText: false }),
    );
  }

  #excerptOf(place: Conclusion["places"][number]): Excerpt {
    const { pkg, paper } = this.submission;
    return "entry" in place ? excerptOf(pkg!, place.entry.file, place) : paperExcerpt(paper!, place);
  }
}

interface Detected {
  conclusion: Conclusion;
  gaps?: Gap[];
  asked?: readonly Readings<Sentence>[];
  advise?(): string;
}
