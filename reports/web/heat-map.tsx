import type { Row, Table } from "../../core/model/bench/result.ts";
import type { Outcome } from "../../core/model/finding.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { modalShare } from "../../core/statistics/overlap.ts";
import type { Vote } from "../../core/model/verdict.ts";
import { majorityOf } from "../../core/model/voting.ts";
import { Sheet, type View } from "./parts.tsx";

/** Colour alone would not do. */
const SIGNS: Record<Outcome, string> = { "pass": "✓", "fail": "✕", "not-applicable": "–", "undecided": "?" };

export interface Heat {
  title: string;
  runs: { name: string; href?: string }[];
  /** An outcome for each run, where it has one. */
  rows: { name: string; outcomes: (Outcome | undefined)[] }[];
}

/** The criteria that flip come first. */
export function HeatMap({ title, runs, rows }: Heat): View {
  const scored = rows.map((row) => ({
    ...row,
    share: modalShare(row.outcomes.filter((outcome) => outcome !== undefined)) ?? 1,
  }));
  return (
    <section>
      <h2>{title}</h2>
      <p class="soft">
        {scored.filter(({ share }) => share < 1).length} of {rows.length}{" "}
        differ between runs. ✓ pass, ✕ fail, – not applicable, ? undecided.
      </p>
      <Sheet
        name={title}
        kind="heat"
        head={["Criterion", ...runs.map(({ name, href }) => href ? <a href={href}>{name}</a> : name), "Agreement"]}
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

export function heatOfChecks(reports: CheckReport[]): Heat {
  const ids = new Set(reports.flatMap(({ verdicts }) => verdicts.map(({ criterion }) => criterion)));
  return {
    title: "Runs by criteria, oldest first",
    runs: reports.map(({ run_id }) => ({ name: run_id.slice(0, 6), href: `/runs/${run_id}` })),
    rows: [...ids].map((name) => ({
      name,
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
  const titleOf = (row: Row): string =>
    ["Runs by criteria", row.model, ...factors.map((key) => `${key} ${row[key]}`)].join(", ");
  return [...Map.groupBy(rows, titleOf)].map(([title, ballots]) => {
    const runs = [...new Set(ballots.map(({ run }) => run))];
    const dossiers = Map.groupBy(ballots, (row) => `${row.criterion}${hasPackages ? ` (${row.package})` : ""}`);
    const outcomeOf = (cast: Row[]): Outcome | undefined =>
      cast.length === 0 ? undefined : majorityOf(cast.map(({ vote }) => vote as Vote), cast.length) ?? "undecided";
    return {
      title,
      runs: runs.map((run) => ({ name: String(run) })),
      rows: [...dossiers].map(([name, cast]) => ({
        name,
        outcomes: runs.map((run) => outcomeOf(cast.filter((row) => row.run === run))),
      })),
    };
  });
}
