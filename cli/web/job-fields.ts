/** Fills the configuration form from what was asked before, so that nothing is chosen twice. */
import { ticketOf } from "../../agents/committee/uploads.ts";
import type { Job, JobRequest } from "../../core/model/job.ts";
import type { Excuse, PlanReport } from "../../core/model/plan.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { CRITERIA } from "../../criteria/catalogue.ts";
import type { Fields } from "../../reports/web/configuration.tsx";
import type { Workbench } from "./workbench.ts";

/** With what its user changed in the plan. */
export function choicesOf({ plan_id, request }: Job, { store }: Workbench): JobRequest["choices"] {
  if (plan_id === null) return request.choices;
  const { profile = request.choices.profile, anonymous, packs, skip, waive } =
    (store.load(plan_id).json("plan.json") as PlanReport).choices;
  return { profile, anonymous, packs, skip, waive };
}

/** For a check that no form started. */
export function choicesIn({ profile, plan }: CheckReport, { profiles }: Workbench): JobRequest["choices"] {
  const reasons = (excuses: (Excuse & { problem?: string })[]) =>
    Object.fromEntries(excuses.map(({ criterion, problem, reason }) => [problem ?? criterion, reason]));
  return {
    profile: (profiles.find(({ label }) => label.split(":")[0] === profile.name) ?? profiles[0]!).value,
    anonymous: plan.anonymous,
    packs: plan.packs.map(({ name }) => name).filter((name) => name !== "anonymous"),
    skip: reasons(plan.skipped),
    waive: reasons(plan.waivers.filter(({ by }) => by === "user")),
  };
}

export function fieldsOfRequest(
  { source, paper, choices, models, votes, jury, trustJury }: Omit<JobRequest, "rulesOnly">,
  isPaper: boolean,
): Fields {
  const ticket = ticketOf(source);
  const subtopics = CRITERIA.filter(({ id }) => !Object.hasOwn(choices.skip, id)).map(({ subtopic }) => subtopic);
  const fields = {
    [!ticket ? "source" : isPaper ? "paper_upload" : "package_upload"]: ticket ?? source,
    ...paper && { paper_upload: ticketOf(paper) },
    profile: choices.profile,
    anonymous: choices.anonymous && "yes",
    votes: votes?.toString(),
    jury: jury === "all" && jury,
    trust: trustJury && "yes",
  };
  return {
    ...Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, value ? [value] : []])),
    subtopic: [...new Set(subtopics)],
    pack: choices.packs,
    model: models,
  };
}
