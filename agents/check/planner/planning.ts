/** Chooses the criteria from the terms and the study profile. It is pure: the same package gives the same plan. */
import type { Criterion, Profile } from "../../../core/model/criterion.ts";
import { InputError } from "../../../core/system/errors.ts";
import type { Finding, StudyProfile } from "../../../core/model/finding.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import type { Warning } from "../../../core/package/types.ts";
import type { Excuse, PlanOutline, WaivedPath, Waiver } from "../../../core/model/plan.ts";
import { criterionOf } from "../../../core/model/problem.ts";
import type { Terms, Venue } from "./terms.ts";

/** What a check judges, which of it the venue requires, and which the authors are excused from. */
export interface Plan {
  profile: Profile;
  criteria: readonly Criterion[];
  waivers?: readonly Waiver[];
}

export interface FullPlan
  extends Plan, Pick<PlanOutline, "anonymous" | "packs" | "skipped" | "waived_paths" | "waiver_requests" | "feedback"> {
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
  waivedPaths?: readonly WaivedPath[];
}

export function planFor(terms: Terms, subject: Subject): FullPlan {
  const { venue, choices, only } = terms;
  const { profile } = venue;
  const judgeable = judgeableOf(terms, subject);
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
  const wanted = judgeable.filter(({ id, pack }) =>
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
  const permitted = criteria.flatMap(({ id }): Waiver[] => {
    const asked = new Map<string, Pick<Waiver, "reason" | "by">>([
      ...(subject.waivers ?? []).map(({ criterion: name, reason }) => [name, { reason, by: "package" }] as const),
      ...Object.entries(choices.waive).map(([name, reason]) => [name, { reason, by: "user" }] as const),
    ].filter(([name]) => criterionOf(name) === id));
    if (asked.size === 0 || !mayExcuse(id, "waived")) return [];
    return [...asked].map(([name, waiver]) => ({ criterion: id, ...waiver, ...name !== id && { problem: name } }));
  });
  const paths = subject.waivedPaths?.map(({ path, reason }) => ({ path: mask(path), reason })) ?? [];
  const isRequest = ({ by }: Waiver): boolean => by === "package" && venue.waiversAreRequests === true;
  const requestsPaths = venue.waiversAreRequests && venue.waivable === null;
  const requests = [
    ...permitted.filter(isRequest).map(({ criterion, problem, reason }) => ({ name: problem ?? criterion, reason })),
    ...requestsPaths ? paths.map(({ path, reason }) => ({ name: `./${path}`, reason })) : [],
  ];
  const doubleBlind = terms.criteria.filter(({ pack }) => pack === "anonymous").map(({ id }) => id);
  const required = anonymous ? [...new Set([...profile.required, ...doubleBlind])] : profile.required;
  return {
    profile: { ...profile, required },
    criteria,
    waivers: permitted.filter((waiver) => !isRequest(waiver)),
    ...requests.length > 0 && { waiver_requests: requests },
    ...paths.length > 0 && allowsWaivedPaths(venue) && { waived_paths: paths },
    anonymous,
    packs: packs.filter(({ name }) => criteria.some(({ pack }) => pack === name)),
    skipped,
    feedback: choices.feedback,
    warnings: [...requestsPaths ? [] : onWaivedPaths(paths, venue), ...onUnknownWaivers(subject, terms), ...warnings],
  };
}

/** A waived path may excuse any criterion, so a venue that limits waivers allows none. */
export function allowsWaivedPaths({ waivable, waiversAreRequests }: Venue): boolean {
  return waivable === null && !waiversAreRequests;
}

/** Throws `InputError` if `only` names one that is not. */
function judgeableOf({ criteria, only }: Terms, { hasPaper, hasPackage }: Subject): Criterion[] {
  const canJudge = ({ scope }: Criterion): boolean => scope === "paper" ? hasPaper : hasPackage;
  const lacking = criteria.find((criterion) => only?.includes(criterion.id) && !canJudge(criterion));
  if (!lacking) return criteria.filter(canJudge);
  throw new InputError(
    lacking.scope === "paper"
      ? `${lacking.id} is judged on a paper's text. Give the paper with --paper.`
      : `${lacking.id} is judged on a package. Leave out --no-follow, or name the package with --artifact.`,
  );
}

/** It has no `path`, as reports may fold away the warnings on single files. */
function onWaivedPaths(paths: readonly WaivedPath[], venue: Venue): Warning[] {
  if (paths.length === 0) return [];
  const listed = paths.map(({ path, reason }) => `${path} ("${reason}")`).join(", ");
  return allowsWaivedPaths(venue)
    ? [{ code: "paths-waived", message: `Waived by the authors, and searched only for private matter: ${listed}.` }]
    : [{ code: "waiver-refused", message: `${venue.profile.name} lets no path be waived, so these count: ${listed}.` }];
}

function onUnknownWaivers({ waivers = [] }: Subject, { criteria }: Terms): Warning[] {
  return waivers.filter(({ criterion }) => !criteria.some(({ id }) => id === criterionOf(criterion))).map((
    { criterion },
  ) => ({
    code: "bad-waiver",
    message: `The package waives "${criterion}", which is no criterion. See \`reprojury criteria list\`. ` +
      "A folder's name needs a slash at its end.",
  }));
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
  const { anonymous, packs, skipped, waivers, waived_paths, waiver_requests, feedback } = plan;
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
    ...waived_paths && { waived_paths },
    ...waiver_requests && { waiver_requests },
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
