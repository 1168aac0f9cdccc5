/** Measures how far repeated plans of one source agree. Each is drafted from nothing, by a reader of its own. */
import { randomInt } from "node:crypto";
import { type PlanRequest, runPlan } from "../../agents/check/plan.ts";
import { standings } from "../../agents/check/planner/changes.ts";
import type { Row, SuiteResult } from "../../core/model/bench/result.ts";
import { mean } from "../../core/statistics/descriptive.ts";
import { meanJaccard, modalShare } from "../../core/statistics/overlap.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import type { Corpus } from "../loading/corpus.ts";
import { countColumn, rateColumn } from "../running/figures.ts";
import type { Session } from "../running/session.ts";

export interface PlanStudy
  extends Pick<PlanRequest, "say" | "models" | "allowRemote" | "allowCloud" | "timeoutSeconds"> {
  runs: number;
  seed?: number;
}

interface Drafted {
  type: string;
  subtopics: string[];
  /** "licence: judged" */
  standings: string[];
  unread: number;
}

const MEASURES = [
  rateColumn("identical", "Runs with the commonest plan"),
  rateColumn("subtopics", "Overlap of chosen subtopics"),
  rateColumn("criteria", "Overlap of criteria's standing"),
];

export async function planStability(corpus: Corpus, study: PlanStudy, session: Session): Promise<SuiteResult> {
  const { runs, seed: given, ...request } = study;
  const identity = { suite: "plans", code: session.codeDigest, say: study.say ?? null, models: study.models ?? [] };
  const firstSeed = given ?? await session.step([identity, "seed"], () => Promise.resolve(randomInt(2 ** 30)));
  const seeds = Array.from({ length: runs }, (_, run) => firstSeed + run);
  const rows: Row[] = [];
  for (const [at, pkg] of corpus.packages.entries()) {
    const plans: Drafted[] = [];
    for (const seed of seeds) {
      session.progress(`Planning package ${at + 1} of ${corpus.packages.length}, run ${plans.length + 1} of ${runs}`);
      plans.push(
        await session.packageStep(pkg, { ...identity, seed }, (source) => draft({ ...request, source, seed })),
      );
    }
    rows.push({
      package: pkg.name,
      identical: modalShare(plans.map((plan) => JSON.stringify(plan))),
      subtopics: meanJaccard(plans.map(({ subtopics }) => new Set(subtopics))),
      criteria: meanJaccard(plans.map(({ standings }) => new Set(standings))),
      unread: Math.max(...plans.map(({ unread }) => unread)),
    });
  }
  const figures = MEASURES.map((measure) => ({
    ...measure,
    value: mean(rows.flatMap((row) => row[measure.key] as number | null ?? [])),
  }));
  const columns = [{ key: "package", label: "Package" }, ...MEASURES, countColumn("unread", "Clauses not understood")];
  return {
    key: "plans",
    title: `Stability of plans on ${corpus.name}: ${runs} runs`,
    figures,
    tables: corpus.totalsOnly ? [] : [{ key: "plans", title: "By package", columns, rows }],
    charts: [],
    notes: [
      "Overlap is the mean Jaccard index over pairs of runs.",
      "Rules draft a plan, so it repeats by construction. Only feedback that a model reads can vary: give --say and --model.",
    ],
    inputs: {
      ...corpus.inputs,
      seeds,
      settings: { ...corpus.inputs.settings, runs, say: study.say ?? null, model: study.models?.[0] ?? null },
    },
  };
}

async function draft(request: PlanRequest): Promise<Drafted> {
  const plan = await runPlan({ ...request, store: IN_MEMORY, fresh: true });
  const stands = standings(plan);
  return {
    type: plan.study_type,
    subtopics: plan.subtopics.filter(({ criteria }) =>
      criteria.some((id) => stands.get(id)!.standing !== "not applicable")
    ).map(({ subtopic }) => subtopic),
    standings: [...stands].map(([id, { standing }]) => `${id}: ${standing}`),
    unread: plan.not_understood.length,
  };
}
