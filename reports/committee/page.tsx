import type { BatchReport, BatchRow } from "../../core/model/batch.ts";
import type { Needs } from "../../core/model/needs.ts";
import { offlinePage, Prose, Sheet, Tiles, type View } from "../web/parts.tsx";
import { STATE_TONES } from "../web/steps.tsx";
import { placeOf } from "../wording.ts";
import { batchLine, changeCell, fixesOf, fixLine, messageLines, NEED_TITLES, STATUS_WORDS } from "./cells.ts";

interface Table {
  batch: BatchReport;
  /** The address of a row's report. */
  reportOf(row: BatchRow): string;
}

export function committeePage(table: Table): string {
  return offlinePage("Committee table", <Committee {...table} />, { wide: true });
}

export function Committee(table: Table): View {
  const { batch } = table;
  const checked = batch.rows.filter(({ status }) => status === "checked");
  const blocked = checked.filter(({ check }) => fixesOf(check, "blocker").length > 0).length;
  const ready =
    checked.filter(({ check }) =>
      check!.gaps.length === 0 && check!.fixes.every(({ severity }) => severity === "suggested")
    ).length;
  const since = batch.last_round ? [`Since ${batch.last_round.slice(0, 10)}`] : [];
  return (
    <>
      <h1>Committee table</h1>
      <p class="soft">
        {batchLine(batch)} Profile {batch.profile}, {batch.mode === "jury" ? "rules and a jury" : "rules only"},{" "}
        {batch.created_at.slice(0, 10)}. Files read, nothing run.
      </p>
      <Tiles
        tiles={[
          ["With blockers", blocked, blocked > 0],
          ["With other fixes or gaps", checked.length - blocked - ready],
          ["With nothing to fix", ready],
          ["Not checked", batch.rows.length - checked.length],
        ]}
      />
      <Sheet
        name="Submissions"
        kind="committee"
        head={[
          "Submission",
          "Required",
          "Dry run",
          "Blockers",
          "A reviewer needs",
          ...since,
          <span class="message">Message</span>,
        ]}
      >
        {batch.rows.map((row) => <Row {...table} row={row} />)}
      </Sheet>
      <footer>
        A reviewer may need more than the package says. One click selects a whole message.
      </footer>
    </>
  );
}

function Row({ batch, reportOf, row }: Table & { row: BatchRow }): View {
  const { id, title, status, error, check } = row;
  const [route, message] = [check?.route, messageLines(row)];
  const needs = Object.entries(NEED_TITLES).flatMap(([kind, title]) =>
    check?.needs[kind as keyof Needs].map(({ text, evidence }) => (
      <li title={placeOf(evidence)}>
        <small>{title}:</small> {text}
      </li>
    ))
  );
  return (
    <tr>
      <th scope="row">
        {check ? <a href={reportOf(row)}>{id}</a> : id}
        <br />
        <small>{title}</small>
      </th>
      {status === "checked"
        ? [
          <td>
            <span class="whole">{check!.required.passed} of {check!.required.applicable}</span>
            {check!.gaps.map((gap) => (
              <div>
                <span class="chip is-undecided">incomplete</span> <small>{gap}</small>
              </div>
            ))}
            {check!.reviewed > 0 && (
              <div>
                <small>{check!.reviewed} reviewed</small>
              </div>
            )}
            {check!.review_again.length > 0 && (
              <div>
                <span class="chip is-undecided">look again</span> <small>{check!.review_again.join(", ")}</small>
              </div>
            )}
            {check!.waiver_requests.length > 0 && (
              <div>
                <span class="chip is-undecided">asks to waive</span>{" "}
                <small>{check!.waiver_requests.map(({ name }) => name).join(", ")}</small>
              </div>
            )}
            {check!.waived.length > 0 && (
              <div>
                <small>waived: {check!.waived.join(", ")}</small>
              </div>
            )}
          </td>,
          <td>
            {route && (route.state === "unknown"
              ? <small>{route.brief}</small>
              : <span class={`chip ${STATE_TONES[route.state]}`}>{route.brief}</span>)}
          </td>,
          <td>
            <ul>
              {fixesOf(check, "blocker").map((fix) => (
                <li>
                  <span class="chip is-fail">{fix.criterion}{fix.in_doubt && ", to confirm"}</span>{" "}
                  <small>
                    <Prose text={fixLine(fix)} />
                  </small>
                </li>
              ))}
            </ul>
          </td>,
          <td>
            <ul>{needs}</ul>
          </td>,
        ]
        : (
          <td colspan={4}>
            <span class="chip is-undecided">{STATUS_WORDS[status]}</span> {error}
          </td>
        )}
      {batch.last_round && <td>{changeCell(row, batch)}</td>}
      <td class="message">
        {message.length > 0 && (
          <details>
            <summary class="whole">
              To the authors<span class="unseen">of {id}</span>
            </summary>
            <pre>{message.join("\n")}</pre>
          </details>
        )}
      </td>
    </tr>
  );
}
