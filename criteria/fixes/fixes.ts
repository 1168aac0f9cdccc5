import type { Fixes, Owed } from "../../core/model/fixes.ts";
import type { Package } from "../../core/package/types.ts";
import { type ArtifactCriterion, identified } from "../detector.ts";
import { DETECTORS } from "../detectors.ts";
import type { Facts } from "../facts/facts.ts";
import { changeFor } from "./changes.ts";
import { declarationsFor } from "./dependencies.ts";
import { draftsFor } from "./drafts.ts";
import { contentsFor, patchOf } from "./patch.ts";
import { holding, repairsOf, type Reread } from "./recheck.ts";

const ON_PATHS = DETECTORS.filter(({ fixed_by }) => fixed_by === "paths") as ArtifactCriterion[];
const ON_RUNS = DETECTORS.filter(({ stops_runs }) => stops_runs) as ArtifactCriterion[];

export async function fixesFor({ failed, waived }: Owed, pkg: Package, facts: Facts, reread: Reread): Promise<Fixes> {
  const candidates = ON_PATHS.filter(({ id }) => failed.includes(id))
    .flatMap((criterion) => identified(criterion.id, criterion.detect(facts).problems ?? []))
    .flatMap((problem) => waived.includes(problem.id) ? [] : changeFor(problem, facts) ?? []);
  const wanted = DETECTORS.filter(({ id }) => failed.includes(id)).flatMap(({ fixed_by }) => fixed_by ?? []);
  const { changes, byHand } = wanted.includes("manifest") ? declarationsFor(facts) : { changes: [], byHand: [] };
  const repairs = repairsOf(await holding([...candidates, ...changes], ON_RUNS, facts, reread));
  const fixes = patchOf(repairs, facts.tree, await contentsFor(repairs, facts.tree, pkg));
  return { ...fixes, byHand: [...fixes.byHand, ...byHand], drafts: draftsFor(wanted, facts) };
}
