import { type CheckRun, inDoubt } from "../../core/report.ts";
import { CHOICES } from "../../core/verdict.ts";
import { judged } from "../triage.ts";
import { plural } from "../wording.ts";
import type { View } from "./parts.tsx";
import { VerdictBody, VerdictHeading } from "./verdict.tsx";

const LABELS = { "pass": "Pass", "fail": "Fail", "not-applicable": "Not applicable" };

/** A decision that was refused, whose words are kept. */
export interface Refused {
  criterion: string;
  outcome?: string;
  reason?: string;
  error: string;
}

export function Reviewing(
  { run, order, reviewer, refused }: { run: CheckRun; order: string[]; reviewer: string; refused?: Refused },
): View {
  const { run_id, package: { name }, verdicts } = run.report;
  const items = judged(run).sort((a, b) => order.indexOf(a.criterion.id) - order.indexOf(b.criterion.id));
  const left = verdicts.filter(inDoubt).length;
  return (
    <>
      <h1>Review {name}</h1>
      <p class="soft">
        {left > 0 ? `${plural(left, "verdict")} still in doubt` : "Nothing is left in doubt"},{" "}
        {verdicts.filter(({ review }) => review).length} reviewed. Split and unsettled verdicts come first.
      </p>
      <p id="keys">
        On a verdict: <kbd>j</kbd> next, <kbd>k</kbd> previous, <kbd>c</kbd> confirm. Or <kbd>p</kbd> pass, <kbd>f</kbd>
        {" "}
        fail, <kbd>n</kbd> not applicable, then your reason and <kbd>Enter</kbd>.
      </p>
      <div class="row">
        <a class="button" href={`/runs/${run_id}`}>Back to the report</a>
        {run.report.reviews.length > 0 && (
          <a class="button" href={`/runs/${run_id}/export/labels`}>Export the decisions as labels</a>
        )}
        {reviewer && <span class="soft">Decisions are signed {reviewer}.</span>}
      </div>
      {items.map(({ criterion, verdict }) => {
        const kept = refused?.criterion === criterion.id ? refused : undefined;
        return (
          <article
            class="card verdict"
            id={criterion.id}
            tabindex={-1}
            aria-labelledby={`about-${criterion.id}`}
            aria-describedby="keys"
          >
            <h2 id={`about-${criterion.id}`}>
              <VerdictHeading verdict={verdict} />
            </h2>
            <VerdictBody run={run} criterion={criterion} verdict={verdict} />
            <form class="decide" method="post" action={`/runs/${run_id}/review#${criterion.id}`}>
              <input type="hidden" name="criterion" value={criterion.id} />
              {kept && <p class="error" role="alert">{kept.error}</p>}
              <div class="row">
                <fieldset>
                  <legend>
                    Your verdict<span class="unseen">on {criterion.id}</span>
                  </legend>
                  {CHOICES.map((choice) => (
                    <label>
                      <input
                        type="radio"
                        name="outcome"
                        value={choice}
                        required
                        checked={choice === (kept?.outcome ?? verdict.outcome)}
                      />
                      {LABELS[choice]}
                    </label>
                  ))}
                </fieldset>
                <label class="field grow">
                  Reason{" "}
                  <input
                    type="text"
                    name="reason"
                    maxlength={1000}
                    value={kept?.reason}
                    placeholder="needed to change the verdict"
                  />
                </label>
                <button type="submit" class="primary">Record</button>
              </div>
            </form>
          </article>
        );
      })}
    </>
  );
}
