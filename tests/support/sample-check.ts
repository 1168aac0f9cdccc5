import { deriveVerdicts } from "../../agents/check/verdicts.ts";
import { planCheck } from "../../agents/check/planner/built-in.ts";
import type { Finding } from "../../core/model/finding.ts";
import type { Poll } from "../../core/model/jury.ts";
import { badgesOf } from "../../core/model/badges.ts";
import { noInventory } from "../../core/model/inventory.ts";
import { noNeeds } from "../../core/model/needs.ts";
import type { Waiver } from "../../core/model/plan.ts";
import { type FoundProblem, problemsOf } from "../../core/model/problem.ts";
import { summarizeTopics } from "../../core/model/summaries.ts";
import type { CheckReport, CheckRun } from "../../core/model/report.ts";
import type { Ballot } from "../../core/model/verdict.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";

export const HASH = "ab".repeat(32);

/** A settled failure, unless `fields` say otherwise. */
export function finding(criterion: string, fields: Partial<Finding> = {}): Finding {
  return {
    criterion,
    lean: "fail",
    settled: true,
    headline: `headline of ${criterion}`,
    reason: `Reason of ${criterion}.`,
    suggestion: `Mend ${criterion}.`,
    excerpts: [{ path: "README.md", start_line: 3, end_line: 3, quote: "a line", sha256: HASH, context: "around it" }],
    blocks: false,
    ...fields,
  };
}

/** A certain problem on line `line` of a script, unless `fields` say otherwise. */
export function problem(criterion: string, line: number, fields: Partial<FoundProblem> = {}): FoundProblem {
  return {
    id: `${criterion}.${String(line).padStart(8, "0")}`,
    kind: "some-kind",
    subject: `subject ${line}`,
    certain: true,
    blocks: false,
    minor: false,
    path: "src/fit.py",
    line,
    step: null,
    message: `has defect ${line}`,
    fix: `Repair ${line}.`,
    ...fields,
  };
}

export function ballot(vote: Ballot["vote"], fields: Partial<Ballot> = {}): Ballot {
  return {
    model: "juror",
    seed: 1,
    vote,
    counted: true,
    citations: [1],
    reason: "",
    searches: [],
    found: [],
    ...fields,
  };
}

/** A run that judged just these findings' criteria, with no package behind it. */
export function sampleCheck(
  findings: Finding[],
  { polls = [], profile, report, waivers = [] }: {
    polls?: Poll[];
    waivers?: Waiver[];
    profile?: string;
    report?: Partial<CheckReport>;
  } = {},
): CheckRun {
  const plan = planCheck({ profile, only: findings.map(({ criterion }) => criterion) });
  const verdicts = deriveVerdicts({ ...plan, waivers }, findings, polls);
  return {
    trace: { trace_id: HASH.slice(0, 32), spans: [] },
    findings,
    criteria: plan.criteria,
    guidelines: GUIDELINES,
    report: {
      schema_version: 1,
      run_id: HASH.slice(0, 12),
      created_at: "2026-01-02T03:04:05.000Z",
      mode: polls.length > 0 ? "jury" : "rules-only",
      seconds: 0.4,
      reprojury_version: "1.2.3",
      criteria_version: "c0ffee",
      package: {
        source: "pkg",
        name: "pkg",
        form: "folder",
        digest: `sha256:${HASH}`,
        files: 24,
        main_file: "README.md",
      },
      study: {
        languages: ["Python"],
        has_code: true,
        ships_data: true,
        trains_model: false,
        has_participants: false,
        prompts_language_model: false,
        is_qualitative: false,
      },
      profile: plan.profile,
      only: null,
      models: polls.length > 0 ? [{ name: "juror", digest: HASH, counted: true }] : [],
      verdicts,
      problems: problemsOf({ verdicts, findings, criteria: plan.criteria, required: plan.profile.required }),
      unread: [],
      steps: [],
      ...noInventory(),
      badges: badgesOf(plan.profile, verdicts),
      reproduction: null,
      summaries: summarizeTopics(plan.criteria, verdicts),
      paper: null,
      needs: noNeeds(),
      reviews: [],
      reviewer_summaries: [],
      sources: [],
      error: null,
      plan: {
        study_type: "A study",
        anonymous: false,
        packs: [],
        subtopics: [],
        not_applicable: [],
        skipped: [],
        waivers,
        feedback: [],
      },
      trace_id: HASH.slice(0, 32),
      warnings: [],
      since_last: null,
      bundle: { digest: `sha256:${HASH}`, stored: true },
      ...report,
    },
  };
}
