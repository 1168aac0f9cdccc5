/** Chooses the criteria from the terms and the study profile. It is pure: the same package gives the same plan. */
import type { Criterion, Profile } from "../../core/criterion.ts";
import { InputError } from "../../core/errors.ts";
import type { Finding, StudyProfile } from "../../core/finding.ts";
import type { Warning } from "../../core/package/types.ts";
import type { Excuse, PlanOutline, Waiver } from "../../core/plan.ts";
import type { Terms } from "./terms.ts";

/** What a check judges, which of it the venue requires, and which the authors are excused from. */
export interface Plan {
  profile: Profile;
  criteria: readonly Criterion[];
  waivers?: readonly Waiver[];
}

export interface FullPlan extends Plan, Pick<PlanOutline, "anonymous" | "packs" | "skipped" | "feedback"> {
  waivers: Waiver[];
  warnings: Warning[];
}

/** What there is to judge. */
export interface Subject {
  /** A package or a paper that was asked for counts, even if it could not be had. */
  hasPackage: boolean;
  hasPaper: boolean;
  study?: StudyProfile;
  /** From the authors' own file. */
  waivers?: readonly Excuse[];
}

export function planFor(terms: Terms, subject: Subject): FullPlan {
  const { venue, choices, only } = terms;
  const { profile } = venue;
  const canJudge = ({ scope }: Criterion): boolean => scope === "paper" ? subject.hasPaper : subject.hasPackage;
  const lacking = terms.criteria.find((criterion) => only?.includes(criterion.id) && !canJudge(criterion));
  if (lacking?.scope === "paper") {
    throw new InputError(`${lacking.id} is judged on a paper's text. Give the paper with --paper.`);
  }
  if (lacking) {
    throw new InputError(
      `${lacking.id} is judged on a package. Leave out --no-follow, or name the package with --artifact.`,
    );
  }

  const warnings: Warning[] = [];
  const mayExcuse = (id: string, wish: string): boolean => {
    if (venue.waivable?.includes(id) ?? true) return true;
    warnings.push({
      code: "waiver-refused",
      message: `${profile.name} does not allow ${id} to be ${wish}, so it counts.`,
    });
    return false;
  };
  const anonymous = venue.anonymous || choices.anonymous;
  const packs = packsFor(terms, subject.study, anonymous);
  const wanted = terms.criteria.filter(canJudge).filter(({ id, pack }) =>
    only?.includes(id) ?? (!pack || packs.some(({ name }) => name === pack) || profile.required.includes(id))
  );
  const reasons = new Map([
    ...Object.entries(choices.skip).filter(([id]) => !profile.required.includes(id) || mayExcuse(id, "skipped")),
    ...Object.entries(venue.skip),
  ]);
  // What --only names is wanted, whatever the plan says.
  const skipped = only
    ? []
    : wanted.flatMap(({ id }) => reasons.has(id) ? [{ criterion: id, reason: reasons.get(id)! }] : []);
  const criteria = wanted.filter(({ id }) => !skipped.some(({ criterion }) => criterion === id));
  for (
    const { criterion }
      of subject.waivers?.filter((waiver) => !terms.criteria.some(({ id }) => id === waiver.criterion)) ?? []
  ) {
    warnings.push({
      code: "bad-waiver",
      message: `The package waives "${criterion}", which is no criterion. See \`reprojury criteria list\`.`,
    });
  }
  const waivers = criteria.flatMap(({ id }): Waiver[] => {
    const own = Object.hasOwn(choices.waive, id) ? choices.waive[id] : undefined;
    const reason = own ?? subject.waivers?.find(({ criterion }) => criterion === id)?.reason;
    return reason !== undefined && mayExcuse(id, "waived")
      ? [{ criterion: id, reason, by: own ? "user" : "package" }]
      : [];
  });
  const judgedPacks = packs.filter(({ name }) => criteria.some(({ pack }) => pack === name));
  const required = anonymous && !profile.required.includes("anonymity")
    ? [...profile.required, "anonymity"]
    : profile.required;
  return {
    profile: { ...profile, required },
    criteria,
    waivers,
    anonymous,
    packs: judgedPacks,
    skipped,
    feedback: choices.feedback,
    warnings,
  };
}

function packsFor(
  { venue, choices }: Terms,
  study: StudyProfile | undefined,
  anonymous: boolean,
): PlanOutline["packs"] {
  const reasons = new Map([
    ...study?.is_qualitative ? [["qualitative", "the study has interviews or qualitative coding"] as const] : [],
    ...study?.prompts_language_model ? [["llm-study", "the study uses a language model"] as const] : [],
    ...anonymous ? [["anonymous", "the review is double-blind"] as const] : [],
    ...choices.packs.map((name) => [name, "you asked for it"] as const),
    ...venue.packs.map((name) => [name, `${venue.profile.name} asks for it`] as const),
  ] as [string, string][]);
  return [...reasons].map(([name, reason]) => ({ name, reason }));
}

export function bySubtopic(criteria: readonly Criterion[]): Criterion[][] {
  return [...Map.groupBy(criteria, ({ topic, subtopic }) => `${topic}\n${subtopic}`).values()];
}

export function outlineOf(
  plan: Omit<FullPlan, "profile" | "warnings">,
  study: StudyProfile,
  findings: readonly Finding[],
): PlanOutline {
  const { anonymous, packs, skipped, waivers, feedback } = plan;
  return {
    study_type: studyTypeOf(study),
    anonymous,
    packs,
    subtopics: bySubtopic(plan.criteria).map((group) => (
      { topic: group[0]!.topic, subtopic: group[0]!.subtopic, criteria: group.map(({ id }) => id) }
    )),
    not_applicable: findings.filter(({ lean }) => lean === "not-applicable").map(({ criterion, reason }) => ({
      criterion,
      reason,
    })),
    skipped,
    waivers,
    feedback,
  };
}

function studyTypeOf(study: StudyProfile): string {
  const kind = study.is_qualitative
    ? study.has_code ? "A mixed-methods study" : "A qualitative study"
    : study.trains_model
    ? "A machine-learning study"
    : study.has_code
    ? "A computational study"
    : "A study";
  const traits = [
    study.has_participants && "has participants",
    study.prompts_language_model && "uses a language model",
    study.is_qualitative && study.trains_model && "trains a model",
    study.ships_data && "ships data",
  ].filter(Boolean);
  const languages = study.languages.length > 0 ? ` in ${study.languages.slice(0, 2).join(" and ")}` : "";
  return kind + languages + (traits.length > 0 ? ` that ${traits.join(", ").replace(/, (?=[^,]*$)/, " and ")}` : "");
}
