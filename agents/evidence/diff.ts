import { compareChecks, compareFiles, type Comparison, type FileChanges } from "../../core/model/comparison.ts";
import { InputError } from "../../core/system/errors.ts";
import type { CheckReport } from "../../core/model/report.ts";
import type { Bundle, Store } from "../../core/store/store.ts";
import { CHECK, checkEntry } from "../check/record.ts";
import { loadCheck, withDecisions } from "../committee/decisions.ts";

export interface CheckDiff {
  before: CheckReport;
  after: CheckReport;
  changes: Comparison;
  files: FileChanges;
}

/** Compares two checks as their reviewers left them. Without `earlier`, with the previous check of the same source. */
export function diffChecks(store: Store, names: { earlier?: string; later: string }): CheckDiff {
  const later = loadCheck(store, names.later);
  const earlier = names.earlier === undefined ? previousCheck(store, later) : loadCheck(store, names.earlier);
  const [before, after] = [withDecisions(store, earlier).report, withDecisions(store, later).report];
  const files = compareFiles(checkEntry(earlier, "files.json"), checkEntry(later, "files.json"));
  return { before, after, changes: compareChecks(before, after), files };
}

/** The one that the report's "Since your last check" spoke of, while it is still stored. */
function previousCheck(store: Store, later: Bundle): Bundle {
  const { id, label, digest } = later.listing;
  const earlier = store.list({ kind: CHECK, label, before: digest });
  const compared = checkEntry(later, "run.json").since_last?.run_id;
  const previous = earlier.find((run) => run.id === compared) ?? earlier[0];
  if (previous) return store.load(previous.digest);
  throw new InputError(`Run ${id} is the first stored check of ${label}. Check it again, or name two runs to compare.`);
}
