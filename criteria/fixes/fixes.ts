import type { Fixes } from "../../core/fixes.ts";
import { DETECTORS } from "../detectors.ts";
import type { ArtifactCriterion } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { draftsFor } from "./drafts.ts";
import { patchOf } from "./patch.ts";

/** `failed` are the ids of the criteria to mend. */
export function fixesFor(failed: readonly string[], facts: Facts): Fixes {
  const criteria = DETECTORS.filter(({ id, scope }) =>
    failed.includes(id) && scope === "artifact"
  ) as ArtifactCriterion[];
  const repairs = criteria.flatMap((criterion) => criterion.detect(facts).repairs?.() ?? []);
  return { ...patchOf(repairs, facts.tree), drafts: draftsFor(failed, facts) };
}
