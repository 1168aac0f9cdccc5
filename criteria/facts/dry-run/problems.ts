import type { Defect as Problem } from "../../detector.ts";
import { folderOf } from "../paths.ts";
import { depthOf, type Place } from "../tree.ts";
import { wordSet } from "../../../core/package/names.ts";
import { shorten, uniqueBy } from "../words.ts";
import { wrongActivations } from "./activations.ts";
import type { Finding } from "./findings.ts";
import { absentFolder, needsFolder, windowsPath, wrongFolder } from "./folders.ts";
import type { FileModel, Input } from "./inputs.ts";
import type { Defect, Site } from "./machine.ts";
import { missingFile } from "./missing-files.ts";
import type { Run } from "./trace.ts";

/** A defect that the dry run meets. */
export interface RunProblem extends Problem {
  place: Place;
  /** The run that meets it. */
  run: Run;
  /** The run surely fails here, whether or not it is on the route. */
  stops: boolean;
  /** Why it is not certain, where that is known. */
  doubt?: string;
}

/** An image or a virtual machine has its own files and versions, of which the package shows nothing. */
const OF_VERSIONS = wordSet("python-2 removed-api module-not-on-path");
/** These are about one module or function, whichever file uses it. */
const OF_A_NAME = wordSet("missing-module missing-function module-not-on-path function-not-on-path");
const MAX_OUTPUT_FOLDERS = 300;

/** All that is wrong on the way, gravest first. A defect stands once for each run that meets it. */
export function problemsOf(runs: readonly Run[], inputs: readonly Input[], model: FileModel): RunProblem[] {
  const writes = uniqueBy(
    runs.flatMap(({ events }) => events.filter(needsFolder)),
    ({ path, run }) => `${run.step?.number} ${folderOf(path)}`,
  );
  const problems = [
    ...runs.flatMap((run) =>
      run.defects.map((defect) => met({ subject: subjectOf(defect), ...defect }, placeOf(defect, model), run))
    ),
    ...inputs.flatMap((input) => {
      const finding = input.status === "missing" && input.read.reach !== "guarded"
        ? missingFile(input, model)
        : undefined;
      return finding ? [met(finding, input.read, input.read.run)] : [];
    }),
    ...runs.flatMap(({ events }) => events).flatMap((event) => {
      const finding = event.unreached ? undefined : wrongFolder(event, model) ?? windowsPath(event, model);
      return finding ? [met(finding, event, event.run)] : [];
    }),
    ...wrongActivations(runs, model.shipped.tree).map(({ run, finding }) =>
      met(finding, { ...run.step!, reach: "always" }, run)
    ),
    ...model.shipped.tree.upTo(MAX_OUTPUT_FOLDERS, writes, "how many output folders are looked for").flatMap(
      (write) => {
        const finding = absentFolder(write, model);
        return finding ? [met(finding, write, write.run)] : [];
      },
    ),
  ];
  const rank = ({ blocks, certain, step }: RunProblem): number =>
    (blocks ? 0 : certain ? 2 : 4) + Number(step === undefined);
  // Of the scripts that no step names, a reader tries those near the root first.
  const depth = ({ run: { start }, minor }: RunProblem): number =>
    minor ? Number.MAX_SAFE_INTEGER : start ? depthOf(start) : 0;
  return problems.sort((a, b) => rank(a) - rank(b) || (a.step ?? 0) - (b.step ?? 0) || depth(a) - depth(b));
}

/** Whether a failure at this place would stop a reviewer on the way to a result. */
export function stopsReviewer({ reach }: Site, { step }: Run): boolean {
  return reach === "always" && step?.purpose === "route" && step.isSure;
}

function met({ kind, subject, message, fix, certain, absent, edit, doubt }: Finding, site: Site, run: Run): RunProblem {
  const isScript = kind === "missing-script" || kind === "wrong-folder";
  // An edit means that a shipped file is the one that was meant.
  const mayBeInImage = isScript
    ? run.step?.followsImage && (!edit || kind === "wrong-folder")
    : run.step?.isInImage && (OF_VERSIONS.has(kind) || absent !== undefined);
  return {
    ...{ kind, subject, message, fix, certain, absent, edit, doubt, run },
    place: { entry: site.entry, line: site.line },
    blocks: certain && stopsReviewer(site, run) && !mayBeInImage,
    stops: certain && site.reach === "always",
    minor: site.reach === "guarded" || site.unreached,
    step: site.unreached ? undefined : run.step?.number,
  };
}

function subjectOf({ kind, message }: Defect): string {
  const clause = message.split(",", 1)[0]!;
  const name = OF_A_NAME.has(kind) ? /^\w+ (\S+)(?: when |$)/.exec(clause)?.[1] : undefined;
  return shorten(name ?? clause, 80);
}

/** In a command of several lines, a refused option is placed on its own line. */
function placeOf(defect: Defect, { shipped: { tree } }: FileModel): Site {
  const option = defect.inCommand && /^\w+ (--?[\w.-]+)/.exec(defect.message)?.[1];
  if (!option) return defect;
  const lines = tree.lines(defect.entry);
  for (let line = defect.line; line <= lines.length; line++) {
    if (lines[line - 1]!.split(/[\s=]/).includes(option)) return { ...defect, line };
    if (!lines[line - 1]!.trimEnd().endsWith("\\")) break;
  }
  return defect;
}
