/** The criteria as data, without their detectors. `deno task catalogue` writes it from `detectors.ts`. */
import type { Criterion } from "../core/model/criterion.ts";
import catalogue from "./catalogue.json" with { type: "json" };

/** The core criteria in the order of reports, and then the packs, which only some studies are judged on. */
export const ALL_CRITERIA: readonly Criterion[] = catalogue.criteria as Criterion[];

export const CRITERIA: readonly Criterion[] = ALL_CRITERIA.filter(({ pack }) => !pack);

/** Changes whenever the wording of a criterion does. */
export const CRITERIA_VERSION: string = catalogue.version;
