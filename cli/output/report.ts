import { type Command, Option } from "commander";
import { sarifPlaces, type Sources } from "../../agents/check/sarif-places.ts";
import { storeAt } from "../../agents/check/inputs.ts";
import { InputError } from "../../core/system/errors.ts";
import type { CheckRun } from "../../core/model/report.ts";
import { orUndefined } from "../../core/sandbox/paths.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import { guardOutput, type Input, type OutputRules, writeOutput } from "../../core/system/output-file.ts";
import { forExcel, jsonText, terminalText } from "../../reports/escape.ts";
import type { Page, Screen } from "../../reports/layout.ts";
import type { RenderOptions, ReportFormat } from "../../reports/render.ts";
import { narrowedTo } from "../../reports/triage.ts";
import { FILE_SCREEN, print, printError, screenOf } from "./print.ts";
import { callerPath } from "../options/paths.ts";
import { namedStorePath, storeFlag, type StoreOption, storePath } from "../options/store.ts";

type Format = ReportFormat | "html";

const ENDINGS: Record<Format, RegExp> = {
  text: /\.txt$/i,
  json: /(?<!\.sarif)\.json$/i,
  markdown: /\.(?:md|markdown)$/i,
  html: /\.html?$/i,
  sarif: /\.sarif(?:\.json)?$/i,
  csv: /\.csv$/i,
};
export const REPORT_FORMATS = Object.keys(ENDINGS) as Format[];
const OTHER_FORMATS = /\.(?:pdf|docx?|xlsx?|xml|ya?ml|tsv)$/i;

export interface ReportOptions extends StoreOption {
  format?: Format;
  output?: string;
}

export interface ListOptions extends StoreOption {
  format: "text" | "json";
}

/** Where a report goes, and in what form. Without a path it goes to standard output. */
interface Destination {
  format: Format;
  path?: string;
}

type View = StoreOption & Pick<RenderOptions, "details" | "criterion"> & Sources;

export function addReportOptions(command: Command, formats: readonly string[] = REPORT_FORMATS): Command {
  return command
    .addOption(new Option("--format <format>", "default: text, or as --output ends").choices(formats))
    .option("-o, --output <file>", "write the report to a file");
}

/** For commands that print only for people or programs. */
export function formatOption(): Option {
  return new Option("--format <format>", "how to print it").choices(["text", "json"]).default("text");
}

export function printAs({ format }: ListOptions, value: unknown, asText: (screen: Screen) => Page): void {
  print(format === "json" ? jsonText(value) : String(asText(screenOf())));
}

/** Call it before the work, so that a report is never made only to be lost. */
export function destinationOf(options: ReportOptions, reads: readonly Input[]): Destination {
  const { format, output } = options;
  if (!isFile(output)) return { format: format ?? "text" };
  if (!format && OTHER_FORMATS.test(output)) {
    throw new InputError(
      `No format fits ${output}. End it in .txt, .json, .md, .html, .sarif or .csv, or give --format.`,
    );
  }
  const path = outputPath(output, options, { kind: "report", reads });
  return { format: format ?? REPORT_FORMATS.find((format) => ENDINGS[format].test(output)) ?? "text", path };
}

/** Without a name, or with `-`, the output goes to standard output. */
function isFile(output: string | undefined): output is string {
  return output !== undefined && output !== "-";
}

/** As `outputPath` for `--output`, and undefined for standard output. */
export function outputFile(options: StoreOption & { output?: string }, rules: OutputRules): string | undefined {
  return isFile(options.output) ? outputPath(options.output, options, rules) : undefined;
}

/** The absolute path of an output that may be written. The store counts among what every command reads. */
export function outputPath(output: string, options: StoreOption, rules: OutputRules): string {
  const path = callerPath(output);
  const store = orUndefined(() => storePath(options)) ?? IN_MEMORY;
  guardOutput(path, { ...rules, reads: [...storeAt(store), ...rules.reads] });
  return path;
}

export async function deliverReport(
  run: CheckRun,
  { format, path }: Destination,
  view: View,
): Promise<void> {
  const report = await render(run, { format, path }, view);
  if (!path) return print(report);
  try {
    writeOutput(path, format === "csv" ? forExcel(report) : report);
  } catch (error) {
    print(report);
    throw error;
  }
  const { renderHeading } = await import("../../reports/render.ts");
  printError(`${renderHeading(run, screenOf(Deno.stderr))}Wrote ${terminalText(path)}\n`);
}

/** A program that asks for JSON waits for no renderer, and only a page waits for the library of pages. */
async function render(run: CheckRun, { format, path }: Destination, view: View): Promise<string> {
  if (format === "json") return jsonText(narrowedTo(view.criterion, run).report);
  if (format === "html") {
    const { htmlReport } = await import("../../reports/web/report.tsx");
    return htmlReport(narrowedTo(view.criterion, run), { details: view.details || view.criterion !== undefined });
  }
  return (await import("../../reports/render.ts")).renderCheck(run, {
    ...view,
    format,
    screen: path ? FILE_SCREEN : screenOf(),
    storeFlag: namedStorePath(view) === IN_MEMORY ? null : storeFlag(view),
    sarifPlaces: format === "sarif" ? sarifPlaces(run.report, view) : undefined,
  });
}
