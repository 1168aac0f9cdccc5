import type { Criterion } from "../../core/model/criterion.ts";
import { mask } from "../../core/sensitive/masking.ts";
import type { Choices, PlanReport } from "../../core/model/plan.ts";
import { runIdOf, sealBundle } from "../../core/store/bundle.ts";
import { Trace } from "../../core/system/trace.ts";
import { CheckStore } from "./check-store.ts";
import { gather, type Gathered } from "./gather.ts";
import { locate } from "./locate.ts";
import { PLAN } from "./record.ts";
import type { CheckRequest } from "./request.ts";
import { judge, survey, type Surveyed, warningsOf } from "./rules.ts";
import { changesBetween } from "./planner/changes.ts";
import { clausesOf, granted, readClause } from "./planner/feedback.ts";
import { wishesByModel } from "./planner/interpreter.ts";
import { allowsWaivedPaths, outlineOf, planFor } from "./planner/planning.ts";
import { permitsModels, type Terms, termsFor, termsOf } from "./planner/terms.ts";
import { type Reader, startReader } from "./reader/client.ts";

export interface PlanRequest extends CheckRequest {
  /** What to change, in plain words. `models[0]` reads what the rules cannot. */
  say?: string;
  /** What "reset" goes back to. */
  initial?: Partial<Choices>;
  /** Go on from no stored plan. */
  fresh?: boolean;
  /** Samples the model as a study would. Without it, the model's reading is repeatable. */
  seed?: number;
  /** Shows a draft, and returns what to change. An empty answer accepts it. */
  review?(draft: PlanReport): string;
}

const FEEDBACK_LENGTH = 2000;

/** Drafts a plan, from the last stored one of this source if there is one, and stores each revision. */
export async function runPlan(request: PlanRequest): Promise<PlanReport> {
  const trace = Trace.start("plan");
  const located = locate(request.source, request.from);
  using store = new CheckStore(located, request);
  let resumedFrom: string | null = null;
  const plan = request.plan ?? (request.fresh ? undefined : store.lastPlan);
  let terms = await termsFor({ ...request, plan }, (name) => {
    const recalled = store.recallPlan(name);
    resumedFrom = recalled.id;
    return recalled.choices;
  });
  const mayAskModel = permitsModels(terms.venue, request) && Boolean(request.models?.length);
  const gathered = await gather(located, request, trace);
  await using reader = startReader(gathered.parts, request.limits);
  let surveyed = await survey(reader, gathered, terms.venue, { ...request, only: terms.only }, trace);
  const source = located.address !== undefined ? store.label : request.source;
  const draft = async (): Promise<PlanReport> => ({
    ...await draftOf(reader, gathered, surveyed, terms, trace),
    source,
    resumed_from: resumedFrom,
  });

  let report = await draft();
  for (let feedback = request.say; true;) {
    if (feedback) {
      const heard = await hear(feedback, terms, request, mayAskModel, trace);
      const waivedPaths = allowsWaivedPaths(terms.venue);
      terms = await termsOf(heard.choices, terms.venue);
      if (waivedPaths !== allowsWaivedPaths(terms.venue)) {
        surveyed = await survey(reader, gathered, terms.venue, { readme: surveyed.readme }, trace);
      }
      const revised = await draft();
      report = { ...revised, changes: changesBetween(report, revised), not_understood: heard.unread };
    }
    report = stored(report, store, trace);
    feedback = request.review?.(report);
    if (!feedback) return report;
  }
}

async function draftOf(
  reader: Reader,
  gathered: Gathered,
  surveyed: Surveyed,
  terms: Terms,
  trace: Trace,
): Promise<Omit<PlanReport, "source" | "resumed_from">> {
  const plan = await trace.span("plan", {}, () => planFor(terms, { ...gathered, ...surveyed }));
  const { findings } = await judge(reader, plan, trace);
  return {
    schema_version: 1,
    plan_id: null,
    paper: gathered.paper?.outline ?? null,
    profile: plan.profile.name,
    required: plan.profile.required,
    ...outlineOf(plan, surveyed.study, findings),
    choices: terms.choices,
    changes: [],
    not_understood: [],
    steps: Object.fromEntries(plan.criteria.map((criterion) => [criterion.id, stepsOf(criterion)])),
    warnings: warningsOf(gathered, surveyed, plan),
  };
}

function stepsOf({ input_needed, detection_strategy, success_failure_conditions: conditions }: Criterion): string[] {
  return [
    `Applies: ${conditions.applies}`,
    `Look at: ${input_needed}`,
    `Method: ${detection_strategy}`,
    `Passes: ${conditions.pass}`,
    `Fails: ${conditions.fail}`,
  ];
}

async function hear(
  feedback: string,
  { criteria, choices }: Terms,
  request: PlanRequest,
  mayAskModel: boolean,
  trace: Trace,
): Promise<{ choices: Choices; unread: string[] }> {
  const unread: string[] = [];
  let length = 0;
  for (const clause of clausesOf(mask(feedback))) {
    if ((length += clause.length) > FEEDBACK_LENGTH) {
      unread.push(clause);
      continue;
    }
    const byRule = readClause(clause, criteria);
    const byModel = byRule.wishes[0] || !mayAskModel ? [] : await wishesByModel(clause, criteria, request, trace);
    const wishes = [...byRule.wishes, ...byModel];
    if (byModel.length === 0) unread.push(...byRule.unread);
    if (wishes.length > 0) choices = { ...choices, feedback: [...choices.feedback, clause] };
    for (const wish of wishes) choices = granted(choices, wish, criteria, request.initial);
  }
  return { choices, unread };
}

function stored(report: PlanReport, store: CheckStore, trace: Trace): PlanReport {
  const judged = report.subtopics.flatMap(({ criteria }) => criteria).length;
  const sealed = sealBundle({
    kind: PLAN,
    label: store.label,
    summary: `${judged} criteria, ${report.skipped.length} skipped, ${report.waivers.length} waived`,
    entries: { "plan.json": report, "trace.json": trace.snapshot() },
  });
  const failure = store.keep(sealed);
  if (!failure) return { ...report, plan_id: runIdOf(sealed.digest) };
  const message = `The plan was not stored. ${failure} Write it to a file with --output.`;
  return { ...report, warnings: [...report.warnings, { code: "not-stored", message }] };
}
