import type { Child } from "hono/jsx";
import { type Pictures, PICTURES_ENTRY } from "../../core/model/outputs.ts";
import type { Diagnosis, ReproductionReport, RunStep } from "../../core/model/reproduction.ts";
import type { Bundle } from "../../core/store/bundle.ts";
import { Facts, offlinePage, Prose, Section, SHARED_STYLE, Tiles, type View } from "../web/parts.tsx";
import { duration, plural } from "../wording.ts";
import { Claims, Outputs, Status } from "./outputs.tsx";
import style from "./page.css" with { type: "text" };
import { adviceOf, factsOf, placeOf, toneOf } from "./wording.ts";

export const REPRODUCTION_STYLE: string = style;

const MAX_LOG_LINES = 200;
const MAX_LOG_LENGTH = 30_000;

/** The bundle holds the logs and the pictures. */
export interface StoredReproduction {
  report: ReproductionReport;
  bundle: Bundle;
}

export function reproductionPage(run: StoredReproduction): string {
  return offlinePage(`${run.report.package.name}: reproduction`, <ReproductionView {...run} />, {
    style: SHARED_STYLE + style,
    hasPictures: true,
  });
}

/** `children` go below the heading. */
export function ReproductionView({ report, bundle, children }: StoredReproduction & { children?: Child }): View {
  const { outcome, as_documented, repairs, environment, outputs, claims, notes } = report;
  const steps = report.build_only || environment.diagnosis ? [] : report.steps;
  const count = (items: { status: string }[], wanted: string): number =>
    items.filter(({ status }) => status === wanted).length;
  const compared = outputs.filter(({ status }) => status !== "new");
  const tiles: [string, string | number, boolean?][] = [
    [
      "Steps that ran",
      `${count(steps, "ok")} of ${steps.length}`,
      steps.some(({ status }) => toneOf(status) === "red"),
    ],
  ];
  if (compared.length > 0) {
    tiles.push(
      [
        "Outputs agree",
        `${compared.filter(({ status }) => toneOf(status) === "green").length} of ${compared.length}`,
      ],
      ["Outputs differ", count(outputs, "differs"), count(outputs, "differs") > 0],
      ["Need a look", count(outputs, "needs-a-look")],
    );
  }
  if (claims.length > 0) {
    tiles.push(
      ["Numbers match", `${count(claims, "matches")} of ${claims.length}`],
      ["Numbers differ", count(claims, "differs"), count(claims, "differs") > 0],
    );
  }
  const packages = Object.entries(environment.packages);
  return (
    <>
      <h1>Reproduction of {report.package.name}</h1>
      <p>
        <Status status={outcome} />
        {repairs.length > 0 && (
          <>
            {" "}after {plural(repairs.length, "repair")}, and <Status status={as_documented} /> as documented.
          </>
        )} <Prose text={report.summary} />
      </p>
      {children}
      {steps.length > 0 && <Tiles tiles={tiles} />}
      {notes.map((note) => (
        <p class="notice">
          <Prose text={note} />
        </p>
      ))}
      {environment.diagnosis && (
        <section>
          <h2>The environment was not built</h2>
          <div class="card rerun-item">
            <Cause {...environment.diagnosis} />
          </div>
        </section>
      )}
      <Section title="Repairs, which the package needs too" items={repairs}>
        <ul class="card todo">
          {repairs.map((repair) => (
            <li>
              {repair.path && <code>{placeOf(repair)}</code>} <Prose text={repair.message} /> <b>Fix:</b>{" "}
              <Prose text={repair.fix} />
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Steps" items={steps}>
        {steps.map((step, at) => (
          <Step step={step} number={at + 1} log={step.log ? bundle.bytes(step.log) : undefined} />
        ))}
      </Section>
      <Outputs outputs={outputs} pictures={bundle.json(PICTURES_ENTRY) as Pictures[] | undefined ?? []} />
      <Claims claims={claims} />
      <h2>How it was run</h2>
      <Facts facts={[...factsOf(report), ["Run's digest", report.digest]]} />
      {packages.length > 0 && (
        <details class="rerun-more">
          <summary>Installed versions</summary>
          <p>{packages.map(([name, version]) => `${name} ${version}`).join(", ")}</p>
        </details>
      )}
      <footer>
        To check this record: <code>reprojury evidence verify {report.run_id}</code>
      </footer>
    </>
  );
}

function Step({ step, number, log }: { step: RunStep; number: number; log?: Uint8Array }): View {
  const { command, folder, status, seconds, diagnosis, wrote, source } = step;
  const whole = new TextDecoder().decode(log).trimEnd();
  const end = whole.slice(-MAX_LOG_LENGTH).split("\n").slice(-MAX_LOG_LINES).join("\n");
  const facts = [
    folder !== "." && `In ${folder}/`,
    source === "inferred" ? "Inferred" : step.path && `From ${placeOf(step)}`,
    step.log && `Took ${duration(seconds)}`,
    wrote.length > 0 && `Wrote ${plural(wrote.length, "file")}`,
  ];
  return (
    <article class="card rerun-item">
      <h3>
        {number}. <code>{command}</code> <Status status={status} />
      </h3>
      <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      {diagnosis && <Cause {...diagnosis} />}
      {end && (
        <details>
          <summary>{end === whole ? "Log" : "The end of the log"}</summary>
          <pre tabindex={0}>{end}</pre>
        </details>
      )}
    </article>
  );
}

function Cause(diagnosis: Diagnosis): View {
  return (
    <>
      <p>
        {diagnosis.path && <code>{placeOf(diagnosis)}</code>} <Prose text={diagnosis.message} />
      </p>
      {diagnosis.excerpt && <pre tabindex={0}>{diagnosis.excerpt}</pre>}
      <p>
        <Prose text={adviceOf(diagnosis)} />
      </p>
    </>
  );
}
