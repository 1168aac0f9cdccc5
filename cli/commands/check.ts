import { type Command, Option } from "commander";
import type { CheckRequest } from "../../agents/check/request.ts";
import { runCheck } from "../../agents/check/run.ts";
import { inputsOf } from "../../agents/check/inputs.ts";
import { messageOf } from "../../core/system/errors.ts";
import { type CheckRun, failuresAt, SEVERITIES } from "../../core/model/report.ts";
import { realPath } from "../../core/store/location.ts";
import type { Severity } from "../../core/model/verdict.ts";
import { terminalLines } from "../../reports/escape.ts";
import { collectIds } from "../options/arguments.ts";
import { fixesFolder, writeFixes } from "../output/fixes.ts";
import { EXIT_INTERRUPTED, Interruption } from "../terminal/interruption.ts";
import { addJuryOptions, addServerOptions, type JuryFlags, type ServerFlags } from "../options/jury.ts";
import type { JuryDisplay } from "../terminal/jury-progress.ts";
import { otlpOption, sendTrace } from "../output/otlp.ts";
import { EXIT_GATE_MISSED, printError, printNote } from "../output/print.ts";
import { callerFolder, callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addReportOptions, deliverReport, destinationOf, type ReportOptions } from "../output/report.ts";
import { addStoreOption, namedStorePath, storePath } from "../options/store.ts";
import {
  addPlanOptions,
  addSourceOptions,
  SOURCE_HELP,
  submissionOf,
  type SubmissionOptions,
} from "../options/submission.ts";

interface Options extends ReportOptions, SubmissionOptions, JuryFlags, ServerFlags {
  otlp?: URL;
  only?: string[];
  failOn?: Severity;
  details?: boolean;
  fixes?: string;
}

const EXIT_NO_PACKAGE = 2;

const NOTES = `
Exits 0 when evaluated, 1 when --fail-on is missed, and 2 on bad input or when the package cannot be had.
OLLAMA_HOST picks the Ollama server.`;

const EXAMPLES = examples(
  "reprojury check my-package",
  "reprojury check paper.pdf",
  "reprojury check https://github.com/OWNER/NAME --paper paper.pdf --anonymous",
  "reprojury check artifact.zip --profile acm-functional --output review.md",
  "reprojury check . --rules-only --fail-on required --output reprojury.sarif",
);

export function register(program: Command): void {
  const command = program.command("check")
    .summary("judge a package, or a paper and what it links to, and list what to fix")
    .description("Judge a replication package, and list what to fix. Its files are read, and never run.")
    .argument("<source>", SOURCE_HELP);
  addPlanOptions(addSourceOptions(command))
    .option("--only <ids>", "judge only these criteria, separated by commas", collectIds)
    .addOption(new Option("--fail-on <severity>", "exit 1 on a failure this grave, or graver").choices(SEVERITIES))
    .optionsGroup("The report:")
    .option("--details", "add every criterion with its evidence, votes and guidelines")
    .option("--fixes <dir>", "write a patch and drafts for what fails, outside the package");
  addStoreOption(addReportOptions(command))
    .addOption(otlpOption());
  addServerOptions(addJuryOptions(command)).addHelpText("after", `${NOTES}\n${EXAMPLES}`)
    .action(check);
}

async function check(source: string, options: Options): Promise<void> {
  const reads = options.output === undefined && options.fixes === undefined ? [] : await inputsOf({
    ...submissionOf(source, options),
    from: callerFolder(),
    plansIn: options.plan && storePath(options),
  });
  const destination = destinationOf(options, reads);
  const packagePath = realPath(callerPath(source));
  const paperPath = options.paper ? realPath(callerPath(options.paper)) : packagePath;
  const folder = options.fixes === undefined
    ? undefined
    : fixesFolder(options.fixes, [source, ...options.artifact ?? []].map(callerPath), reads, options);
  const checking = checkWithProgress({
    ...submissionOf(source, options),
    fixes: folder !== undefined,
    appliesDecisions: true,
    models: options.model,
    timeoutSeconds: options.timeout,
    store: namedStorePath(options),
  });
  // The renderers load while the reader works.
  const renderers = destination.format === "json" || import("../../reports/render.ts");
  const [{ run, interrupted }] = await Promise.all([checking, renderers]);
  await deliverReport(run, destination, { store: options.store, details: options.details, packagePath, paperPath });
  if (run.fixes) writeFixes(folder!, run.fixes);

  // Text shows warnings itself, and a file's are printed with its heading.
  if (!destination.path && destination.format !== "text") {
    const onTheRun = run.report.warnings.filter(({ path }) => path === undefined);
    for (const { message } of onTheRun) {
      printError(`${message === run.report.error?.message ? "Error" : "Warning"}: ${terminalLines(message)}\n`);
    }
  }
  const failures = options.failOn ? failuresAt(options.failOn, run.report.verdicts) : [];
  if (failures.length > 0) {
    printError(`Missed --fail-on ${options.failOn}: ${failures.map(({ criterion }) => criterion).join(", ")}\n`);
    Deno.exitCode = EXIT_GATE_MISSED;
  }
  if (run.report.error) Deno.exitCode = EXIT_NO_PACKAGE;
  if (interrupted) Deno.exitCode = EXIT_INTERRUPTED;
  if (options.otlp) await exportTrace(run, options.otlp);
}

/** The report has been delivered, so a collector's fault is only a warning. */
async function exportTrace({ trace, report }: CheckRun, endpoint: URL): Promise<void> {
  const { otlpTrace } = await import("../../reports/trace.ts");
  await sendTrace(endpoint, otlpTrace(trace, { id: report.run_id, version: report.reprojury_version }))
    .catch((error) => printNote(`Warning: ${messageOf(error)}`));
}

/** While the jury sits, the first Ctrl-C ends the voting and still gives a report. Otherwise it ends the process. */
async function checkWithProgress(request: CheckRequest): Promise<{ run: CheckRun; interrupted: boolean }> {
  if (request.rulesOnly) return { run: await runCheck(request), interrupted: false };
  using interruption = new Interruption();
  let display: JuryDisplay | undefined;
  try {
    const run = await runCheck({
      ...request,
      signal: interruption.signal,
      async beforeJury(rules: CheckRun): Promise<void> {
        display = new (await import("../terminal/jury-progress.ts")).JuryDisplay(rules);
        interruption.listen();
      },
      onProgress: (progress) => display?.show(progress),
    });
    return { run, interrupted: interruption.signal.aborted };
  } finally {
    display?.finish();
  }
}
