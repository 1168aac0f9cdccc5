import type { Row, Table } from "../../core/model/bench/result.ts";
import type { Outcome } from "../../core/model/finding.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { modalShare } from "../../core/statistics/overlap.ts";
import type { Vote } from "../../core/model/verdict.ts";
import { majorityOf } from "../../core/model/voting.ts";
import { localTime } from "../evidence.ts";
import { titleOf } from "../phrases.ts";
import { Sheet, type View } from "./parts.tsx";

/** Colour alone would not do. */
const SIGNS: Record<Outcome, string> = { "pass": "✓", "fail": "✕", "not-applicable": "–", "undecided": "?" };

export interface Heat {
  title: string;
  /** What a column is. */
  about: string;
  runs: { name: string; href?: string; detail?: string }[];
  /** An outcome for each run, where it has one. */
  rows: { name: string; outcomes: (Outcome | undefined)[] }[];
}

/** The criteria that flip come first. */
export function HeatMap({ title, about, runs, rows }: Heat): View {
  const scored = rows.map((row) => ({
    ...row,
    share: modalShare(row.outcomes.filter((outcome) => outcome !== undefined)) ?? 1,
  }));
  return (
    <section>
      <h2>{title}</h2>
      <p class="soft">
        Each row is a criterion, and each column{" "}
        {about}. Agreement is the share of a row that has its commonest verdict.
      </p>
      <p class="soft">
        {scored.filter(({ share }) => share < 1).length} of {rows.length}{" "}
        rows differ, and come first. ✓ pass, ✕ fail, – not applicable, ? undecided.
      </p>
      <Sheet
        name={title}
        kind="heat"
        head={[
          "Criterion",
          ...runs.map((
            { name, href, detail },
          ) => [href ? <a href={href}>{name}</a> : name, detail && <small>{detail}</small>]),
          "Agreement",
        ]}
      >
        {scored.sort((a, b) => a.share - b.share).map(({ name, outcomes, share }) => (
          <tr>
            <th scope="row">{name}</th>
            {outcomes.map((outcome) => (
              <td class={outcome && `is-${outcome}`}>
                {outcome && <span role="img" aria-label={outcome}>{SIGNS[outcome]}</span>}
              </td>
            ))}
            <td>{Math.round(100 * share)}%</td>
          </tr>
        ))}
      </Sheet>
    </section>
  );
}

export function heatOfChecks(checks: { name: string; report: CheckReport }[]): Heat {
  const reports = checks.map(({ report }) => report);
  const ids = new Set(reports.flatMap(({ verdicts }) => verdicts.map(({ criterion }) => criterion)));
  return {
    title: "Verdicts",
    about: "a check, oldest first",
    runs: checks.map(({ name, report: { run_id, created_at } }) => ({
      name,
      href: `/runs/${run_id}`,
      detail: localTime(created_at),
    })),
    rows: [...ids].map((name) => ({
      name: titleOf(name),
      outcomes: reports.map(({ verdicts }) => verdicts.find(({ criterion }) => criterion === name)?.outcome),
    })),
  };
}

/** One map for each model and variation of a consistency study. A cell is the majority of that run's ballots. */
export function heatsOfStudy({ rows, identity = [] }: Table): Heat[] {
  const varies = (key: string): boolean => rows.some((row) => row[key] !== rows[0]![key]);
  const factors = identity.filter((key) =>
    !["package", "criterion", "model", "run", "seat"].includes(key) && varies(key)
  );
  const hasPackages = varies("package");
  const headingOf = (row: Row): string =>
    ["Verdicts of repeated runs", row.model, ...factors.map((key) => `${key} ${row[key]}`)].join(", ");
  return [...Map.groupBy(rows, headingOf)].map(([title, ballots]) => {
    const runs = [...new Set(ballots.map(({ run }) => run))];
    const dossiers = Map.groupBy(
      ballots,
      (row) => `${titleOf(String(row.criterion))}${hasPackages ? ` (${row.package})` : ""}`,
    );
    const outcomeOf = (cast: Row[]): Outcome | undefined =>
      cast.length === 0 ? undefined : majorityOf(cast.map(({ vote }) => vote as Vote), cast.length) ?? "undecided";
    return {
      title,
      about: "one run of the jury on the same excerpts",
      runs: runs.map((_, at) => ({ name: `Run ${at + 1}` })),
      rows: [...dossiers].map(([name, cast]) => ({
        name,
        outcomes: runs.map((run) => outcomeOf(cast.filter((row) => row.run === run))),
      })),
    };
  });
}
