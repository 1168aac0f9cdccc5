import type { Child } from "hono/jsx";
import type { Excuse } from "../../core/model/plan.ts";
import { type CheckReport, type CheckRun, inDoubt } from "../../core/model/report.ts";
import { routeOf } from "../../core/model/route.ts";
import { NEED_TITLES } from "../committee/cells.ts";
import { byKind, itemNumbers, judged, type Task, triage, unreadByReason } from "../triage.ts";
import * as words from "../wording.ts";
import { Facts, Gist, offlinePage, Prose, Section, Tiles, type View } from "./parts.tsx";
import { STATE_TONES, Steps } from "./steps.tsx";
import { Fix, VerdictBody, VerdictHeading } from "./verdict.tsx";

export function htmlReport(run: CheckRun): string {
  return offlinePage(`${run.report.package.name}: replication package check`, <Report run={run} />);
}

const UNREAD_AT_TOP = 5;

/** `children` are the web app's buttons. */
export function Report({ run, children }: { run: CheckRun; children?: Child }): View {
  const { report } = run;
  const { blockers, required, suggested, deposit } = triage(report);
  const owed = report.verdicts.filter(({ criterion, outcome }) =>
    report.profile.required.includes(criterion) && outcome !== "not-applicable"
  );
  const [route, items] = [routeOf(report), itemNumbers(report)];
  const todo = Object.entries({ "blocker": blockers, required, suggested, "for the deposit": deposit })
    .flatMap(([weight, tasks]) => byKind(tasks).map((kind) => kindItem(kind, weight, `item-${items.get(kind[0].id)}`)));
  const doubts = report.verdicts.filter(inDoubt);
  const warnings = words.warningsOf(report);
  return (
    <>
      <h1>{report.package.name}</h1>
      <p class="soft">{words.packageLine(report)} {words.methodLine(report)}</p>
      {report.since_last && <p class="soft">{words.sinceLine(report.since_last)}</p>}
      {report.error && <p class="error">{report.error.message}</p>}
      {route && <p class={`outlook ${STATE_TONES[route.state]}`}>{route.sentence}</p>}
      <Tiles
        tiles={[
          ["Blockers", blockers.length, blockers.length > 0],
          ["Other required fixes", required.length],
          ["Required criteria passed", `${owed.filter(({ outcome }) => outcome === "pass").length} of ${owed.length}`],
          ["For a person to confirm", doubts.length],
        ]}
      />
      {children}
      {route && <Steps route={route} items={items} />}
      <UnreadFiles unread={unreadByReason(report).flat()} />
      <h2 id="to-do">To do</h2>
      {todo.length > 0 ? <ol class="card todo">{todo}</ol> : <p class="card">{words.toDoLine(report)}</p>}
      {doubts.length > 0 && <p class="soft">"To confirm" and "probably" mark {words.doubtLine(report)}.</p>}
      <Excuses report={report} />
      <Section title="Warnings" items={warnings}>
        <ul class="card todo">
          {warnings.map((warning) => (
            <li>
              <Prose text={words.warningLine(warning)} />
            </li>
          ))}
        </ul>
      </Section>
      <h2>The study</h2>
      <Facts facts={factsOf(report)} />
      <Topics run={run} />
      <Section title="Review history" items={report.reviews}>
        <ol class="card todo">
          {report.reviews.map((review) => (
            <li>
              <strong>{review.criterion}</strong>: {words.reviewLine(review)}
            </li>
          ))}
        </ol>
      </Section>
      <footer>
        reprojury {report.reprojury_version}, criteria {report.criteria_version},{" "}
        {report.created_at.slice(0, 10)}.<br />
        Package <code>{report.package.digest}</code>
        <br />
        Evidence bundle <code>{report.bundle.digest}</code>
        {!report.bundle.stored && " (not stored)"}
        <br />
        Trace <code>{report.trace_id}</code>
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
function kindItem([first, ...others]: [Task, ...Task[]], weight: string, id: string): View {
  const tone = { blocker: "chip is-fail", required: "chip is-undecided", suggested: "chip" }[first.severity];
  const chip = [<span class={tone}>{weight}</span>, " "];
  if (others.length === 0) {
    return (
      <li id={id}>
        {chip}
        {problemLine(first)}
        <Fix fix={first.fix} edit={first.edit} />
      </li>
    );
  }
  const isShared = others.every(({ fix }) => fix === first.fix);
  return (
    <li id={id}>
      {chip}
      <strong>{others.length + 1} problems</strong> with <a href={`#${first.criterion}`}>{first.criterion}</a>
      {isShared && <Fix fix={first.fix} />}
      <ul class="alike">
        {[first, ...others].map((task) => (
          <li>
            {problemLine(task)}
            <Fix fix={isShared ? null : task.fix} edit={task.edit} />
          </li>
        ))}
      </ul>
    </li>
  );
}

function problemLine(task: Task): View {
  return (
    <>
      {task.inDoubt && [<span class="chip">to confirm</span>, " "]}
      <Gist {...words.problemGist(task)} />{" "}
      <small>
        <a href={`#${task.criterion}`}>{task.id}</a>
      </small>
    </>
  );
}

function Excuses({ report }: { report: CheckReport }): View {
  const { waived, excused, unjudged } = triage(report);
  const grouped = (title: string, excuses: readonly Excuse[]): View => (
    <Section title={title} items={excuses}>
      <ul class="card todo">
        {words.byReason(excuses).map(([reason, ids]) => (
          <li>
            {reason} <small>{ids.join(", ")}</small>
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
              {kind.map((task) => <div>{problemLine({ ...task, inDoubt: false })}</div>)}
              <p>{words.waiverLine(kind[0])}</p>
            </li>
          ))}
          {excused.map((verdict) => (
            <li>
              <VerdictHeading verdict={verdict} />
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

function factsOf({ paper, sources, plan, profile, needs }: CheckReport): [string, Child][] {
  const facts: [string, Child][] = [
    ["Paper", paper && [words.paperLine(paper), <p class="soft">{paper.summary}</p>]],
    ["From", sources.map(words.sourceLine).join("; ")],
    ["Plan", `${plan.study_type}. ${words.planLine(plan, profile.name)}`],
    ["Packs", plan.packs.map(({ name, reason }) => `${name}, as ${reason}`).join("; ")],
    ["Feedback", plan.feedback.join("; ")],
    ...Object.entries(NEED_TITLES).map(([kind, title]): [string, Child] => {
      const stated = needs[kind as keyof typeof needs];
      return [
        title,
        stated.length > 0 && stated.map(({ text, evidence }) => (
          <div>
            {text} <small>{words.placeOf(evidence)}</small>
          </div>
        )),
      ];
    }),
  ];
  return facts.filter(([, value]) => value);
}

/** What needs no second look starts closed, but prints. */
function Topics({ run }: { run: CheckRun }): View {
  const { unjudged } = triage(run.report);
  const topics = Map.groupBy(
    judged(run).filter(({ verdict }) => !unjudged.includes(verdict)),
    ({ criterion }) => criterion.topic,
  );
  return (
    <>
      {[...topics].map(([topic, inTopic]) => (
        <section>
          <h2>{topic}</h2>
          <p class="soft">{words.summaryOf(run.report, topic)}</p>
          {[...Map.groupBy(inTopic, ({ criterion }) => criterion.subtopic)].map(([subtopic, items]) => [
            subtopic !== topic && (
              <h3>
                {subtopic} <small>{words.summaryOf(run.report, topic, subtopic).replace(/\. .*/, ".")}</small>
              </h3>
            ),
            items.map(({ criterion, verdict }) => (
              <details
                class="card verdict"
                id={criterion.id}
                open={verdict.outcome === "fail" || verdict.outcome === "undecided" || verdict.decided_by !== "rule" ||
                  verdict.needs_review}
              >
                <summary>
                  <VerdictHeading verdict={verdict} />
                </summary>
                <VerdictBody run={run} criterion={criterion} verdict={verdict} />
              </details>
            )),
          ])}
        </section>
      ))}
    </>
  );
}
