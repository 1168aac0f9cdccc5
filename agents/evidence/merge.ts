/** What imported reviews come to, in the store that took them. */
import type { Checked } from "../../core/model/batch.ts";
import { ifIntact, REVIEW } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { linkOf } from "../../core/store/verify.ts";
import { CHECK } from "../check/record.ts";
import { loadReviewed } from "../committee/decisions.ts";
import { partsOfLabel } from "../committee/identity.ts";
import { lineageOf } from "../committee/resubmission.ts";
import { checkedOf } from "../committee/rows.ts";
import type { Imported } from "./verify.ts";

export interface Merged {
  run_id: string;
  label: string;
  /** How many decisions and summaries are new here, and whose. */
  added: number;
  reviewers: (string | null)[];
  /** The submission's latest check, if that is another. A decision holds there only where its evidence is the same. */
  later_run_id: string | null;
  /** As the latest check now stands. */
  decisions: NonNullable<Checked["decisions"]>;
}

/** One for each check that the store had before, and that reviews came with. */
export function mergedBy(store: Store, imported: readonly Imported[]): Merged[] {
  const checks = imported.filter(({ kind, already_stored }) => kind === CHECK && already_stored);
  return [...new Map(checks.map((check) => [check.digest, check])).values()].flatMap((check) => {
    const reviews = imported.filter(({ kind, label }) => kind === REVIEW && label === check.digest);
    if (reviews.length === 0) return [];
    const added = reviews.filter(({ already_stored }) => !already_stored);
    const latest = ifIntact(() => latestVersion(store, check));
    return {
      run_id: check.id,
      label: check.label,
      added: added.length,
      reviewers: [...new Set(added.map(({ digest }) => linkOf(store.sealed(digest))!.reviewer))],
      later_run_id: latest && latest.run_id !== check.id ? latest.run_id : null,
      decisions: latest?.decisions ?? [],
    };
  });
}

function latestVersion(store: Store, { label, digest }: Imported): Checked {
  const checks = store.list({ kind: CHECK });
  const later = checks.slice(0, checks.findIndex((check) => check.digest === digest));
  const id = partsOfLabel(label)?.id;
  const latest = later.find((check) =>
    check.label === label ||
    (id !== undefined && partsOfLabel(check.label)?.id === id &&
      lineageOf(store, store.load(check.digest)).includes(label))
  );
  return checkedOf(loadReviewed(store, latest?.digest ?? digest).report);
}
