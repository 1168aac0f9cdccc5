import type { Comparison, FileChanges, OutcomeChange } from "../../core/model/comparison.ts";
import type { Job } from "../../core/model/job.ts";
import type { CheckReport } from "../../core/model/report.ts";
import type { RunListing } from "../../core/store/bundle.ts";
import { localTime } from "../evidence.ts";
import { gistOf } from "../wording.ts";
import { Gist, OutcomeChip, Section, Sheet, Tiles, type View } from "./parts.tsx";

const SHOWN_FILES = 200;
const JOB_STATES = { working: "under way", done: "plan ready", cancelled: "cancelled", failed: "failed" };

export interface Listed extends RunListing {
  name: string;
}

export function History(
  { jobs, batches, reproductions, checks, older }: {
    jobs: Job[];
    batches: RunListing[];
    reproductions: RunListing[];
    checks: Listed[];
    older?: string;
  },
): View {
  return (
    <>
      <h1>History</h1>
      {jobs.length + reproductions.length + checks.length === 0 && (
        <p>
          Nothing is stored yet. <a href="/">Check a package</a>.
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
        <form action="/compare">
          <Sheet name="Checks" head={["Compare", "Package", "When", "Result", "Run"]}>
            {checks.map(({ id, name, created_at, summary }) => (
              <tr>
                <td>
                  <label>
                    <input type="checkbox" name="run" value={id} />
                    <span class="unseen">Compare run {id} of {name}</span>
                  </label>
                </td>
                <th scope="row">
                  <a href={`/runs/${id}`}>{name}</a>
                </th>
                <td class="whole">{localTime(created_at)}</td>
                <td class="whole">{summary}</td>
                <td class="whole">
                  <code>{id}</code>
                </td>
              </tr>
            ))}
          </Sheet>
          <div class="row">
            <button type="submit">Compare</button>
            <span class="soft">Two runs give their difference, and more give a heat map.</span>
            {older && <a href={`/history?before=${older}`}>Older checks</a>}
          </div>
        </form>
      </Section>
    </>
  );
}

export function RunTable({ name, runs, path }: { name: string; runs: RunListing[]; path: string }): View {
  return (
    <Sheet name={name} head={["Run", "When", "Result"]}>
      {runs.map(({ id, label, created_at, summary }) => (
        <tr>
          <th scope="row">
            <a href={`${path}/${id}`}>{label}</a>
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
            <a href={`/runs/${after.run_id}#${criterion}`}>{criterion}</a> <OutcomeChip outcome={was} /> to{" "}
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
