import type { Job, JobEvent } from "../../core/model/job.ts";
import type { JuryProgress } from "../../core/model/jury.ts";
import { runIdOf } from "../../core/store/bundle.ts";
import { placeOf, progressLine } from "../wording.ts";
import { pageMessage } from "./advice.ts";
import { Action, Deletion } from "./frame.tsx";
import { Gist, OutcomeChip, type View } from "./parts.tsx";
import { ReadingLine } from "./verdict.tsx";

interface Live {
  job: Job;
  events: JobEvent[];
  progress: JuryProgress | undefined;
}

const HEADINGS = { working: "Checking", cancelled: "Cancelled:", failed: "Could not check", done: "Checked" };

export function Execution(live: Live): View {
  const { job } = live;
  const isWorking = job.status === "working";
  return (
    <>
      <h1>{isWorking && job.stage === "plan" ? "Planning" : HEADINGS[job.status]} {job.name}</h1>
      {isWorking && <p id="status" role="status">{stageOf(live)}</p>}
      <div class="row">
        {isWorking
          ? [
            <Action to={`/jobs/${job.id}/cancel`}>Cancel</Action>,
            <span class="soft">You can close this page. Finished ballots are kept, whatever happens.</span>,
          ]
          : <Action to={`/jobs/${job.id}/resume`} primary>Go on</Action>}
        {!isWorking && <a class="button" href={`/jobs/${job.id}/edit`}>Change the files or settings</a>}
        {!isWorking && job.run && <a class="button" href={`/runs/${runIdOf(job.run)}`}>See the report so far</a>}
      </div>
      <div id="live" data-source={isWorking ? `/jobs/${job.id}/live` : undefined}>
        <Events {...live} />
      </div>
      {!isWorking && <Deletion to={`/jobs/${job.id}/delete`} what="this check and its uploads" />}
    </>
  );
}

/** It changes seldom, as a screen reader speaks each change. */
export function stageOf({ events, progress }: Live): string {
  if (progress) {
    return progress.stage === "voting" ? "The jury is voting." : "A model is being examined, which happens once.";
  }
  return events.some(({ kind }) => kind === "finding")
    ? "The rules are done. Waiting for the jury."
    : "Reading the files.";
}

export function Events({ job, events, progress }: Live): View {
  const findings = events.filter((event) => event.kind === "finding");
  const rank = ({ settled, lean }: typeof findings[number]): number => (lean === "fail" ? 0 : 2) + Number(settled);
  const feed = events.filter((event) => event.kind !== "finding").reverse();
  return (
    <>
      {job.status === "working" && (
        <p>
          <progress aria-label="Progress" value={progress?.done} max={progress?.total} />
          {progress && <small>{progressLine(progress)}</small>}
        </p>
      )}
      <div class="columns live">
        {feed.length > 0 && (
          <section class="card">
            <h2>{findings.length > 0 ? "Searches and ballots" : "Downloads"}</h2>
            <ul class="plain feed">{feed.map((event) => <li>{eventLine(event)}</li>)}</ul>
          </section>
        )}
        {findings.length > 0 && (
          <section class="card">
            <h2>The rules' findings</h2>
            <ul class="plain feed">
              {findings.toSorted((a, b) => rank(a) - rank(b)).map((finding) => (
                <li>
                  <OutcomeChip outcome={finding.lean} doubt={!finding.settled} /> <strong>{finding.criterion}</strong>
                  {" "}
                  <span class="soft">
                    <Gist place={finding.place} text={finding.text} />
                  </span>
                </li>
              ))}
            </ul>
          </section>
        )}
      </div>
    </>
  );
}

function eventLine(event: Exclude<JobEvent, { kind: "finding" }>): View {
  if (event.kind === "notice") return <>{pageMessage({ message: event.text })}</>;
  if (event.kind === "reading") return <ReadingLine {...event.reading} />;
  if (event.kind === "search") {
    return (
      <>
        <span class="chip">search</span> "{event.query}"{" "}
        <small>{event.found.map((evidence) => placeOf(evidence)).join(", ") || "found nothing"}</small>
      </>
    );
  }
  return (
    <>
      <OutcomeChip outcome={event.vote} /> <strong>{event.criterion}</strong> {event.reason}{" "}
      <small>{event.model}{event.counted ? "" : ", advisory"}</small>
    </>
  );
}
