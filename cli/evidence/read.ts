import { findCriterion } from "../../agents/check/planner/built-in.ts";
import { CHECK, checkEntry } from "../../agents/check/record.ts";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { inputsOfRun } from "../../agents/check/inputs.ts";
import { readReproduction } from "../../agents/reproduce/record.ts";
import { REPRODUCTION } from "../../core/model/reproduction.ts";
import { InputError } from "../../core/system/errors.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { type Bundle, ifIntact, type RunListing } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { jsonText, terminalLines } from "../../reports/escape.ts";
import { bundlePage, runList } from "../../reports/evidence.ts";
import { FILE_SCREEN, print, screenOf } from "../output/print.ts";
import {
  deliverReport,
  destinationOf,
  type ListOptions,
  outputFile,
  printAs,
  REPORT_FORMATS,
} from "../output/report.ts";
import type { ReportOptions } from "../output/report.ts";
import { reproductionOutput } from "../output/reproduction.ts";
import { storeFlag, storePath } from "../options/store.ts";
import { existingStore, storeOrEmpty } from "./existing-store.ts";
import { runNamed } from "./names.ts";

const LISTED_AS_TEXT = 20;

export function list(options: ListOptions & { kind?: string; limit?: number }): void {
  const path = storePath(options);
  using store = storeOrEmpty(options);
  const runs = store.list({ kind: options.kind });
  const shown = runs.slice(0, options.limit ?? (options.format === "text" ? LISTED_AS_TEXT : undefined));
  printAs(options, shown, (screen) => runList(shown, { total: runs.length, path }, screen));
}

export async function show(
  name: string,
  criterion: string | undefined,
  options: ReportOptions & { entry?: string; entries?: boolean; details?: boolean; privateNotes?: boolean },
): Promise<void> {
  using store = existingStore(options);
  const bundle = store.load(runNamed(store, name).digest);
  if (options.entry !== undefined) return showEntry(store, bundle, options.entry, options);
  if (criterion === undefined && !options.entries && bundle.listing.kind === REPRODUCTION) {
    return await reproductionOutput(options, inputsOfRun(bundle))({ report: readReproduction(bundle), bundle });
  }
  if (options.format && !REPORT_FORMATS.includes(options.format)) {
    throw new InputError(
      `Only a reproduction can be shown as ${options.format}. See \`reprojury evidence list --kind reproduction\`.`,
    );
  }
  if (criterion === undefined && (options.entries || bundle.listing.kind !== CHECK)) return showBundle(bundle, options);
  const run = loadReviewed(store, bundle.listing.digest, options);
  if (criterion !== undefined && !run.criteria.some(({ id }) => id === criterion)) {
    throw new InputError(`Run ${run.report.run_id} did not judge ${findCriterion(criterion).id}.`);
  }
  const paperPath = checkEntry(bundle, "grants.json")["paper reader"]?.read[0];
  const destination = destinationOf(options, inputsOfRun(bundle));
  // Markdown and HTML are for sending, as they are after a check.
  const details = options.details || destination.format === "text";
  const view = { store: options.store, details, criterion, packagePath: bundle.listing.label, paperPath };
  await deliverReport(run, destination, view);
}

function showBundle(bundle: Bundle, options: ReportOptions): void {
  const { listing, entries } = bundle;
  const { format, path } = destinationOf(options, inputsOfRun(bundle));
  if (format !== "text" && format !== "json") {
    throw new InputError(
      `Only the report of a check or a reproduction can be shown as ${format}. Use --format text or json.`,
    );
  }
  const page = bundlePage(listing, entries, path ? FILE_SCREEN : screenOf(), storeFlag(options));
  const text = format === "json" ? jsonText({ ...listing, entries }) : String(page);
  if (path) writeOutput(path, text);
  else print(text);
}

function showEntry(store: Store, bundle: Bundle, name: string, options: ReportOptions): void {
  const content = bundle.bytes(name);
  const { id } = bundle.listing;
  if (!content) {
    throw new InputError(`Run ${id} has no entry "${name}". See \`reprojury evidence show ${id} --entries\`.`);
  }
  const path = outputFile(options, {
    reads: inputsOfRun(bundle),
    isOwn: (path) => holdsEntry(path, name, store, bundle.listing),
  });
  if (path) writeOutput(path, content);
  // An agent's log may hold terminal escapes. A pipe gets the exact bytes, so that they can be hashed.
  else if (Deno.stdout.isTerminal()) print(terminalLines(new TextDecoder().decode(content)).trimEnd() + "\n");
  else print(content);
}

/** Whether a file is this entry, as some run on the same source stored it. */
function holdsEntry(path: string, name: string, store: Store, { kind, label }: RunListing): boolean {
  const size = infoOf(path)?.size;
  return store.list({ kind, label }).some(({ digest }) => {
    const entry = ifIntact(() => store.load(digest).entries)?.find((entry) => entry.name === name);
    return entry !== undefined && entry.size === size && entry.sha256 === sha256Hex(Deno.readFileSync(path));
  });
}
