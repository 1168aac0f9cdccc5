/** Planning against the built-in catalogue. Importing it loads every detector, which a check's supervisor avoids. */
import type { Criterion } from "../../../core/model/criterion.ts";
import { noChoices } from "../../../core/model/plan.ts";
import { ALL_CRITERIA } from "../../../criteria/catalogue.ts";
import { DEFAULT_PROFILE } from "../../../criteria/profiles.ts";
import { assertKnown, criterionIn, findProfile } from "./names.ts";
import { type Plan, planFor } from "./planning.ts";
import { venueOf } from "./terms.ts";

/** The plan for a package of which nothing is known yet. */
export function planCheck(
  { profile, only, hasPaper = false }: { profile?: string; only?: string[]; hasPaper?: boolean },
): Plan {
  assertKnown(ALL_CRITERIA, only);
  const venue = venueOf(profile === undefined ? DEFAULT_PROFILE : findProfile(profile));
  return planFor({ criteria: ALL_CRITERIA, venue, choices: noChoices(), only }, { hasPackage: true, hasPaper });
}

export function findCriterion(id: string, criteria: readonly Criterion[] = ALL_CRITERIA): Criterion {
  return criterionIn(criteria, id);
}
