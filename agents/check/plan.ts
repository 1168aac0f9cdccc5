/** Planning against the built-in catalogue. Importing it loads every detector, which a check's supervisor avoids. */
import type { Criterion } from "../../core/criterion.ts";
import { InputError } from "../../core/errors.ts";
import { noChoices } from "../../core/plan.ts";
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import { DEFAULT_PROFILE } from "../../criteria/profiles.ts";
import { criterionIn, findProfile } from "../planner/names.ts";
import { type Plan, planFor } from "../planner/planning.ts";
import { venueOf } from "../planner/terms.ts";

/** The plan for a package of which nothing is known yet. */
export function planCheck(
  { profile, only, hasPaper = false }: { profile?: string; only?: string[]; hasPaper?: boolean },
): Plan {
  if (only?.length === 0) throw new InputError("--only names no criterion. See `reprojury criteria list`.");
  for (const id of only ?? []) findCriterion(id);
  const venue = venueOf(profile === undefined ? DEFAULT_PROFILE : findProfile(profile));
  return planFor({ criteria: ALL_CRITERIA, venue, choices: noChoices(), only }, { hasPackage: true, hasPaper });
}

export function findCriterion(id: string, criteria: readonly Criterion[] = ALL_CRITERIA): Criterion {
  return criterionIn(criteria, id);
}
