import type { Job } from "../../core/model/job.ts";
import type { Excuse, PlanReport } from "../../core/model/plan.ts";
import { byReason, packLine, paperLine, planLine, warningLine } from "../wording.ts";
import { pageMessage } from "./advice.ts";
import { Deletion } from "./frame.tsx";
import { Facts, Prose, type View } from "./parts.tsx";

export function Planning({ job, plan }: { job: Job; plan: PlanReport }): View {
  const inapplicable = new Set(plan.not_applicable.map(({ criterion }) => criterion));
  const judged = plan.subtopics.map((group) => ({
    ...group,
    criteria: group.criteria.filter((id) => !inapplicable.has(id)),
  }))
    .filter(({ criteria }) => criteria.length > 0);
  const excuses = (title: string, some: Excuse[]): View | false =>
    some.length > 0 && (
      <section class="card">
        <h2>{title}</h2>
        <ul class="plain feed">
          {byReason(some).map(([reason, ids]) => (
            <li>
              <strong>{ids.join(", ")}</strong>{" "}
              <span class="soft">
                <Prose text={reason} />
              </span>
            </li>
          ))}
        </ul>
      </section>
    );
  return (
    <>
      <h1>Plan for {job.name}</h1>
      <p class="soft">
        {plan.study_type}. {planLine(plan, plan.profile)} {plan.packs.map(packLine).join(" ")}
      </p>
      {plan.paper && <p class="soft">Paper: {paperLine(plan.paper)}</p>}
      {plan.warnings.filter(({ path }) => path === undefined).map((warning) => (
        <p class="notice">
          <Prose text={pageMessage({ ...warning, message: warningLine(warning) })} />
        </p>
      ))}
      <form class="row" method="post" action={`/jobs/${job.id}/say`}>
        <label class="field grow">
          Say what to change
          <input
            type="text"
            name="say"
            value={plan.not_understood.join("; ")}
            maxlength={2000}
            placeholder="Such as: the data are under NDA; skip ethics"
          />
        </label>
        <button type="submit">Change the plan</button>
        <button type="submit" class="primary" formaction={`/jobs/${job.id}/check`}>Accept and check</button>
      </form>
      <Changes plan={plan} />
      <p>
        <a href={`/jobs/${job.id}/edit`}>Change the files or settings</a>
      </p>
      <div class="columns live plan">
        <div>
          <section class="card">
            <h2>To judge</h2>
            <ul class="plain feed">
              {[...Map.groupBy(judged, ({ topic }) => topic)].map(([topic, groups]) => (
                <li>
                  <strong>{topic}</strong>{" "}
                  <span class="soft">
                    {groups.map(({ subtopic, criteria }) =>
                      subtopic === topic ? `(${criteria.length})` : `${subtopic} (${criteria.length})`
                    ).join(", ")}
                  </span>
                </li>
              ))}
            </ul>
          </section>
          {excuses("Waived", plan.waivers)}
          {excuses(
            "Waivers that wait for a reviewer",
            plan.waiver_requests?.map(({ name, reason }) => ({ criterion: name, reason })) ?? [],
          )}
          {excuses("Skipped", plan.skipped)}
        </div>
        {excuses("Does not apply", plan.not_applicable)}
      </div>
      <details>
        <summary>How each criterion is inspected</summary>
        <Facts
          facts={Object.entries(plan.steps).map(([id, steps]) => [id, <ol>{steps.map((step) => <li>{step}</li>)}</ol>])}
        />
      </details>
      <Deletion to={`/jobs/${job.id}/delete`} what="this plan and its uploads" />
    </>
  );
}

function Changes({ plan: { changes, not_understood, choices } }: { plan: PlanReport }): View | null {
  const lines = [
    ...[...Map.groupBy(changes, ({ after }) => after)].map(([after, some]) =>
      `Now ${after}: ${some.map(({ subject }) => subject === "anonymous" ? "the review" : subject).join(", ")}`
    ),
    ...not_understood.map((clause) => `Not understood: "${clause}".`),
    ...not_understood.length === 0 ? [] : [
      'Try "skip ethics", "waive run-time because it depends on the cluster" or "include the licence". ' +
      "Or clear the field to go on without these words.",
    ],
  ];
  if (lines.length === 0 && choices.feedback.length === 0) return null;
  return <p class="notice" role="status">{lines.join("\n") || "Nothing changed."}</p>;
}
