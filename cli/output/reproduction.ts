import { basename } from "node:path";
import type { ReproductionReport } from "../../core/model/reproduction.ts";
import type { Bundle } from "../../core/store/bundle.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import { InputError } from "../../core/system/errors.ts";
import { type Input, writeOutput } from "../../core/system/output-file.ts";
import { REPRODUCTION_EXPORTS } from "../../reports/reproduction/formats.ts";
import { reproductionText } from "../../reports/reproduction/text.ts";
import { namedStorePath, storeFlag } from "../options/store.ts";
import { FILE_SCREEN, print, printNote, screenOf } from "./print.ts";
import { destinationOf, type ReportOptions } from "./report.ts";

export const REPRODUCTION_FORMATS = ["text", ...Object.keys(REPRODUCTION_EXPORTS)];

type Deliver = (run: { report: ReproductionReport; bundle: Bundle }) => Promise<void>;

/** Call it before the work: it throws `InputError` if the report could not be delivered afterwards. */
export function reproductionOutput(options: ReportOptions, reads: readonly Input[]): Deliver {
  const [byName] =
    Object.entries(REPRODUCTION_EXPORTS).find(([, { fileName }]) => fileName === basename(options.output ?? "")) ?? [];
  const { format, path } = destinationOf(
    { ...options, format: options.format ?? byName as ReportOptions["format"] },
    reads,
  );
  if (!REPRODUCTION_FORMATS.includes(format)) {
    throw new InputError(
      `A reproduction cannot be shown as ${format}. Use --format ${REPRODUCTION_FORMATS.join(", ")}.`,
    );
  }
  return async ({ report, bundle }) => {
    const flag = namedStorePath(options) === IN_MEMORY ? null : storeFlag(options);
    const text = format !== "text"
      ? await REPRODUCTION_EXPORTS[format]!.render({ report, bundle })
      : String(reproductionText(report, path ? FILE_SCREEN : screenOf(), flag));
    if (!path) return print(text);
    try {
      writeOutput(path, text);
    } catch (error) {
      print(text);
      throw error;
    }
    printNote(`${report.outcome}: ${report.summary}`);
    printNote(`Wrote ${path}`);
  };
}
