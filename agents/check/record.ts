import type { FileDigest } from "../../core/model/comparison.ts";
import type { Criterion, Guideline, Profile } from "../../core/model/criterion.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Finding } from "../../core/model/finding.ts";
import { badgesOf } from "../../core/model/badges.ts";
import { type Inventory, noInventory } from "../../core/model/inventory.ts";
import type { JuryResult, Poll } from "../../core/model/jury.ts";
import { noNeeds } from "../../core/model/needs.ts";
import { withStatuses } from "../../core/model/step.ts";
import type { PaperLink } from "../../core/paper/types.ts";
import type { PlanOutline } from "../../core/model/plan.ts";
import { problemsOf } from "../../core/model/problem.ts";
import type { Readings } from "../../core/model/reading.ts";
import type { CheckReport, CheckRun, ReportedVerdict } from "../../core/model/report.ts";
import type { Grants } from "../../core/sandbox/grants.ts";
import type { Bundle, BundleDraft } from "../../core/store/bundle.ts";
import { summarizeTopics } from "../../core/model/summaries.ts";
import type { StoredTrace } from "../../core/system/trace.ts";
import { outlineOf } from "./planner/planning.ts";

/** The `kind` of a check's bundle. */
export const CHECK = "check";
/** The `kind` of a stored plan, whose one entry, `plan.json`, is a `PlanReport`. */
export const PLAN = "plan";

/** The entries of a check's bundle. The names and shapes are a stored format: add to them, and change none. */
export interface CheckEntries {
  "run.json":
    & Pick<
      CheckReport,
      | "mode"
      | "reprojury_version"
      | "package"
      | "paper"
      | "sources"
      | "study"
      | "needs"
      | "error"
      | "warnings"
      | "since_last"
    >
    & Partial<Pick<CheckReport, "unread" | "steps">>
    & { inventory?: Inventory };
  "files.json": readonly FileDigest[];
  /** Only where there was a paper. */
  "paper.json"?: { files: readonly FileDigest[]; links: readonly PaperLink[] };
  "criteria.json": { version: string; criteria: readonly Criterion[]; guidelines: Record<string, Guideline> };
  "plan.json": {
    profile: Profile;
    only: string[] | null;
    criteria: string[];
    outline?: PlanOutline;
    venue_sha256: string | null;
  };
  "options.json": Record<string, unknown>;
  "grants.json": Record<string, Grants>;
  "findings.json": readonly Finding[];
  "models.json": JuryResult["models"];
  "ballots.json": readonly Poll[];
  /** Only where passages were voted on. `findings.json` was then made with the answers. */
  "readings.json"?: Readings;
  "verdicts.json": ReportedVerdict[];
  "timings.json": { rules_seconds: number; jury_seconds: number; seconds: number };
  "trace.json": StoredTrace;
}

/** `juryRecord` holds the jury's options, prompts, replies and timings, which go under `jury/`. */
export function draftCheck(label: string, entries: CheckEntries, juryRecord: JuryResult["record"]): BundleDraft {
  const jury = Object.entries(juryRecord).map(([name, value]) => [`jury/${name.replace(/^jury\//, "")}`, value]);
  return {
    kind: CHECK,
    label,
    summary: summarize(entries),
    entries: { ...entries, ...Object.fromEntries(jury) },
  };
}

function summarize({ "verdicts.json": verdicts, "run.json": run }: CheckEntries): string {
  const counts = ["pass", "fail", "undecided"].flatMap((outcome) => {
    const count = verdicts.filter((verdict) => verdict.outcome === outcome).length;
    return count > 0 || outcome !== "undecided" ? [`${count} ${outcome}`] : [];
  });
  return [...counts, run.mode].join(", ");
}

export function checkEntry<Name extends keyof CheckEntries>(bundle: Bundle, name: Name): CheckEntries[Name] {
  const { id, kind } = bundle.listing;
  if (kind !== CHECK) {
    throw new InputError(`Run ${id} is a ${kind}, not a check. See \`reprojury evidence show ${id}\`.`);
  }
  const entry = bundle.json(name);
  if (entry === undefined) throw new InputError(`Run ${id} has no entry ${name}, so it cannot be read as a check.`);
  return entry as CheckEntries[Name];
}

/** A fresh report is read from its bundle just as an old one is, so the two cannot differ. An old one may lack what was added since. */
export function readCheck(bundle: Bundle): CheckRun {
  const { id, digest, created_at } = bundle.listing;
  const run = checkEntry(bundle, "run.json");
  const { version, criteria, guidelines } = checkEntry(bundle, "criteria.json");
  const { profile, only, outline } = checkEntry(bundle, "plan.json");
  const [verdicts, findings] = [checkEntry(bundle, "verdicts.json"), checkEntry(bundle, "findings.json")];
  const trace = bundle.json("trace.json") as StoredTrace | undefined ?? { trace_id: "", spans: [] };
  const problems = problemsOf({ verdicts, findings, criteria, required: profile.required });
  const report: CheckReport = {
    schema_version: 1,
    run_id: id,
    created_at,
    mode: run.mode,
    seconds: checkEntry(bundle, "timings.json").seconds,
    reprojury_version: run.reprojury_version,
    criteria_version: version,
    package: run.package,
    paper: run.paper ?? null,
    sources: run.sources ?? [],
    error: run.error ?? null,
    unread: run.unread ?? [],
    study: run.study,
    needs: run.needs ?? noNeeds(),
    plan: outline ??
      outlineOf({ criteria, anonymous: false, packs: [], skipped: [], waivers: [], feedback: [] }, run.study, findings),
    profile,
    only,
    models: checkEntry(bundle, "models.json"),
    verdicts,
    problems,
    steps: withStatuses(run.steps ?? [], problems),
    ...run.inventory ?? noInventory(),
    badges: badgesOf(profile, verdicts),
    reproduction: null,
    summaries: summarizeTopics(criteria, verdicts),
    reviews: [],
    reviewer_summaries: [],
    warnings: run.warnings,
    trace_id: trace.trace_id,
    since_last: run.since_last,
    bundle: { digest, stored: true },
  };
  return { report, criteria, guidelines, findings, trace };
}
