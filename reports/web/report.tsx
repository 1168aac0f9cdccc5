import type { Child } from "hono/jsx";
import type { Excuse } from "../../core/model/plan.ts";
import type { CheckReport, CheckRun } from "../../core/model/report.ts";
import { routeOf } from "../../core/model/route.ts";
import { datasetTable, resultTable } from "../inventory.ts";
import { itemOf, type Line } from "../items.ts";
import { titleOf, titlesOf } from "../phrases.ts";
import { leftOpen, methodNote, sendable, subjectOf, toDoOf } from "../sendable.ts";
import { withShortPaths } from "../short-paths.ts";
import { badgeTable } from "../summary.ts";
import { byKind, itemNumbers, judged, type Task, triage, unreadByReason } from "../triage.ts";
import * as words from "../wording.ts";
import { Facts, Gist, offlinePage, Prose, Section, type View } from "./parts.tsx";
import { Steps } from "./steps.tsx";
import { Needs, set, Summary, Tabled } from "./summary.tsx";
import { Fix, VerdictBody, VerdictHeading } from "./verdict.tsx";

/** A page to send as it is. `details` adds what is for whoever ran the check: votes, ids, the plan and all warnings. */
export function htmlReport(run: CheckRun, { details = false } = {}): string {
  return offlinePage(`${run.report.package.name}: reproducibility report`, <Report run={run} details={details} />);
}

const UNREAD_AT_TOP = 5;
const WEIGHTS: Record<string, string> = { blockers: "blocker", deposit: "for the deposit" };

/** `children` are the web app's buttons. */
export function Report(
  { run: whole, details = true, children }: { run: CheckRun; details?: boolean; children?: Child },
): View {
  const run = withShortPaths(details ? whole : sendable(whole));
  const { report } = run;
  const confirm = leftOpen(report, details);
  const [route, items] = [routeOf(report), itemNumbers(report)];
  const { groups, note } = toDoOf(report, details);
  const todo = groups.flatMap(([name, tasks]) =>
    byKind(tasks).map((kind) => kindItem(kind, WEIGHTS[name] ?? name, `item-${items.get(kind[0].id)}`, details))
  );
  const warnings = words.warningsOf(report);
  return (
    <>
      <p class="soft">Reproducibility report</p>
      <h1>{report.package.name}</h1>
      {subjectOf(report).map(([name, value]) => (
        <p class="soft subject">
          <strong>{name}:</strong> {value}
        </p>
      ))}
      {report.since_last && <p class="soft">{words.sinceLine(report.since_last)}</p>}
      {report.error && <p class="error">{report.error.message}</p>}
      {children}
      <Summary run={run} />
      <Tabled title="Badges" table={badgeTable(report)} />
      <Needs report={report} />
      {route && <Steps route={route} items={items} />}
      <Tabled title="Tables and figures" table={resultTable(report)} />
      <Tabled title="Data" table={datasetTable(report)} />
      <UnreadFiles unread={unreadByReason(report).flat()} />
      <h2 id="to-do">To do</h2>
      {note && <p class="soft">{note}</p>}
      {todo.length > 0 ? <ol class="card todo">{todo}</ol> : <p class="card">{words.toDoLine(report)}</p>}
      <Section title="To confirm" items={confirm}>
        <ul class="card todo">
          {confirm.map((verdict) => (
            <li>
              <VerdictHeading verdict={verdict} details={details} />
            </li>
          ))}
        </ul>
      </Section>
      <Section title={details ? "Review history" : "Reviewers' decisions"} items={report.reviews}>
        <ol class="card todo">
          {report.reviews.map((review) => (
            <li>
              <strong>{details ? review.criterion : titleOf(review.criterion)}</strong>: {words.reviewLine(review)}
            </li>
          ))}
        </ol>
      </Section>
      <Excuses report={report} details={details} />
      <Section title={details ? "Warnings" : "Notes"} items={warnings}>
        <ul class="card todo">
          {warnings.map((warning) => (
            <li>
              <Prose text={words.warningLine(warning)} />
            </li>
          ))}
        </ul>
      </Section>
      {details && [<h2>The study</h2>, <Facts facts={factsOf(report)} />]}
      <Checklist run={run} details={details} />
      <footer>
        {methodNote(report)}
        <br />
        Package <code>{report.package.digest}</code>
        <br />
        Evidence <code>{report.bundle.digest}</code>
        {!report.bundle.stored && " (not stored)"}
        {details && [<br />, "Criteria ", report.criteria_version, ", trace ", <code>{report.trace_id}</code>]}
      </footer>
    </>
  );
}

function UnreadFiles({ unread }: Pick<CheckReport, "unread">): View | null {
  const list = (some: typeof unread): View => (
    <ul class="plain">
      {some.map(({ path, reason }) => (
        <li>
          <Gist place={path} text={reason} />
        </li>
      ))}
    </ul>
  );
  return (
    <Section title={words.UNREAD_TITLE} items={unread}>
      <div class="card">
        <p class="soft">{words.UNREAD_NOTE}</p>
        {list(unread.slice(0, UNREAD_AT_TOP))}
        {unread.length > UNREAD_AT_TOP && (
          <details>
            <summary>{unread.length - UNREAD_AT_TOP} more</summary>
            {list(unread.slice(UNREAD_AT_TOP))}
          </details>
        )}
      </div>
    </Section>
  );
}

/** Several problems of one kind are one item, with a list under it. A fix that they share is given once. */
function kindItem(kind: [Task, ...Task[]], weight: string, id: string, withIds: boolean): View {
  const [first] = kind;
  const tone = { blocker: "chip is-fail", required: "chip is-undecided", suggested: "chip" }[first.severity];
  const { lines, fix } = itemOf(kind, withIds);
  return (
    <li id={id}>
      <span class={tone}>{weight}</span> <a class="topic" href={`#${first.criterion}`}>{titleOf(first.criterion)}</a>:
      {" "}
      {lines[1]
        ? [
          `${kind.length} problems`,
          <ul class="alike">
            {lines.map((line) => (
              <li>
                {problemLine(line, withIds)}
                <Fix fix={line.fix} edit={line.edit} />
              </li>
            ))}
          </ul>,
        ]
        : problemLine(lines[0], withIds)}
      <Fix fix={fix} edit={lines[1] ? undefined : lines[0].edit} />
    </li>
  );
}

function problemLine({ text, inDoubt, id }: Line, withId: boolean): View {
  return (
    <>
      {set(text)} {inDoubt && <span class="chip">to confirm</span>} {withId && <small>{id}</small>}
    </>
  );
}

function Excuses({ report, details }: { report: CheckReport; details: boolean }): View {
  const { waived, excused, unjudged } = triage(report);
  const grouped = (title: string, excuses: readonly Excuse[]): View => (
    <Section title={title} items={excuses}>
      <ul class="card todo">
        {words.byReason(excuses).map(([reason, ids]) => (
          <li>
            {reason} <small>{details ? ids.join(", ") : titlesOf(ids)}</small>
          </li>
        ))}
      </ul>
    </Section>
  );
  return (
    <>
      <Section title="Waived" items={[...waived, ...excused]}>
        <ul class="card todo">
          {byKind(waived).map((kind) => (
            <li>
              {itemOf(kind, details).lines.map((line) => <div>{problemLine({ ...line, inDoubt: false }, details)}
              </div>)}
              <p>{words.waiverLine(kind[0])}</p>
            </li>
          ))}
          {excused.map((verdict) => (
            <li>
              <VerdictHeading verdict={verdict} details={details} />
              <p>{words.waiverLine(verdict)}</p>
            </li>
          ))}
        </ul>
      </Section>
      {grouped("Skipped", report.plan.skipped)}
      {grouped("Not judged", unjudged)}
    </>
  );
}

function factsOf(report: CheckReport): [string, Child][] {
  const { paper, plan, profile } = report;
  const facts: [string, Child][] = [
    ["Paper", paper?.summary],
    ["Method", words.methodLine(report)],
    ["Plan", `${plan.study_type}. ${words.planLine(plan, profile.name)}`],
    ["Packs", plan.packs.map(({ name, reason }) => `${name}, as ${reason}`).join("; ")],
    ["Feedback", plan.feedback.join("; ")],
  ];
  return facts.filter(([, value]) => value);
}

/** With `details`, what needs a second look starts open. Without, all is closed, and only the headings print. */
function Checklist({ run, details }: { run: CheckRun; details: boolean }): View | null {
  const { unjudged } = triage(run.report);
  const all = judged(run).filter(({ verdict }) => !unjudged.includes(verdict));
  return (
    <Section title="Checklist" items={all}>
      {[...Map.groupBy(all, ({ criterion }) => criterion.topic)].map(([topic, items]) => [
        <h3>
          {topic} <small>{words.summaryOf(run.report, topic).replace(/\. .*/, ".")}</small>
        </h3>,
        items.map(({ criterion, verdict }) => (
          <details
            class={details ? "card verdict" : "card verdict brief"}
            id={criterion.id}
            open={details &&
              (verdict.outcome === "fail" || verdict.outcome === "undecided" || verdict.decided_by !== "rule" ||
                verdict.needs_review)}
          >
            <summary>
              <VerdictHeading verdict={verdict} details={details} />
            </summary>
            <VerdictBody run={run} criterion={criterion} verdict={verdict} details={details} />
          </details>
        )),
      ])}
    </Section>
  );
}
