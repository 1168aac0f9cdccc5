/** The opening of a check's page, and its tables. */
import type { CheckReport, CheckRun } from "../../core/model/report.ts";
import type { Phrase, Table } from "../phrases.ts";
import { answersOf, needsOf } from "../summary.ts";
import { scoreLine, toDoLine } from "../wording.ts";
import { Facts, Prose, Section, Sheet, type View } from "./parts.tsx";

export function Summary({ run }: { run: CheckRun }): View {
  const { report } = run;
  return (
    <section>
      <h2>Summary</h2>
      {report.reviewer_summaries.map(({ summary, reviewer, created_at }) => (
        <div class="card signed">
          <Prose text={summary} />
          <p class="soft">{reviewer ?? "The reviewer"}, {created_at.slice(0, 10)}</p>
        </div>
      ))}
      <dl class="card answers">
        {answersOf(run).map(({ question, verdict, tone, reason }) => (
          <div>
            <dt>
              {question} <span class={`chip is-${tone}`}>{verdict}</span>
            </dt>
            <dd>{set(reason)}</dd>
          </div>
        ))}
        <div>
          <dt>What is left to do?</dt>
          <dd>
            <a href="#to-do">{toDoLine(report, { byItem: true })}</a> {scoreLine(report)}
          </dd>
        </div>
      </dl>
    </section>
  );
}

export function Needs({ report }: { report: CheckReport }): View | null {
  const needs = needsOf(report);
  return (
    <Section title="What a reviewer will need" items={needs}>
      <Facts facts={needs.map(([name, found]) => [name, set(found)])} />
    </Section>
  );
}

/** On a phone each row is a block, in which each cell names its column. */
export function Tabled({ title, table: { head, rows, note } }: { title: string; table: Table }): View | null {
  return (
    <Section title={title} items={rows}>
      {note && <p class="soft">{note}</p>}
      <Sheet name={title} kind="rows" head={head}>
        {rows.map(([name, ...cells]) => (
          <tr>
            <th scope="row">{set(name!)}</th>
            {cells.map((cell, at) => (
              <td>{cell.length > 0 && [head[2] && <span>{`${head[at + 1]}: `}</span>, set(cell)]}</td>
            ))}
          </tr>
        ))}
      </Sheet>
    </Section>
  );
}

export function set(phrase: Phrase): View[] {
  return phrase.map((part) => {
    if (typeof part === "string") return <Prose text={part} />;
    if ("code" in part) return <code>{part.code}</code>;
    return "strong" in part ? <strong>{part.strong}</strong> : <a href={`#item-${part.item}`}>{part.item}</a>;
  });
}
