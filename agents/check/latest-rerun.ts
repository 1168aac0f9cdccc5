import type { CheckRun } from "../../core/model/report.ts";
import { REPRODUCTION, type Reproduction, REPRODUCTION_ENTRY } from "../../core/model/reproduction.ts";
import { withRerun } from "../../core/model/rerun.ts";
import { ifIntact } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { partsOfLabel } from "../committee/identity.ts";

/** The package that each reproduction ran, by the bundle's digest, so that a table of 200 checks reads each once. */
const packages = new Map<string, string | undefined>();

/**
 * A run that only built the environment says nothing of the steps, and an altered one is not believed. Nor does another
 * submission's count for the one whose label is `checked`, as it holds that one's paper.
 */
export function withLatestRerun(store: Store, run: CheckRun, checked = ""): CheckRun {
  const wanted = run.report.package.digest;
  for (const { id, digest, label } of run.report.package.files > 0 ? store.list({ kind: REPRODUCTION }) : []) {
    const [own, other] = [partsOfLabel(checked)?.id, partsOfLabel(label)?.id];
    if (own !== undefined && other !== undefined && own !== other) continue;
    if (packages.has(digest) && packages.get(digest) !== wanted) continue;
    const stored = ifIntact(() => store.load(digest).json(REPRODUCTION_ENTRY) as Reproduction | undefined);
    if (stored) packages.set(digest, stored.build_only ? undefined : stored.package.digest);
    if (stored && packages.get(digest) === wanted) return withRerun(run, { ...stored, run_id: id, digest });
  }
  return run;
}
