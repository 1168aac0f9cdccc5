/** One verdict, beside its highlighted lines and its votes. */
import type { Edit, Excerpt } from "../../core/model/finding.ts";
import type { Reading } from "../../core/model/reading.ts";
import { type CheckRun, inDoubt, type ReportedBallot, type ReportedVerdict } from "../../core/model/report.ts";
import { titleOf } from "../phrases.ts";
import type { Judged } from "../triage.ts";
import { basisOf, gistOf, placeOf, readingLine, readingsShown, waiverLine } from "../wording.ts";
import { Lines } from "./lines.tsx";
import { Gist, OutcomeChip, Prose, type View } from "./parts.tsx";

/** Without `details`, it says nothing of how the verdict came about. */
export function VerdictHeading({ verdict, details = true }: { verdict: ReportedVerdict; details?: boolean }): View {
  const marks = [
    verdict.waiver ? "waived" : verdict.outcome === "fail" && verdict.severity,
    verdict.earlier_review ? "look again" : details && verdict.needs_review && "split",
    verdict.review && "reviewed",
  ].filter(Boolean);
  return (
    <>
      <OutcomeChip outcome={verdict.outcome} doubt={inDoubt(verdict)} />{" "}
      <strong>{details ? verdict.criterion : titleOf(verdict.criterion)}</strong>{" "}
      {marks.map((mark) => [<span class="chip">{mark}</span>, " "])}
      <span class="soft">
        <Gist {...gistOf(verdict)} />
      </span>
    </>
  );
}

export function VerdictBody(
  { run, criterion, verdict, details = true }: Judged & { run: CheckRun; details?: boolean },
): View {
  const excerpts = run.findings.find((finding) => finding.criterion === criterion.id)?.excerpts ?? [];
  const shown = verdict.evidence.map((evidence): Excerpt => ({
    ...evidence,
    context: excerpts.find((excerpt) => placeOf(excerpt) === placeOf(evidence) && excerpt.quote === evidence.quote)
      ?.context,
  }));
  // An imported bundle brings its own guidelines.
  const guidelines = criterion.sources.flatMap((key) => run.guidelines[key] ?? []).filter(({ url }) =>
    /^https?:\/\//.test(url)
  );
  const votes = [
    ...verdict.ballots.map(voteItem),
    ...readingsShown(verdict).map((reading) => (
      <li>
        <ReadingLine {...reading} />
      </li>
    )),
  ];
  return (
    <div class="sides">
      <div>
        <p class="question">{criterion.question}</p>
        <p>
          <Prose text={verdict.reason} />
        </p>
        {verdict.waiver && <p class="notice">{waiverLine(verdict)}</p>}
        <Fix fix={verdict.suggestion} edit={verdict.edit} />
        <p class="soft">
          <small>Passes if: {criterion.success_failure_conditions.pass}</small>
        </p>
        {details && (
          <p class="soft">
            <small>Basis: {basisOf(verdict)}.</small>
          </p>
        )}
        {details && votes.length > 0 && <ul class="plain votes" aria-label="Votes">{votes}</ul>}
        {guidelines.length > 0 && (
          <p>
            <small>
              Asked for by {guidelines.map((
                { key, title, url },
                at,
              ) => [at > 0 && ", ", <a href={url} title={title} rel="noreferrer">{key}</a>])}
            </small>
          </p>
        )}
      </div>
      <div>
        <Lines excerpts={shown} isProse={criterion.scope === "paper"} />
        {shown.length === 0 && <p class="soft">There are no lines to show.</p>}
      </div>
    </div>
  );
}

export function Fix({ fix, edit }: { fix: string | null; edit?: Edit }): View {
  return (
    <>
      {fix && (
        <p>
          <strong>Fix:</strong> <Prose text={fix} />
        </p>
      )}
      {edit && editBlock(edit)}
    </>
  );
}

function editBlock({ before, after }: Edit): View {
  const lines = [<del class="is-fail">- {before.trim()}</del>, <ins class="is-pass">+ {after.trim()}</ins>];
  return <pre class="edit">{lines}</pre>;
}

export function ReadingLine(reading: Reading): View {
  const { path, line, text } = reading.passage;
  return (
    <>
      <span class="chip">passage</span> <q>{text}</q> <small>{path}:{line}, {readingLine(reading)}</small>
    </>
  );
}

function voteItem({ vote, model, seed, counted, reason, cited, searches }: ReportedBallot): View {
  const places = [...new Set(cited.map((evidence) => placeOf(evidence)))];
  return (
    <li>
      <OutcomeChip outcome={vote} /> {reason}{" "}
      <small>
        {model}, seed {seed}
        {counted ? "" : ", advisory"}.{places.length > 0 && ` Cites ${places.join(", ")}.`}
        {searches.length > 0 && ` Searched for "${searches.join('", "')}".`}
      </small>
    </li>
  );
}
