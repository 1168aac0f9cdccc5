/** The columns of the committee's page, for a submission that was checked. */
import type { Child } from "hono/jsx";
import type { BatchReport, BatchRow, Checked, Decided, Fix } from "../../core/model/batch.ts";
import type { Needs } from "../../core/model/needs.ts";
import type { ReproductionOutcome } from "../../core/model/reproduction.ts";
import { Prose, type View } from "../web/parts.tsx";
import { STATE_TONES } from "../web/steps.tsx";
import { placeOf, plural } from "../wording.ts";
import { changeCell, decisionLine, disputesOf, fixesOf, fixLine, NEED_TITLES, outcomeWords } from "./cells.ts";

export interface Table {
  batch: BatchReport;
  /** The addresses of a row's report, and of its reproduction's. */
  reportOf(row: BatchRow): string;
  reproductionOf(row: BatchRow): string;
}

export interface Column {
  title: string;
  /** In proportion to the others'. */
  width: number;
  cell(check: Checked, row: BatchRow): Child;
  /** What it is sorted by, with digits taken as numbers. Empty comes last. */
  rank(check: Checked): string | number;
  /** The order that puts first what most needs the chair. */
  first: "ascending" | "descending";
}

const SHOWN_ITEMS = 3;
/** Worst first. */
const OUTCOME_TONES: Record<ReproductionOutcome, string> = {
  "stopped": "is-fail",
  "differs": "is-fail",
  "not-attempted": "is-undecided",
  "ran": "",
  "reproduced": "is-pass",
};
const TONES = ["is-fail", "is-undecided", "", "is-pass"];

export function columnsOf({ batch, reproductionOf }: Table): Column[] {
  const progress: Column = {
    title: "Progress",
    width: 13,
    first: "descending",
    rank: ({ last_version, since_last_round: since }) => last_version && since ? since.fixed.length : "",
    cell: ({ last_version }, row) => [
      <div>{changeCell(row, batch)}</div>,
      last_version && (
        <small>
          since its version of <span class="whole">{last_version.slice(0, 10)}</span>
        </small>
      ),
    ],
  };
  return [
    {
      title: "Required",
      width: 11,
      first: "ascending",
      rank: ({ required: { passed, applicable } }) => Math.round(1000 * passed / (applicable || 1)),
      cell: (check) => <Score {...check} />,
    },
    {
      title: "Run",
      width: 14,
      first: "ascending",
      rank: ({ reproduction, route }) =>
        reproduction
          ? `0 ${Object.keys(OUTCOME_TONES).indexOf(reproduction.outcome)}`
          : route && route.state !== "unknown"
          ? `1 ${TONES.indexOf(STATE_TONES[route.state])}`
          : "",
      cell: ({ reproduction, route }, row) => [
        reproduction
          ? (
            <div>
              <span class={`chip ${OUTCOME_TONES[reproduction.outcome]}`}>{outcomeWords(reproduction)}</span>{" "}
              <small>
                {reproduction.summary} <a href={reproductionOf(row)}>See the run</a>
              </small>
            </div>
          )
          : route && (
            <div>
              <small>dry run:</small> {route.state === "unknown"
                ? <small>{route.brief}</small>
                : <span class={`chip ${STATE_TONES[route.state]}`}>{route.brief}</span>}
            </div>
          ),
        row.run_error && <Flag word="could not be run" text={row.run_error} />,
      ],
    },
    {
      title: "Blockers",
      width: 24,
      first: "descending",
      rank: (check) => {
        const blockers = fixesOf(check, "blocker");
        return `${blockers.filter(({ in_doubt }) => !in_doubt).length} ${blockers.length}`;
      },
      cell: (check) =>
        shortList(
          fixesOf(check, "blocker").toSorted((a, b) => Number(a.in_doubt) - Number(b.in_doubt))
            .map((fix) => <Blocker fix={fix} decided={check.decisions?.find(({ on }) => on === fix.criterion)} />),
        ),
    },
    {
      title: "Reviews",
      width: 18,
      first: "descending",
      rank: (check) => `${disputesOf(check).length} ${check.decisions?.length ?? 0}`,
      cell: reviewsCell,
    },
    {
      title: "Needs",
      width: 15,
      first: "descending",
      rank: ({ needs }) => Object.values(needs).flat().length,
      cell: ({ needs }) =>
        shortList(
          Object.entries(NEED_TITLES).flatMap(([kind, title]) =>
            needs[kind as keyof Needs].map(({ text, evidence }) => (
              <span class="clamped" title={`${text} (${placeOf(evidence)})`}>
                <small>{title}:</small> {text}
              </span>
            ))
          ),
        ),
    },
    ...batch.last_round ? [progress] : [],
  ];
}

function Score({ required, to_confirm, gaps, waived }: Checked): View {
  return (
    <>
      <div>{required.passed} of {required.applicable} met</div>
      {to_confirm > 0 && (
        <div>
          <small>{plural(to_confirm, "verdict")} to confirm</small>
        </div>
      )}
      {gaps.length > 0 && <Flag word="incomplete" text={gaps.join(" ")} />}
      {waived.length > 0 && (
        <div>
          <small>waived: {waived.join(", ")}</small>
        </div>
      )}
    </>
  );
}

function Blocker({ fix, decided }: { fix: Fix; decided?: Decided }): View {
  const doubt = decided?.disputed ? "disputed" : decided?.look_again ? "look again" : "a guess";
  return (
    <>
      {fix.in_doubt
        ? <span class="chip guess">{fix.criterion}, {doubt}</span>
        : <span class="chip is-fail">{fix.criterion}</span>}{" "}
      {decided && !fix.in_doubt && (
        <small>by {decided.views.map(({ reviewer }) => reviewer ?? "a reviewer").join(", ")}</small>
      )}
      <small class="clamped" title={fixLine(fix)}>
        <Prose text={fixLine(fix)} />
      </small>
    </>
  );
}

function reviewsCell({ decisions = [], summaries_by = [], waiver_requests }: Checked): Child {
  const needsChair = ({ disputed, look_again, overruled }: Decided): number =>
    disputed ? 3 : look_again ? 2 : Math.min(1, overruled.length);
  const reviewers = new Set([...decisions.flatMap(({ views }) => views.map((view) => view.reviewer)), ...summaries_by]);
  const done = [
    ...decisions.length > 0 ? [plural(decisions.length, "decision")] : [],
    ...summaries_by.length > 0 ? [summaries_by.length > 1 ? `${summaries_by.length} summaries` : "a summary"] : [],
  ];
  return [
    reviewers.size > 0 && (
      <div>{done.join(" and ")} by {[...reviewers].map((name) => name ?? "a reviewer").join(", ")}</div>
    ),
    shortList(
      decisions.toSorted((a, b) => needsChair(b) - needsChair(a)).map((decided) => (
        <>
          {decided.disputed && <span class="chip is-fail">disagree</span>}
          {decided.look_again && <span class="chip is-undecided">look again</span>}{" "}
          <small>{decisionLine(decided)}</small>
        </>
      )),
    ),
    waiver_requests.length > 0 && (
      <Flag
        word="asks to waive"
        text={waiver_requests.map(({ name }) => name).join(", ")}
      />
    ),
  ];
}

function Flag({ word, text }: { word: string; text: string }): View {
  return (
    <div>
      <span class="chip is-undecided">{word}</span> <small class="clamped" title={text}>{text}</small>
    </div>
  );
}

/** So that no row fills the screen. */
function shortList(items: View[]): Child {
  const list = (some: View[]): View => <ul>{some.map((item) => <li>{item}</li>)}</ul>;
  return [
    items.length > 0 && list(items.slice(0, SHOWN_ITEMS)),
    items.length > SHOWN_ITEMS && (
      <details>
        <summary>{items.length - SHOWN_ITEMS} more</summary>
        {list(items.slice(SHOWN_ITEMS))}
      </details>
    ),
  ];
}
