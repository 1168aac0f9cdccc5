import type { Child } from "hono/jsx";
import type { CheckReport } from "../../core/model/report.ts";
import type { View } from "./parts.tsx";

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

/** `sent` is a form that was refused, whose entries and uploads are kept. `follows` is an earlier version's check. */
export function Configuration(
  { offer, follows, sent, error }: { offer: Offer; follows?: CheckReport; sent?: Fields; error?: string },
): View {
  const text = (name: string): string => sent?.[name]?.[0] ?? "";
  const box = (name: string, value: string, label: Child, atFirst = false): View => (
    <label>
      <input type="checkbox" name={name} value={value} checked={sent ? sent[name]?.includes(value) : atFirst} />
      {label}
    </label>
  );
  const file = (name: string, label: string, hint: string, accept?: string): View => (
    <label class="field">
      {label}{" "}
      <small>{text(name) ? `Keeping ${text(name).replace(/^.*?\//, "")}, unless you choose another.` : hint}</small>
      <input type="file" data-upload={name} accept={accept} />
      <input type="hidden" name={name} value={text(name)} />
    </label>
  );
  const places = offer.folders.length > 0 ? `, or a path under ${offer.folders.join(" or ")}` : "";
  return (
    <form method="post" action="/jobs" id="configuration" data-limit={offer.uploadLimit}>
      <h1>{follows ? `Check a new version of ${follows.package.name}` : "Check a replication package"}</h1>
      {follows && [
        <p>Reviewers' decisions are kept where what they rest on is unchanged.</p>,
        <input type="hidden" name="follows" value={follows.run_id} />,
      ]}
      <p class="soft">Its files are read on this machine, and never run.</p>
      <p class="error" role="alert" id="refusal" hidden={!error}>{error}</p>
      <div class="card drop">
        <h2>Drop an archive, a paper, or both</h2>
        <div class="columns">
          {file("package_upload", "Package", "A zip or tar archive")}
          {file("paper_upload", "Paper", "Alone, its links lead to the package", ".pdf,.tex,.md,.docx,.odt")}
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
        <span role="status" id="uploading" />
      </div>
    </form>
  );
}
