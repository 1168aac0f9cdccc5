import { type Command, Option } from "commander";
import { inputsOf } from "../../agents/check/inputs.ts";
import { locate } from "../../agents/check/locate.ts";
import { prepare, previewOf } from "../../agents/reproduce/prepare.ts";
import type { ReproduceRequest } from "../../agents/reproduce/request.ts";
import { runReproduction } from "../../agents/reproduce/run.ts";
import { infoOf, textStartOf } from "../../core/sandbox/paths.ts";
import { InputError } from "../../core/system/errors.ts";
import { type Input, writeOutput } from "../../core/system/output-file.ts";
import { previewPage } from "../../reports/reproduction/text.ts";
import { collect } from "../options/arguments.ts";
import { limitOption } from "../options/limits.ts";
import { callerFolder, callerPath } from "../options/paths.ts";
import { addRunOptions } from "../options/running.ts";
import { addStoreOption, namedStorePath } from "../options/store.ts";
import { addDownloadOptions, SOURCE_HELP, submissionOf, type SubmissionOptions } from "../options/submission.ts";
import { print, printError, printNote, screenOf } from "../output/print.ts";
import { outputFile, type ReportOptions } from "../output/report.ts";
import { REPRODUCTION_FORMATS, reproductionOutput } from "../output/reproduction.ts";
import { attended } from "../terminal/attended-run.ts";
import { EXIT_INTERRUPTED } from "../terminal/interruption.ts";
import { examples } from "../terminal/program.ts";

interface Options extends ReportOptions, SubmissionOptions {
  steps?: string;
  writeSteps?: string;
  yes?: boolean;
  timeout?: number;
  maxMemory?: number;
  maxDisk?: number;
}

const EXIT_NOT_REPRODUCED = 1;

const NOTES = `
Exits 0 when reproduced, 1 on any other outcome, and 2 on bad input or without a sandbox.
With --build-only, it exits 0 when the environment installs as documented.`;

const EXAMPLES = examples(
  "reprojury reproduce my-package",
  "reprojury reproduce my-package --paper paper.pdf --yes --output run.html",
  "reprojury reproduce my-package --write-steps steps.yml",
);

export function register(program: Command): void {
  const command = program.command("reproduce")
    .summary("build a package's environment, run it in a sandbox, and compare the results")
    .description(
      "Build a package's environment, run its steps on a copy in a sandbox, and compare what they give with the shipped results and the paper.",
    )
    .argument("<source>", SOURCE_HELP)
    .optionsGroup("What to run:")
    .option("--paper <file>", "the paper, whose numbers are looked for in the outputs")
    .option("--model <name>", "an Ollama model, to propose places for numbers that no label leads to")
    .option("--steps <file>", "run these steps in place of the docs'")
    .option("--write-steps <file>", "write the steps to a file for editing, and run nothing")
    .option("-y, --yes", "do not ask first")
    .option("--build-only", "only see whether the environment installs")
    .option("--no-repair", "run as documented, and try no repair")
    .option("--readme <path>", "the package's entry document, where it is not named README")
    .addOption(limitOption());
  addRunOptions(addDownloadOptions(command).optionsGroup("What steps may use:"), "--timeout")
    .option("--with <package>", "install this too, though nothing declares it; repeat it for several", collect)
    .optionsGroup("The report:")
    .addOption(new Option("--format <format>", "default: text, or as --output ends").choices(REPRODUCTION_FORMATS))
    .option("-o, --output <file>", "write the report to a file")
    .option("--keep-outputs <dir>", "copy the files that the steps wrote to a new folder");
  addStoreOption(command).addHelpText("after", `${NOTES}\n${EXAMPLES}`).action(reproduce);
}

async function reproduce(source: string, options: Options): Promise<void> {
  const { ask, ...submission } = submissionOf(source, options);
  const request: ReproduceRequest = {
    ...submission,
    timeoutSeconds: options.timeout,
    maxMemoryBytes: options.maxMemory,
    maxDiskBytes: options.maxDisk,
    store: namedStorePath(options),
    onProgress: undefined,
  };
  const reads = await inputsOf({ ...submission, from: callerFolder() });
  if (options.writeSteps !== undefined) return await writeSteps(request, options, reads);
  const stepsFile = options.steps === undefined ? [] : [{ path: callerPath(options.steps), role: "the steps file" }];
  const deliver = reproductionOutput(options, [...reads, ...stepsFile]);

  const run = await attended({ ask, yes: options.yes }, (hooks) => runReproduction({ ...request, ...hooks }));
  if (!run) {
    printNote("Interrupted. The same command goes on from the step that was running.");
    Deno.exitCode = EXIT_INTERRUPTED;
    return;
  }
  printError("\n");
  await deliver(run);
  const { outcome, as_documented, build_only } = run.report;
  if (build_only ? as_documented !== "ran" : outcome !== "reproduced") Deno.exitCode = EXIT_NOT_REPRODUCED;
}

async function writeSteps(request: ReproduceRequest, options: Options, reads: Input[]): Promise<void> {
  const path = outputFile({ ...options, output: options.writeSteps }, { reads, kind: "steps", flag: "--write-steps" });
  const prepared = await prepare(locate(request.source, request.from), request);
  const text = (await import("../../agents/reproduce/steps/file.ts")).stepsText(prepared.survey.steps);
  if (!path) return print(text);
  const earlier = infoOf(path)?.isFile ? textStartOf(path, 2 * text.length) : "";
  if (earlier !== "" && earlier !== text) {
    throw new InputError(`${path} holds other steps, which may be your edits. Delete it, or choose another name.`);
  }
  writeOutput(path, text);
  printError(`${previewPage(previewOf(prepared, request), screenOf(Deno.stderr))}\n`);
  printNote(`Wrote ${path}. Edit it, and give it back with --steps.`);
}
