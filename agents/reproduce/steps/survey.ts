/** Runs in the reader, and tells the supervisor all that it needs to run a package. */
import type { Package } from "../../../core/package/types.ts";
import { getKnownValues } from "../../../core/sensitive/masking.ts";
import { type Input, inputsOf } from "../../../criteria/facts/dry-run/inputs.ts";
import { withoutPlaceholders } from "../../../criteria/facts/dry-run/placeholders.ts";
import { Products } from "../../../criteria/facts/dry-run/products.ts";
import type { Step } from "../../../criteria/facts/dry-run/steps.ts";
import type { Run } from "../../../criteria/facts/dry-run/trace.ts";
import { walkSteps } from "../../../criteria/facts/dry-run/walk.ts";
import { World } from "../../../criteria/facts/dry-run/world.ts";
import { type Facts, gatherFacts } from "../../../criteria/facts/facts.ts";
import { joinPath } from "../../../criteria/facts/paths.ts";
import { loadPrograms } from "../../../criteria/facts/programs/programs.ts";
import { type Entry, unpacker } from "../../../criteria/facts/tree.ts";
import { uniqueBy } from "../../../criteria/facts/words.ts";
import { softwareOf } from "../build/software.ts";
import { OBSTACLES } from "../diagnosis/obstacles.ts";
import { obstacleTo } from "./obstacles.ts";
import { codecheckManifest, isSure, looksLikeResult, resultsOf, shippedResults } from "./results.ts";
import { mayStartOtherScripts, routeToRun } from "./route.ts";
import type { GivenStep, PlannedStep, RunSurvey } from "./types.ts";

const MAX_PATHS = 500;
const SETS_VARIABLES = /^(?:export \w+=[^;&|\n]*|\w+=(?:"[^"]*"|'[^']*'|\S*))$/;
/** These only open a notebook, or run it and keep its outputs under another name or not at all. */
const RUNS_NOTEBOOK =
  /^(?:\w+ run )?jupyter[ -](?:execute|notebook|lab|run|nbconvert(?=.* --execute)(?!.* --(?:output|to[ =](?!notebook)))) [^;&|]*$/;

export async function surveyForRun(
  pkg: Package,
  { given, readme, buildOnly }: { given?: GivenStep[]; readme?: string; buildOnly?: boolean },
): Promise<RunSurvey> {
  const facts = await gatherFacts(pkg, { readme });
  const { tree, code } = facts;
  const { steps, notes } = given ? { steps: given.map((step) => stepOf(step, facts)), notes: [] } : routeToRun(facts);
  // The dry run leaves a step's folder open where the docs do. This run starts in one.
  const settled = steps.map((step): Step => ({ ...step, folderIs: "stated", command: withoutOptional(step.command) }));
  const world = new World(tree, code, (await loadPrograms(tree, code)).run);
  const runs = walkSteps(settled, world);
  const products = new Products([
    ...runs.flatMap(({ events }) => events),
    ...facts.dryRun.events.filter(({ run }) => !run.step?.number),
  ]);
  const inputs = Map.groupBy(inputsOf(runs, { ...facts.dryRun, products }), ({ read }) => read.run);
  const [manifest, citation] = [codecheckManifest(tree), tree.at("CITATION.cff")];

  const settings: string[] = [];
  const attempted: Run[] = [];
  const planned = runs.flatMap((run, index): PlannedStep[] => {
    const { command, introduction } = run.step!;
    if (SETS_VARIABLES.test(command) && !command.includes("<")) {
      return settings.push(command.replace(/^(?:export )?/, "export ")), [];
    }
    const step = {
      ...plannedStep(run, inputs.get(run) ?? [], facts),
      settings: [...settings],
      results: resultsOf(run, tree, manifest),
    };
    const isAlone = steps.filter((other) => other.introduction === introduction).length === 1;
    const obstacle = obstacleTo(run, inputs.get(run) ?? [], isAlone, facts);
    const skip = given?.[index]?.skip;
    // Whoever wrote the step may know better than the dry run.
    const isOverruled = given && /^needs-(?:gpu|other-machines)$/.test(obstacle?.kind ?? "");
    const kept = skip ? OBSTACLES.skipped(skip) : isOverruled ? undefined : obstacle;
    // An option may lift these two.
    if (!kept || /^needs-(?:network|licence)$/.test(kept.kind)) attempted.push(run);
    return [{ ...step, ...given && { source: "file", path: null, line: null, mayBeUnfilled: false }, obstacle: kept }];
  });
  return {
    digest: pkg.digest,
    files: pkg.files.map(({ path, size, sha256 }) => ({ path, size, sha256 })),
    root: tree.wrapper,
    archives: archivesToUnpack(pkg, runs, facts),
    otherParts: [...tree.otherParts],
    steps: planned,
    editable: tree.entries.filter(({ role }) => role === "code" || role === "settings").map(({ path }) => path),
    manifest,
    shippedResults: shippedResults(facts, runs),
    movable: tree.entries.filter((entry) => looksLikeResult(entry) || /^(?:html|pdf|docx)$/.test(entry.ending))
      .map(({ path }) => path),
    software: softwareOf(facts, buildOnly ? undefined : codeOf(attempted, facts)),
    released: citation && /^date-released: *["']?(\d{4}-\d\d-\d\d)/m.exec(tree.lines(citation).join("\n"))?.[1],
    secrets: getKnownValues(),
    notes,
  };
}

/** The code that these runs may use. Where the dry run lost track, that is all that the docs describe. */
function codeOf(runs: readonly Run[], { graph, workflow }: Facts): ReadonlySet<Entry> {
  const loaded = runs.flatMap(({ loads }) => loads.map(({ loaded }) => loaded));
  return new Set([
    ...graph.reachedFrom(loaded),
    ...runs.some(mayStartOtherScripts) ? workflow.sources.map(({ entry }) => entry) : [],
  ]);
}

function stepOf({ command, folder }: GivenStep, { tree }: Facts): Step {
  const entry = tree.entries[0]!;
  return {
    command,
    folder: joinPath(folder),
    folderIs: "stated",
    entry,
    line: 1,
    source: "command",
    kind: "run",
    purpose: "route",
    isSure: true,
  };
}

/** A usage line's `[--seed N]`. */
function withoutOptional(command: string): string {
  return command.replace(/ \[--?[a-z][^\]]{0,80}\]/gi, "");
}

function plannedStep(run: Run, inputs: readonly Input[], { tree }: Facts): Omit<PlannedStep, "settings" | "results"> {
  const { command, folder, source, entry, line, isInImage } = run.step!;
  const scripts = [...new Set(run.loads.map(({ loaded }) => loaded))];
  const isNotebook = scripts[0]?.ending === "ipynb" && RUNS_NOTEBOOK.test(command) &&
    command.split(".ipynb").length === 2;
  const reads = inputs.filter(({ read }) => !read.unreached).map(({ read, status, maker }) => ({
    path: read.path,
    // What a step fetches or unpacks is not left to the reader.
    status: status === "linked" && maker ? "produced" as const : status,
    isSure: isSure(read) && maker?.run !== run,
    isCache: read.reach === "guarded",
    maker: maker?.action === "write" && maker.run !== run ? (maker.script ?? maker.entry).path : undefined,
  }));
  const writes = run.events.filter(({ action, unreached }) => /^(?:write|download)$/.test(action) && !unreached)
    .map((event) => ({ path: event.path, isSure: event.action === "write" && isSure(event) }));
  const surestFirst = <T extends { path: string; isSure: boolean }>(uses: T[]): T[] =>
    uniqueBy(uses.sort((a, b) => Number(b.isSure) - Number(a.isSure)), ({ path }) => path).slice(0, MAX_PATHS);
  return {
    command,
    folder: folder || ".",
    source,
    path: entry.path,
    line: tree.text(entry)?.origin?.(line).line ?? line,
    scripts: scripts.map(({ path }) => path),
    ...isNotebook && { notebook: { path: scripts[0]!.path, folder: scripts[0]!.folder || "." } },
    reads: surestFirst(reads),
    writes: surestFirst(writes),
    isInImage,
    isOpaque: run.gaps.some(({ unreached }) => !unreached),
    mayBeUnfilled: source === "command" && withoutPlaceholders(command).split("*").length > command.split("*").length &&
      !scripts.some(({ name }) => command.includes(name) && !withoutPlaceholders(command).includes(name)),
  };
}

/** Those whose members are used, or that hold the whole package, unless a step unpacks them itself. */
function archivesToUnpack({ files }: Package, runs: readonly Run[], { tree }: Facts): RunSurvey["archives"] {
  const { path: placed } = unpacker(files);
  const events = runs.flatMap(({ events }) => events);
  const used = [...runs.map(({ step }) => step!.entry), ...events.flatMap(({ file }) => file ?? [])];
  const listed = events.filter(({ action, file }) => action === "read" && !file).map(({ path }) => path.split("*")[0]!);
  const inListed = tree.entries.filter(({ file, path }) =>
    file.path.includes("!/") && listed.some((start) => start && path.startsWith(start))
  );
  const archives = new Set(
    [...used, ...inListed].flatMap(({ file: { path } }) =>
      [...path.matchAll(/!\//g)].map(({ index }) => path.slice(0, index))
    ),
  );
  const isOpenedByStep = (archive: string): boolean =>
    events.some(({ action, path }) => action === "read" && tree.wrapper + path === placed(archive));
  return [...archives].filter((archive) => !isOpenedByStep(archive) && !tree.isInOtherPart(archive)).sort()
    .map((archive) => ({ path: placed(archive), into: placed(`${archive}!/`) }));
}
