/** Planning against the built-in catalogue. Importing it loads every detector, which a check's supervisor avoids. */
import type { Criterion } from "../../core/criterion.ts";
import { CRITERIA } from "../../criteria/catalogue.ts";
import { criterionIn, type Plan, planFrom, type PlanOptions } from "./planning.ts";

export { findProfile } from "./planning.ts";

export function planCheck(options: PlanOptions): Plan {
  return planFrom(CRITERIA, options);
}

export function findCriterion(id: string, criteria: readonly Criterion[] = CRITERIA): Criterion {
  return criterionIn(criteria, id);
}
