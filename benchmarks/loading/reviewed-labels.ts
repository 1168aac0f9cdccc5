import { existsSync } from "node:fs";
import { checkEntry } from "../../agents/check/record.ts";
import { loadReviewed, type NotesOption } from "../../agents/committee/decisions.ts";
import type { Scope } from "../../core/model/criterion.ts";
import type { Store } from "../../core/store/store.ts";

const COLUMNS = ["package", "path", "repo", "commit", "criterion", "label", "evidence", "reason", "reviewer"] as const;

/**
 * Reviewers' last decisions, as a table that the benchmarks take as labels and as a manifest. Without `names`, from
 * every reviewed check. `unplaced` are the packages whose path must be filled in.
 */
export function reviewedLabels(
  store: Store,
  names: string[],
  { scope, privateNotes }: NotesOption & { scope: Scope },
): { table: string[][]; unplaced: string[] } {
  const digests = names.length > 0 ? names : store.reviewed();
  const rows = [...new Set(digests)].flatMap((name) => {
    const { report, criteria } = loadReviewed(store, name, { privateNotes });
    const grants = checkEntry(store.load(report.bundle.digest), "grants.json");
    const [read, ...others] = (scope === "paper" ? grants["paper reader"] : grants.reader)?.read ?? [];
    const [pin] = report.sources.flatMap((source) =>
      source.status === "retrieved" && source.holds === "package" ? [source] : []
    );
    const isCommit = scope === "artifact" && !pin?.subfolder && /^[\da-f]{40}$/.test(pin?.revision ?? "") &&
      /^https?:/.test(pin!.resolved);
    const origin = others.length > 0
      ? {}
      : isCommit
      ? { repo: pin!.resolved, commit: pin!.revision }
      : { path: read && existsSync(read) ? read : "" };
    return report.verdicts.filter(({ criterion, review }) =>
      review && !review.carried &&
      criteria.some(({ id, scope: own, sources }) => id === criterion && own === scope && sources.length > 0)
    )
      .map(({ criterion, outcome, evidence, review }): Partial<Record<typeof COLUMNS[number], string>> => ({
        package: `${report.package.name} (${report.run_id})`,
        ...origin,
        criterion,
        label: outcome,
        // What the check cited is the reviewer's evidence only where they agreed with it.
        evidence: outcome === review!.checked ? [...new Set(evidence.map(({ path }) => path))].join(";") : "",
        reason: review!.reason || review!.message,
        reviewer: review!.reviewer ?? "",
      }));
  });
  return {
    table: [[...COLUMNS], ...rows.map((row) => COLUMNS.map((column) => row[column] ?? ""))],
    unplaced: [...new Set(rows.filter(({ path, repo }) => !path && !repo).map((row) => row.package!))],
  };
}
