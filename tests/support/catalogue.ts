/** How many verdicts a check gives, so that a new criterion changes no test but its own. */
import { CRITERIA } from "../../criteria/catalogue.ts";

export const CORE_COUNT = CRITERIA.length;
export const ARTIFACT_COUNT = CRITERIA.filter(({ scope }) => scope === "artifact").length;
