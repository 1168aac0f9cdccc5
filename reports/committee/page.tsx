import { createHash } from "node:crypto";
import { raw } from "hono/html";
import type { BatchReport, BatchRow, Checked } from "../../core/model/batch.ts";
import { OUTCOMES } from "../../core/model/reproduction.ts";
import { htmlDocument, SHARED_STYLE, Tiles, type View } from "../web/parts.tsx";
import { batchLine, disputesOf, fixesOf, forPeople, messageLines, STATUS_WORDS } from "./cells.ts";
import { type Column, columnsOf, type Table } from "./columns.tsx";
import style from "./table.css" with { type: "text" };
import script from "./table.js" with { type: "text" };

export const TABLE_SCRIPT: string = script;

type Test = (row: BatchRow) => unknown;

const ifChecked = (test: (check: Checked) => unknown): Test => ({ status, check }) =>
  status === "checked" && test(check!);
const isBlocked = ifChecked((check) => fixesOf(check, "blocker").length);
const isReady = ifChecked(({ gaps, fixes, reproduction }) =>
  gaps.length === 0 && fixes.every(({ severity }) => severity === "suggested") &&
  reproduction?.outcome !== "differs" && reproduction?.outcome !== "stopped"
);
const isDisputed = ifChecked((check) => disputesOf(check).length);
const isReviewed = ifChecked(({ decisions, summaries_by }) => decisions?.length || summaries_by?.length);

/** What the table can be narrowed to. */
const KINDS: [name: string, test: Test][] = [
  ["With blockers", isBlocked],
  ["With a certain blocker", ifChecked((check) => fixesOf(check, "blocker").some(({ in_doubt }) => !in_doubt))],
  ["With nothing to fix", isReady],
  ["Reviewers disagree", isDisputed],
  ["A reviewer was overruled", ifChecked(({ decisions }) => decisions?.some(({ overruled }) => overruled.length))],
  ["Reviewed", isReviewed],
  ["Not reviewed", (row) => row.status === "checked" && !isReviewed(row)],
  ["Needs another look", ifChecked(({ review_again }) => review_again.length)],
  ["Asks for a waiver", ifChecked(({ waiver_requests }) => waiver_requests.length)],
  ["Resubmitted", ifChecked(({ last_version }) => last_version)],
  ...OUTCOMES.map((outcome): [string, Test] => [
    `Real run: ${outcome}`,
    ifChecked(({ reproduction }) => reproduction?.outcome === outcome),
  ]),
  ["Not checked, or incomplete", ({ status, check }) => status !== "checked" || check!.gaps.length],
];

/** One file, which loads nothing and runs no script but its own. */
export function committeePage(table: Table): string {
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
  return htmlDocument(
    "Committee table",
    [
      <meta http-equiv="Content-Security-Policy" content={policy} />,
      <style>{raw(SHARED_STYLE)}</style>,
      <script type="module">{raw(script)}</script>,
    ],
    <main class="wide">
      <Committee {...table} />
    </main>,
  );
}

/** The page that holds it also loads `TABLE_SCRIPT`. */
export function Committee(given: Table): View {
  const table = { ...given, batch: forPeople(given.batch) };
  const { batch } = table;
  const count = (test: Test): number => batch.rows.filter(test).length;
  const [checked, blocked, ready, disputed] = [ifChecked(() => true), isBlocked, isReady, isDisputed].map(count);
  const columns = columnsOf(table);
  const whole = columns.reduce((sum, { width }) => sum + width, SUBMISSION_WIDTH);
  const headings = [{ title: "Submission", width: SUBMISSION_WIDTH, first: "ascending" }, ...columns];
  return (
    <>
      <style>{raw(style)}</style>
      <h1>Committee table</h1>
      <p class="soft">
        {batchLine(batch)} Profile {batch.profile}, {batch.mode === "jury" ? "rules and a jury" : "rules only"},{" "}
        {batch.created_at.slice(0, 10)}. {runsLine(batch)}
      </p>
      <Tiles
        tiles={[
          ["With blockers", blocked!, blocked! > 0],
          ["Other fixes or gaps", checked! - blocked! - ready!],
          ["With nothing to fix", ready!],
          ["Not checked", batch.rows.length - checked!],
          ["Reviewed", count(isReviewed)],
          ["Reviewers disagree", disputed!, disputed! > 0],
        ]}
      />
      <div class="table-filters" hidden>
        <label>
          Search <input type="search" placeholder="Id, title, reviewer, criterion" />
        </label>
        <label>
          Show
          <select>
            <option value="">All</option>
            {KINDS.map(([name, test], at) => count(test) > 0 && <option value={at}>{name} ({count(test)})</option>)}
          </select>
        </label>
        <output class="soft"></output>
      </div>
      <table class="committee" aria-label="Submissions">
        <thead>
          <tr>
            {headings.map(({ title, width, first }) => (
              <th scope="col" style={`width: ${(100 * width / whole).toFixed(1)}%`}>
                <button type="button" data-first={first}>{title}</button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{batch.rows.map((row, at) => <Row table={table} columns={columns} row={row} at={at} />)}</tbody>
      </table>
      <footer>
        A guess is a verdict that neither the facts, a united jury nor a reviewer stand behind. A dry run reads the
        steps and runs none. A reviewer may need more than the package says.
      </footer>
    </>
  );
}

const SUBMISSION_WIDTH = 18;

function runsLine({ rows }: BatchReport): string {
  const count = rows.filter(({ check }) => check?.reproduction).length;
  return count === 0 ? "Files read, nothing run." : `${count} went through a real run in a sandbox.`;
}

function Row({ table, columns, row, at }: { table: Table; columns: Column[]; row: BatchRow; at: number }): View {
  const { id, title, status, error, check } = row;
  return (
    <tr data-kinds={KINDS.flatMap(([, test], kind) => test(row) ? [kind] : []).join(" ")}>
      <th scope="row" data-sort={id}>
        {check ? <a href={table.reportOf(row)}>{id}</a> : id} <small class="clamped" title={title}>{title}</small>
        <Message row={row} name={`message-${at}`} />
      </th>
      {status === "checked"
        ? columns.map(({ title, cell, rank }) => (
          <td data-label={title} data-sort={rank(check!)}>{cell(check!, row)}</td>
        ))
        : (
          <td colspan={columns.length}>
            <span class="chip is-undecided">{STATUS_WORDS[status]}</span> {error}
          </td>
        )}
    </tr>
  );
}

function Message({ row, name }: { row: BatchRow; name: string }): View | null {
  const [lines, disputes] = [messageLines(row), disputesOf(row.check)];
  if (lines.length === 0) return null;
  const toWhom = <span class="unseen">{` to the authors of ${row.id}`}</span>;
  return (
    <div class="message">
      <button type="button" popovertarget={name}>Message{toWhom}</button>
      <button type="button" data-copy="Copy" aria-live="polite" hidden>
        Copy<span class="unseen">{` the message for ${row.id}`}</span>
      </button>
      <div id={name} popover="auto">
        <button type="button" data-copy="Copy" aria-live="polite" hidden>Copy</button>
        <button type="button" popovertarget={name} popovertargetaction="hide">Close</button>
        {disputes.length > 0 && <p class="notice">Settle first: reviewers disagree on {disputes.join(", ")}.</p>}
        <pre>{lines.join("\n")}</pre>
      </div>
    </div>
  );
}
