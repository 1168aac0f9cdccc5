import type { Fixes, Owed } from "../../core/model/fixes.ts";
import { type ArtifactCriterion, identified, type Repair, type Replacement } from "../detector.ts";
import { DETECTORS } from "../detectors.ts";
import type { Facts } from "../facts/facts.ts";
import { declarationsFor } from "./dependencies.ts";
import { draftsFor } from "./drafts.ts";
import { patchOf } from "./patch.ts";
import { proofOf, replacementIn } from "./proof.ts";
import { holding, type Reread } from "./recheck.ts";

const ON_PATHS = DETECTORS.filter(({ fixed_by }) => fixed_by === "paths") as ArtifactCriterion[];

export async function fixesFor({ failed, waived }: Owed, facts: Facts, reread: Reread): Promise<Fixes> {
  const candidates = ON_PATHS.filter(({ id }) => failed.includes(id))
    .flatMap((criterion) => proposedBy(criterion, facts, waived))
    .flatMap((replacement) => proofOf(replacement, facts) ?? []);
  const wanted = DETECTORS.filter(({ id }) => failed.includes(id)).flatMap(({ fixed_by }) => fixed_by ?? []);
  const { additions, byHand } = wanted.includes("manifest") ? declarationsFor(facts) : { additions: [], byHand: [] };
  const repairs: Repair[] = [...await holding(candidates, ON_PATHS, facts, reread), ...additions];
  const fixes = patchOf(repairs, facts.tree);
  return { ...fixes, byHand: [...fixes.byHand, ...byHand], drafts: draftsFor(wanted, facts) };
}

function proposedBy(criterion: ArtifactCriterion, facts: Facts, waived: readonly string[]): Replacement[] {
  const { problems = [] } = criterion.detect(facts);
  return identified(criterion.id, problems).flatMap(({ id, edit, place }) =>
    edit && place && "entry" in place && !waived.includes(id) ? replacementIn(edit, place) ?? [] : []
  );
}
