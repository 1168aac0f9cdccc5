import { type CheckRun, inDoubt, type ReportedVerdict, SEVERITIES } from "../../core/model/report.ts";
import type { AnyReview, ReviewedRequest } from "../../core/model/review.ts";
import { CHOICES } from "../../core/model/verdict.ts";
import { titleOf } from "../phrases.ts";
import { judged } from "../triage.ts";
import { plural, reviewLine } from "../wording.ts";
import { excusedLines } from "../review.ts";
import { Prose, type View } from "./parts.tsx";
import { VerdictBody, VerdictHeading } from "./verdict.tsx";

const LABELS = { "pass": "Pass", "fail": "Fail", "not-applicable": "Not applicable" };

/** A decision that was refused, whose words are kept. */
export interface Refused {
  subject: string;
  outcome?: string;
  severity?: string;
  reason?: string;
  message?: string;
  error: string;
}

export function Reviewing(
  { run, order, reviewer, refused }: { run: CheckRun; order: string[]; reviewer: string; refused?: Refused },
): View {
  const { run_id, package: { name }, verdicts, warnings } = run.report;
  const items = judged(run).sort((a, b) => order.indexOf(a.criterion.id) - order.indexOf(b.criterion.id));
  const left = verdicts.filter(inDoubt).length;
  const keptFor = (subject: string): Refused | undefined => refused?.subject === subject ? refused : undefined;
  return (
    <>
      <h1>Review {name}</h1>
      <div id="standing">
        <p class="soft">
          {left > 0 ? `${plural(left, "verdict")} still in doubt` : "Nothing is left in doubt"},{" "}
          {verdicts.filter(({ review }) => review).length} reviewed. Those in doubt come first.
        </p>
        {warnings.filter(({ code }) => code.startsWith("reviews-")).map(({ message }) => <p class="notice">{message}
        </p>)}
        <div class="row">
          <a class="button" href={`/runs/${run_id}`}>Back to the report</a>
          {run.report.reviews.length > 0 && (
            <a class="button" href={`/runs/${run_id}/export/labels`}>Export the decisions as labels</a>
          )}
          {reviewer && <span class="soft">Decisions are signed {reviewer}.</span>}
        </div>
      </div>
      <OwnSummary run={run} reviewer={reviewer} kept={keptFor("summary")} />
      <p id="keys">
        On a verdict: <kbd>j</kbd> next, <kbd>k</kbd> previous, <kbd>c</kbd> confirm. Or <kbd>p</kbd> pass, <kbd>f</kbd>
        {" "}
        fail, <kbd>n</kbd> not applicable, then your reason and <kbd>Enter</kbd>.
      </p>
      <p id="saved" role="status" />
      {run.report.waiver_requests?.map((request, at) => (
        <Request run={run} request={request} id={`waiver-${at + 1}`} kept={keptFor(`waiver ${request.name}`)} />
      ))}
      {items.map(({ criterion, verdict }) => (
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
          <VerdictForm runId={run_id} verdict={verdict} kept={keptFor(criterion.id)} />
        </article>
      ))}
    </>
  );
}

function OwnSummary({ run: { report }, reviewer, kept }: { run: CheckRun; reviewer: string; kept?: Refused }): View {
  const own = report.reviewer_summaries.find((each) => (each.reviewer ?? "") === reviewer.trim());
  return (
    <form class="card" id="summary" method="post" action={`/runs/${report.run_id}/summary`}>
      {kept && <p class="error" role="alert">{kept.error}</p>}
      <label class="field">
        Your summary <small>It opens the report that the authors get.{own && " Save it empty to withdraw it."}</small>
        <textarea name="summary" rows={2}>{kept?.message ?? own?.summary}</textarea>
      </label>
      <button type="submit">Save the summary</button>
    </form>
  );
}

function Request(
  { run, request, id, kept }: { run: CheckRun; request: ReviewedRequest; id: string; kept?: Refused },
): View {
  const { name, reason, status, review } = request;
  return (
    <article class="card verdict" id={id} tabindex={-1} aria-labelledby={`about-${id}`}>
      <h2 id={`about-${id}`}>
        <span class={status === "open" ? "chip is-undecided" : "chip"}>{status}</span>{" "}
        <strong>The authors ask to waive {name}</strong>
      </h2>
      <div class="sides">
        <p class="question">"{reason}"</p>
        <div>
          It excuses:
          <ul>
            {excusedLines(request, run.report).map((line) => (
              <li>
                <Prose text={line} />
              </li>
            ))}
          </ul>
        </div>
      </div>
      <form
        class="decide"
        method="post"
        action={`/runs/${run.report.run_id}/waiver#${id}`}
        data-standing={status}
        data-title={`the waiver of ${name}`}
      >
        <input type="hidden" name="waiver" value={name} />
        <LastDecision last={review} kept={kept} />
        <div class="row">
          <fieldset>
            <legend>
              Your decision on waiving {name}
            </legend>
            {Object.entries({ accepted: "Accept", refused: "Refuse" }).map(([value, label]) => (
              <label>
                <input type="radio" name="outcome" value={value} required checked={value === status} />
                {label}
              </label>
            ))}
          </fieldset>
        </div>
        <Words kept={kept} hint="optional" />
      </form>
    </article>
  );
}

function VerdictForm({ runId, verdict, kept }: { runId: string; verdict: ReportedVerdict; kept?: Refused }): View {
  const { criterion } = verdict;
  const last = verdict.review ?? verdict.earlier_review;
  const severity = kept?.severity ?? last?.severity;
  // Confirming a failure must not send the authors what was written for a pass that has lapsed.
  const standing = last?.outcome === verdict.outcome ? last : undefined;
  return (
    <form
      class="decide"
      method="post"
      action={`/runs/${runId}/review#${criterion}`}
      data-standing={verdict.outcome}
      data-title={titleOf(criterion)}
    >
      <input type="hidden" name="criterion" value={criterion} />
      <LastDecision last={last} kept={kept} />
      <div class="row">
        <fieldset>
          <legend>
            Your verdict on "{titleOf(criterion)}"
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
        <label class="field gravity">
          How grave
          <select name="severity">
            <option value="">
              {verdict.outcome === "fail" && !last?.severity ? `${verdict.severity}, as checked` : "as usual"}
            </option>
            {SEVERITIES.map((value) => <option value={value} selected={value === severity}>{value}</option>)}
          </select>
        </label>
      </div>
      <Words last={standing} kept={kept} hint="needed to change the verdict" />
    </form>
  );
}

/** `seen` lets the server refuse the form once someone else has decided. */
function LastDecision({ last, kept }: { last?: AnyReview; kept?: Refused }): View {
  return (
    <>
      <input type="hidden" name="seen" value={last?.digest ?? ""} />
      {kept && <p class="error" role="alert">{kept.error}</p>}
      {last && (
        <p class={last.carried?.changed ? "notice" : "recorded"}>
          {!last.carried && <strong>Saved.</strong>}
          {reviewLine(last)}
        </p>
      )}
    </>
  );
}

function Words({ last, kept, hint }: { last?: AnyReview; kept?: Refused; hint: string }): View {
  return (
    <div class="row">
      <label class="field grow">
        Reason <span class="soft">(a private note)</span>
        <input
          type="text"
          name="reason"
          maxlength={1000}
          value={kept?.reason}
          placeholder={hint}
          autofocus={kept && true}
        />
      </label>
      <label class="field grow">
        Tell the authors
        <input
          type="text"
          name="message"
          maxlength={1000}
          value={kept?.message || last?.message}
          placeholder="optional"
        />
      </label>
      <button type="submit">Record</button>
    </div>
  );
}
