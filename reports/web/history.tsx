import { basename, isAbsolute } from "node:path";
import type { Comparison, FileChanges, OutcomeChange } from "../../core/model/comparison.ts";
import type { Job } from "../../core/model/job.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { isDisputed } from "../../core/model/review.ts";
import type { RunListing } from "../../core/store/bundle.ts";
import { localTime } from "../evidence.ts";
import { titleOf } from "../phrases.ts";
import { gistOf, plural, toDoLine } from "../wording.ts";
import { Gist, OutcomeChip, Section, Sheet, Tiles, type View } from "./parts.tsx";

const SHOWN_FILES = 200;
const JOB_STATES = { working: "under way", done: "plan ready", cancelled: "cancelled", failed: "failed" };

export interface ListedCheck extends RunListing {
  name: string;
  /** "Upload", a batch, or the path or address. */
  origin: string;
  round?: number;
  /** As its reviewers left it. Undefined if it was altered. */
  report?: CheckReport;
}

interface Listing {
  query: string;
  /** The ids of the checks to compare. */
  ticked: string[];
  error?: string;
  jobs: Job[];
  batches: RunListing[];
  reproductions: RunListing[];
  checks: ListedCheck[];
  isFirstPage: boolean;
  /** The id that the next page starts after. */
  older?: string;
}

/** One form, so that a search and a turn of the page keep the ticks. */
export function History(
  { query, ticked, error, jobs, batches, reproductions, checks, isFirstPage, older }: Listing,
): View {
  const isEmpty = jobs.length + batches.length + reproductions.length + checks.length === 0;
  return (
    <form action="/history">
      <h1>History</h1>
      <p class="soft">All that is stored on this machine, newest first.</p>
      {(query || !isEmpty) && (
        <div class="row" role="search">
          <label class="field grow">
            <span class="unseen">Search</span>
            <input type="search" name="q" value={query} placeholder="A name, id, batch or path" />
          </label>
          <button type="submit">Search</button>
        </div>
      )}
      {error && <p class="error" role="alert">{error}</p>}
      {isEmpty && (
        <p>
          {query ? `Nothing fits "${query}".` : "Nothing is stored yet."} <a href="/">Check a package</a>.
        </p>
      )}
      <Section title="Unfinished" items={jobs}>
        <Sheet name="Unfinished checks" head={["Package", "Started", "State"]}>
          {jobs.map(({ id, name, created_at, status }) => (
            <tr>
              <th scope="row">
                <a href={`/jobs/${id}`}>{name}</a>
              </th>
              <td class="whole">{localTime(created_at)}</td>
              <td>{JOB_STATES[status]}</td>
            </tr>
          ))}
        </Sheet>
      </Section>
      <Section title="Batches" items={batches}>
        <RunTable name="Batches" runs={batches} path="/batches" />
      </Section>
      <Section title="Reproductions" items={reproductions}>
        <RunTable name="Reproductions" runs={reproductions} path="/reproductions" />
      </Section>
      <Section title="Checks" items={checks}>
        <p class="soft">
          Tick two versions of a package to see what was fixed, or any checks to see their verdicts side by side.
        </p>
        <Sheet name="Checks" kind="checks" head={["Compare", "Package", "Checked", "Left to do", "Review"]}>
          {checks.map(({ id, name, origin, round, created_at, report }) => (
            <tr>
              <td>
                <label>
                  <input type="checkbox" name="run" value={id} checked={ticked.includes(id)} />
                  <span class="unseen">Compare run {id} of {name}</span>
                </label>
              </td>
              <th scope="row">
                <a href={`/runs/${id}`}>{name}</a>
                <small>{origin}{round && `, round ${round}`}</small>
              </th>
              <td class="whole">
                {localTime(created_at)} <small>Run {id}</small>
              </td>
              <td>{!report ? "It was altered." : report.error ? "The package could not be had." : toDoLine(report)}</td>
              <td>{report && reviewState(report)}</td>
            </tr>
          ))}
        </Sheet>
        <div class="row actions">
          <button type="submit" class="primary" name="compare" value="yes">Compare</button>
          {!isFirstPage && <button type="submit">Newest checks</button>}
          {older && <button type="submit" name="before" value={older}>Older checks</button>}
        </div>
      </Section>
    </form>
  );
}

function reviewState({ verdicts, reviewer_summaries: summaries }: CheckReport): string {
  const reviews = verdicts.flatMap(({ review }) => review ?? []);
  const again = verdicts.filter(({ earlier_review }) => earlier_review).length;
  const disputed = reviews.filter(isDisputed).length;
  const names = [...new Set([...reviews, ...summaries].flatMap(({ reviewer }) => reviewer ?? []))];
  const made = [reviews.length > 0 && plural(reviews.length, "decision"), summaries.length > 0 && "a summary"]
    .filter(Boolean).join(" and ");
  return [
    made && `${made}${names[0] ? ` by ${names.join(", ")}` : ""}`,
    again > 0 && `${again} to look at again`,
    disputed > 0 && `${disputed} disputed`,
  ]
    .filter(Boolean).join("; ") || "not reviewed";
}

export function RunTable({ name, runs, path }: { name: string; runs: RunListing[]; path: string }): View {
  const nameOf = (label: string): string => isAbsolute(label) ? basename(label) : label;
  return (
    <Sheet name={name} head={["Name", "When", "Result"]}>
      {runs.map(({ id, label, created_at, summary }) => (
        <tr>
          <th scope="row">
            <a href={`${path}/${id}`}>{nameOf(label)}</a>
            {nameOf(label) !== label && <small>{label}</small>}
          </th>
          <td class="whole">{localTime(created_at)}</td>
          <td>{summary}</td>
        </tr>
      ))}
    </Sheet>
  );
}

export function Difference(
  { before, after, changes, files }: {
    before: CheckReport;
    after: CheckReport;
    changes: Comparison;
    files: FileChanges;
  },
): View {
  const link = ({ run_id, package: { name }, created_at }: CheckReport): View => (
    <a href={`/runs/${run_id}`}>{name}, {localTime(created_at)}</a>
  );
  const list = (title: string, some: OutcomeChange[]): View => (
    <Section title={title} items={some}>
      <ul class="card todo">
        {some.map(({ criterion, before: was, after: is }) => (
          <li>
            <a href={`/runs/${after.run_id}#${criterion}`}>{titleOf(criterion)}</a> <OutcomeChip outcome={was} /> to
            {" "}
            <OutcomeChip outcome={is} />{" "}
            <span class="soft">
              <Gist {...gistOf(after.verdicts.find((verdict) => verdict.criterion === criterion)!)} />
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
  const touched = Object.entries(files).flatMap(([change, paths]: [string, string[]]) =>
    paths.map((path) => ({ change, path }))
  );
  return (
    <>
      <h1>What changed</h1>
      <p>From {link(before)} to {link(after)}, on the criteria that both judged.</p>
      {before.criteria_version !== after.criteria_version && (
        <p class="notice">The checks were made by different versions of the rules, which may explain a change.</p>
      )}
      <Tiles
        tiles={[["Fixed", changes.fixed.length], ["Newly failing", changes.broken.length, changes.broken.length > 0], [
          "Otherwise changed",
          changes.changed.length,
        ], ["Files changed", touched.length]]}
      />
      {list("Fixed", changes.fixed)}
      {list("Newly failing", changes.broken)}
      {list("Otherwise changed", changes.changed)}
      <Section title="Files" items={touched}>
        <ul class="card todo">
          {touched.slice(0, SHOWN_FILES).map(({ change, path }) => (
            <li>
              <span class="chip">{change}</span> <code>{path}</code>
            </li>
          ))}
          {touched.length > SHOWN_FILES && <li>And {touched.length - SHOWN_FILES} more.</li>}
        </ul>
      </Section>
    </>
  );
}
