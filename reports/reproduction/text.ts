/** A reproduction, and what comes before it, for a terminal. */
import type { ComparedOutput } from "../../core/model/outputs.ts";
import type { Diagnosis, Preview, ReproductionReport, RunStep } from "../../core/model/reproduction.ts";
import { listOf } from "../../core/system/words.ts";
import { Page, type Screen, type Span, styled } from "../layout.ts";
import { duration } from "../wording.ts";
import { adviceOf, gravestFirst, placeOf, toneOf } from "./wording.ts";

const MAX_ROWS = 15;
const MAX_DIFFERENCES = 3;
const MAX_EXCERPT_LINES = 6;

function status(text: string, width = 0): Span {
  return styled(toneOf(text), text.padEnd(width));
}

function commandOf({ command, folder }: Pick<RunStep, "command" | "folder">): Span[] {
  return [command, styled("dim", folder === "." ? "" : `  in ${folder}/`)];
}

export function previewPage({ name, steps, notes, environment, sandbox }: Preview, screen: Screen): Page {
  const page = new Page(screen);
  if (steps.length > 0) page.add(styled("bold", `Steps of ${name}`));
  for (const [index, step] of steps.entries()) {
    const tag = styled("dim", step.source === "inferred" ? "inferred" : placeOf(step));
    page.add(commandOf(step), { lead: `${index + 1}. `.padStart(5), tag });
    if (step.obstacle) page.add(styled("yellow", `Will not be attempted. ${step.obstacle}`), { lead: "     " });
  }
  for (const note of notes) page.add(note);
  page.gap().add(styled("bold", "Environment"));
  for (const line of environment) page.add(line, { lead: "  " });
  return steps.length > 0 ? page.gap().add(sandbox) : page;
}

/** `storeFlag` is null where the run was not stored. */
export function reproductionText(report: ReproductionReport, screen: Screen, storeFlag: string | null): Page {
  const { outcome, as_documented, repairs, environment, steps, outputs, claims, notes, run_id } = report;
  const page = new Page(screen);
  const after = repairs.length === 0 ? "" : ` after ${repairs.length === 1 ? "1 repair" : `${repairs.length} repairs`}`;
  page.add([styled("bold", `Reproduction of ${report.package.name}: `), status(outcome), after]).add(report.summary)
    .add(["As documented: ", status(as_documented), `. Environment: ${environment.description ?? environment.route}.`]);
  if (environment.diagnosis) addDiagnosis(page.gap(), environment.diagnosis, "  ");

  const section = (title: string): Page => page.gap().add(styled("bold", title));
  if (repairs.length > 0) section("Repairs, which the package needs too");
  for (const repair of repairs) {
    page.add(repair.message, { lead: "  - ", tag: styled("dim", placeOf(repair)) }).add(`Fix: ${repair.fix}`, {
      lead: "    ",
    });
  }
  if (!report.build_only && !environment.diagnosis && steps.length > 0) {
    section("Steps");
    const width = Math.max(...steps.map((step) => step.status.length)) + 2;
    for (const [index, step] of steps.entries()) {
      const tag = styled("dim", step.log ? duration(step.seconds) : "");
      page.add(commandOf(step.ran_as ?? step), {
        lead: [`${index + 1}. `.padStart(5), status(step.status, width)],
        tag,
      });
      if (step.diagnosis) addDiagnosis(page, step.diagnosis, "     ");
    }
  }
  if (outputs.length > 0) addOutputs(section("Outputs"), outputs);
  const unmatched = claims.filter((claim) => claim.status === "differs");
  if (unmatched.length > 0) section("The paper's numbers that differ");
  for (const { text, page: number, reported, found, path } of unmatched.slice(0, MAX_ROWS)) {
    page.add(text, { lead: "  - ", tag: styled("dim", number ? `page ${number}` : ""), maxLines: 2 })
      .add(`The paper has ${reported}, and ${path ?? "the run"} has ${found}.`, { lead: "    " });
  }
  addRest(page, unmatched.length);
  if (notes.length > 0) section("Notes");
  for (const note of notes) page.add(note, { lead: "  - " });
  if (storeFlag === null) return page;
  const log = (steps.find((step) => step.log && step.status !== "ok") ?? steps.find((step) => step.log))?.log;
  page.gap().add(`Stored as ${run_id}, after ${duration(report.seconds)}.`);
  return log ? page.add(`A step's log: reprojury evidence show ${run_id} --entry ${log}${storeFlag}`) : page;
}

function addDiagnosis(page: Page, diagnosis: Diagnosis, lead: string): void {
  const { message, excerpt } = diagnosis;
  const place = placeOf(diagnosis);
  page.add([styled("cyan", place && `${place}: `), message], { lead });
  for (const line of excerpt.split("\n").filter(Boolean).slice(-MAX_EXCERPT_LINES)) {
    page.add(styled("dim", line), { lead: `${lead}| `, maxLines: 2 });
  }
  if (adviceOf(diagnosis)) page.add(adviceOf(diagnosis), { lead });
}

function addOutputs(page: Page, outputs: readonly ComparedOutput[]): void {
  // Where a step stopped, these would crowd out all that was compared.
  const unmade = outputs.filter(({ status, message }) => status === "not-regenerated" && !message);
  const folded = new Set(unmade.length > MAX_DIFFERENCES ? unmade.slice(1) : []);
  const sorted = gravestFirst(outputs).filter((output) => !folded.has(output)).map((output) =>
    folded.size > 0 && output === unmade[0] ? { ...output, path: listOf(unmade.map(({ path }) => path), 3) } : output
  );
  const width = Math.max(...outputs.slice(0, 1000).map((output) => output.status.length)) + 2;
  for (const { path, status: found, message, differences = [] } of sorted.slice(0, MAX_ROWS)) {
    page.add([path, styled("dim", message ? `  ${message}` : "")], { lead: ["  ", status(found, width)] });
    for (
      const { where, shipped, regenerated } of differences.filter((one) => toneOf(one.status) !== "green").slice(
        0,
        MAX_DIFFERENCES,
      )
    ) {
      page.add(`${where && `${where}: `}${shipped ?? "nothing"} is now ${regenerated ?? "gone"}`, {
        lead: " ".repeat(width + 4),
        maxLines: 2,
      });
    }
  }
  addRest(page, sorted.length);
}

function addRest(page: Page, count: number): void {
  if (count > MAX_ROWS) {
    page.add(styled("dim", `${count - MAX_ROWS} more are in the other formats, such as --format html.`), {
      lead: "  ",
    });
  }
}
