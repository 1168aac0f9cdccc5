import type { Child } from "hono/jsx";
import type { Job } from "../../core/model/job.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { runIdOf } from "../../core/store/bundle.ts";
import { sizeText } from "../../core/system/words.ts";
import { pageMessage } from "./advice.ts";
import { Deletion } from "./frame.tsx";
import { Prose, type View } from "./parts.tsx";

/** What the form can offer on this machine. */
export interface Offer {
  profiles: { value: string; label: string }[];
  /** Subtopics by topic. */
  topics: Map<string, string[]>;
  packs: string[];
  folders: string[];
  /** Undefined where Ollama does not answer. */
  models: string[] | undefined;
  defaultJury: string[];
  uploadLimit: number;
}

/** A form's fields as it sent them. */
export type Fields = Record<string, string[] | undefined>;

/**
 * `sent` is a form that was refused, or that of the `job` which this one replaces: its entries and uploads are kept.
 * `follows` is an earlier version's check.
 */
export function Configuration(
  { offer, follows, job, sent, error }: {
    offer: Offer;
    follows?: CheckReport;
    job?: Job;
    sent?: Fields;
    error?: string;
  },
): View {
  const text = (name: string): string => sent?.[name]?.[0] ?? "";
  const box = (name: string, value: string, label: Child, atFirst = false): View => (
    <label>
      <input type="checkbox" name={name} value={value} checked={sent ? sent[name]?.includes(value) : atFirst} />
      {label}
    </label>
  );
  const chosen = (name: string): View => {
    const kept = text(name).replace(/^.*?\//, "");
    return (
      <>
        <input type="hidden" name={name} value={text(name)} />
        <ul class="plain chosen" aria-live="polite">
          {kept && (
            <li>
              <span>{kept}</span>
              <button type="button" aria-label={`Remove ${kept}`}>Remove</button>
            </li>
          )}
        </ul>
      </>
    );
  };
  const places = offer.folders.length > 0 ? `, or a path under ${offer.folders.join(" or ")}` : "";
  const heading = job
    ? `${job.status === "failed" ? "Could not check" : "Change the check of"} ${job.name}`
    : follows
    ? `Check a new version of ${follows.package.name}`
    : "Check a replication package";
  const lacksPackage = job?.status === "failed" && job.run !== null &&
    (text("paper_upload") || job.error_code === "no-artifact-link");
  const form = (
    <form
      method="post"
      action="/jobs"
      id="configuration"
      data-draft={job?.id ?? follows?.run_id}
      data-limit={offer.uploadLimit}
      data-over-limit={pageMessage({
        code: "upload-over-limit",
        message: `is over the limit of ${sizeText(offer.uploadLimit)}.`,
      })}
    >
      <h1>{heading}</h1>
      <input type="hidden" name="nonce" value={crypto.randomUUID()} />
      {job && <input type="hidden" name="replaces" value={job.id} />}
      {follows && [
        <p>Reviewers' decisions are kept where what they rest on is unchanged.</p>,
        <input type="hidden" name="follows" value={follows.run_id} />,
      ]}
      <p class="soft">
        {job?.plan_id ? "What you changed in the plan is kept. " : ""}The package's files are read on this machine, and
        never run.
      </p>
      <p class="error" role="alert" hidden={!error}>
        <Prose text={error ?? ""} />
      </p>
      <div class="card drop">
        <h2>Drop a package, its paper, or both</h2>
        <div class="columns">
          <div class="slot">
            <h3>Package</h3>
            <small>A folder, an archive, or several files</small>
            <label class="button">
              Choose files<input type="file" class="unseen" multiple />
            </label>
            <label class="button">
              Choose a folder<input type="file" class="unseen" webkitdirectory="" />
            </label>
            {chosen("package_upload")}
          </div>
          <div class="slot">
            <h3>Paper</h3>
            <small>Optional. Alone, its links lead to the package</small>
            <label class="button">
              Choose the paper<input type="file" class="unseen" accept=".pdf,.tex,.md,.docx,.odt" />
            </label>
            {chosen("paper_upload")}
            {text("held_paper") && box("held_paper", text("held_paper"), `Judge the package's ${text("held_paper")}`)}
          </div>
        </div>
        <noscript>
          <p class="notice">Uploads need JavaScript. A source works without it.</p>
        </noscript>
        <label class="field">
          Or give a source <small>A git or web address, a DOI or an arXiv id{places}</small>
          <input type="text" name="source" value={text("source")} spellcheck={false} />
        </label>
      </div>
      <div class="columns">
        <div class="card">
          <h2>What to judge</h2>
          <label class="field">
            Profile
            <select name="profile">
              {offer.profiles.map(({ value, label }) => (
                <option
                  value={value}
                  selected={sent ? value === text("profile") : label.split(":")[0] === follows?.profile.name}
                >
                  {label}
                </option>
              ))}
            </select>
          </label>
          {box("anonymous", "yes", "Double-blind review", follows?.plan.anonymous)}
          <details>
            <summary>Subtopics and packs</summary>
            {[...offer.topics].map(([topic, subtopics]) => (
              <fieldset>
                <legend>{topic}</legend>
                {subtopics.map((name) => box("subtopic", name, name, true))}
              </fieldset>
            ))}
            <fieldset>
              <legend>Packs to add, whatever the study seems to be</legend>
              {offer.packs.map((name) => box("pack", name, name))}
            </fieldset>
          </details>
        </div>
        <div class="card">
          <h2>The jury</h2>
          {offer.models?.length
            ? [
              <fieldset>
                <legend>Models</legend>
                <small>They vote on what the rules leave open. With none, the rules decide alone.</small>
                {offer.models.map((name) => box("model", name, name, offer.defaultJury.includes(name)))}
              </fieldset>,
              <details>
                <summary>Voting</summary>
                <label class="field">
                  Ballots in each vote<input
                    type="number"
                    name="votes"
                    min={1}
                    max={99}
                    placeholder="3"
                    value={text("votes")}
                  />
                </label>
                {box("jury", "all", "Vote on what the rules settled, too")}
                {box("trust", "yes", "Count models that did not qualify")}
              </details>,
            ]
            : (
              <p>
                The rules decide alone, as Ollama {offer.models ? "has no model" : "is not running"}. For a jury, run
                {" "}
                <code>reprojury models setup</code> and load this page again.
              </p>
            )}
        </div>
      </div>
      <div class="row">
        <button type="submit" class="primary" name="stage" value="check">Check</button>
        <button type="submit" name="stage" value="plan">See the plan first</button>
        {lacksPackage && <button type="submit" name="stage" value="paper">Judge the paper alone</button>}
        {job?.run && <a href={`/runs/${runIdOf(job.run)}`}>See the report so far</a>}
        <span role="status" id="uploading" />
      </div>
    </form>
  );
  return <>{form}{job && <Deletion to={`/jobs/${job.id}/delete`} what="this check and its uploads" />}</>;
}
