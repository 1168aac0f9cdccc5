/** Chooses what to run: the docs' route without its installs, or else an order worked out from the code. */
import { commandToRun, interpret, isScriptName, isStartable } from "../../../criteria/facts/code/invocation.ts";
import { entryPoints } from "../../../criteria/facts/dry-run/entry-points.ts";
import { isInPackage, resolvePath } from "../../../criteria/facts/dry-run/shipped.ts";
import { isMaster, type Step } from "../../../criteria/facts/dry-run/steps.ts";
import { mayBeSame } from "../../../criteria/facts/dry-run/path-index.ts";
import type { FileEvent, Run } from "../../../criteria/facts/dry-run/trace.ts";
import type { Facts } from "../../../criteria/facts/facts.ts";
import { isSpecific } from "../../../criteria/facts/locate.ts";
import { folderOf, foldersUpFrom, isAbsolute, relativePath, UNKNOWN } from "../../../criteria/facts/paths.ts";
import { traitsOf } from "../../../criteria/facts/roles.ts";
import type { Entry } from "../../../criteria/facts/tree.ts";
import { baseName } from "../../../core/package/names.ts";
import { shellWord } from "../../../core/system/shell-word.ts";
import { listOf } from "../../../core/system/words.ts";
import { looksLikeResult } from "./results.ts";

const MAX_INFERRED = 60;
const NOTEBOOK = /^(?:ipynb|rmd|qmd)$/;
const FIGURE = /\.(?:pdf|png|svg|eps|tex)$/;
const TIDIES = /^(?:clean|reset)(?:[_-]?(?:up|all))?\.sh$/;
const CONTAINER = /^(?:sudo )?(?:docker|podman|singularity|apptainer|vagrant)\b/;
/** Commands that the dry run counts as installs, though they bring or run the package's own files. */
const HANDLES_FILES =
  /^(?:unzip|tar|wget|curl|git (?:clone|lfs|submodule))\b|^(?:uv|poetry|pipenv|conda|mamba|micromamba) run\b/;
/** Programs that the dry run does not follow, and that start none of a package's scripts. */
const STARTS_NO_SCRIPT =
  /^(?:cargo|go|mvn|gradlew?|java|javac|gcc|g\+\+|clang|(?:pdf|xe|lua)latex|pdfcrop|git|ssh|ray|zip|unzip)$/;
const OPENS_JUPYTER = /^(?:\w+ run (?:-n \S+ )?)?(?:python[\d.]* -m )?jupyter[ -](?:notebook|lab)(?: |$)/;
const FETCHES_INSTALLER = /\| ?(?:sudo )?(?:ba)?sh\b|(?:mini|ana)(?:conda|forge)|\.(?:deb|rpm)\b/i;

export function routeToRun(facts: Facts): { steps: Step[]; notes: string[] } {
  const runs = facts.dryRun.runs.filter(({ step }) => step?.number && step.source !== "inferred");
  const notes: string[] = [];
  const usesFolder = (folder: string): boolean =>
    runs.some(({ step, loads }) =>
      step!.kind === "run" &&
      [step!.command, ...loads.flatMap(({ loaded }) => facts.tree.lines(loaded))].some((line) => line.includes(folder))
    );
  const opened = new Set<Entry>();
  const steps = runs.flatMap((run) => {
    const step = outsideContainer(run.step!);
    // Jupyter would wait for a browser. Docs often give several ways to open one notebook.
    if (step && OPENS_JUPYTER.test(step.command)) {
      const notebook = run.loads[0]?.loaded;
      if (notebook?.ending !== "ipynb" || opened.has(notebook)) return [];
      opened.add(notebook);
      return [{ ...step, ...start(notebook, run, facts), kind: "run" as const }];
    }
    const folder = /^(?:python[\d.]* -m (?:venv|virtualenv)|virtualenv|uv venv)(?: .*)? ([\w./-]+)$/.exec(
      step?.command ?? "",
    )?.[1];
    // Later steps may start its Python by its path, or activate it.
    if (folder) return usesFolder(`${folder}/bin/`) ? [{ ...step!, command: `virtualenv ${folder}` }] : [];
    return step && isNeeded(step, run) ? [startedAsMeant(step, run, facts)] : [];
  });
  if (runs.some(({ step }) => CONTAINER.test(step!.command))) {
    notes.push("The docs use a container. The steps run in an environment that is built from the package instead.");
  }
  const saysWhatToRun = steps.some(doesWork);
  const inferred = inOrder(saysWhatToRun ? makersLeftOut(runs, facts) : waysIn(facts), facts);
  if (inferred.length === 0) return { steps: saysWhatToRun ? steps : [], notes };
  const gap = saysWhatToRun ? "The documented steps do not make all the results" : "The docs do not say what to run";
  if (inferred.length > MAX_INFERRED) {
    return {
      steps: saysWhatToRun ? steps : [],
      notes: [...notes, `${gap}, and ${inferred.length} scripts are too many to try.`],
    };
  }
  const how = inferred.length > 1
    ? "steps were inferred, and ordered by what they read and write"
    : "a step was inferred";
  const names = listOf(inferred.map(({ entry }) => entry.path), 3);
  return { steps: [...steps, ...inferred], notes: [...notes, `${gap}, so ${how}: ${names}.`] };
}

export function mayStartOtherScripts({ gaps, events }: Run): boolean {
  const isAbsent = (program: string): boolean =>
    !program.includes(UNKNOWN) &&
    events.some(({ action, path, isShipped }) => action === "read" && !isShipped && baseName(path) === program);
  return gaps.some(({ program, unreached }) => !unreached && !STARTS_NO_SCRIPT.test(program) && !isAbsent(program));
}

function doesWork({ kind, command }: Step): boolean {
  return kind === "run" || /^\w+ run\b/.test(command);
}

/** The built environment stands in for installs, but a set-up script may also make folders or bring data. */
function isNeeded({ kind, command }: Step, { events }: Run): boolean {
  if (kind === "test" || FETCHES_INSTALLER.test(command)) return false;
  if (kind === "build") return !/^make (?:install|deps|setup)\b|^\S+ clean$/.test(command);
  if (kind !== "install" || HANDLES_FILES.test(command)) return true;
  return interpret(command.split(" ")).script !== undefined &&
    events.some(({ action, path, unreached }) =>
      !unreached && /^(?:write|make-folder)$/.test(action) && isInPackage(path) && !/env\b|\*/.test(path)
    );
}

/** What `docker run IMAGE python x.py` runs inside. */
function outsideContainer(step: Step): Step | undefined {
  if (!CONTAINER.test(step.command)) return step;
  const inner = / ((?:python[\d.]*|Rscript|julia|bash|sh|make|octave) .*)$/.exec(step.command)?.[1];
  return inner && step.kind === "run" ? { ...step, command: inner } : undefined;
}

/** Where the docs only name a script, a reader starts it in the folder from which its paths lead somewhere. */
function startedAsMeant(step: Step, run: Run, facts: Facts): Step {
  const script = run.loads[0]?.loaded;
  const isBare = isScriptName(step.command) && /^[^\s.]\S*$/.test(step.command);
  const isNamed = step.source === "prose" || isBare || (step.script && step.command === commandToRun(step.script));
  if (script && isNamed) {
    const started = start(script, run, facts);
    // The dry run goes on with the script that a wrong name seems to mean. A reader stops there.
    const written = baseName(step.script ?? step.command);
    const isMisnamed = isScriptName(written) && !script.name.endsWith(written);
    return {
      ...step,
      ...started,
      ...isMisnamed && { command: started.command.replace(script.name, written), script: written },
    };
  }
  // `fit.py --seed 1` leaves out its interpreter.
  const [first = ""] = step.command.split(" ");
  const lacksInterpreter = /^[^./].*\.(?:py|r|sh|jl)$/i.test(first) && !first.includes("=");
  return lacksInterpreter ? { ...step, command: commandToRun(first) + step.command.slice(first.length) } : step;
}

function start(
  script: Entry,
  { events }: Run,
  { tree }: Facts,
): Pick<Step, "command" | "folder" | "folderIs" | "script"> {
  // Their tools start these in their own folder.
  const folders = /^(?:ipynb|rmd|qmd|m)$/.test(script.ending) ? [script.folder] : foldersUpFrom(script.folder);
  const relative = events.filter(({ spelled, script, unreached }) => script && !unreached && !isAbsolute(spelled));
  const fit = (folder: string): number =>
    relative.filter(({ action, spelled }) => {
      const path = resolvePath(folder, spelled);
      return tree.has(path) || (action !== "name" && folderOf(path) !== folder && tree.has(folderOf(path)));
    }).length;
  const folder = folders.reduce((best, each) => fit(each) > fit(best) ? each : best);
  const path = relativePath(folder, script.path);
  const command = commandToRun(path).replace(/^run .*/s, () => shellWord(`./${path}`));
  return { command, folder, folderIs: "stated", script: path };
}

/** The scripts that nothing calls, each with what the dry run saw of it. */
function scriptsIn(facts: Facts): Map<Entry, Run> {
  const runOf = new Map(facts.dryRun.runs.map((run) => [run.start ?? run.loads[0]?.loaded, run]));
  return new Map(
    entryPoints(facts).flatMap(({ entry }) =>
      isStartable(entry.name) && runOf.has(entry) && !TIDIES.test(entry.name) ? [[entry, runOf.get(entry)!]] : []
    ),
  );
}

/** A master script alone, or else all. `main.py` among other scripts is their master only if it starts some. */
function waysIn(facts: Facts): Map<Entry, Run> {
  const all = scriptsIn(facts);
  const masters = [...all].filter(([entry]) => isMaster(entry) && entry.path.split("/").length <= 2);
  const isInCharge = masters.length === 1 && masters[0]![1].loads.some(({ loaded }) => loaded !== masters[0]![0]);
  return isInCharge ? new Map(masters) : all;
}

/** Docs often tell only how the data were gathered. The scripts that draw the results are then run too. */
function makersLeftOut(documented: readonly Run[], facts: Facts): Map<Entry, Run> {
  const { tree } = facts;
  const makesResult = ({ events, loads }: Run): boolean =>
    loads.some(({ loaded }) => NOTEBOOK.test(loaded.ending)) ||
    events.some(({ action, path }) =>
      action === "write" && (tree.at(path) ? looksLikeResult(tree.at(path)!) : FIGURE.test(path))
    );
  const mayMakeResult = (run: Run): boolean =>
    run.step!.kind === "run" &&
    (makesResult(run) ||
      (mayStartOtherScripts(run) && run.loads.every(({ loaded }) => !/^(?:py|r)$/.test(loaded.ending))) ||
      run.events.some(({ action, path }) => action === "write" && traitsOf(folderOf(path)).results));
  const leftOut = [...scriptsIn(facts)].filter(([, run]) => !run.step);
  if (!documented.some(mayMakeResult)) {
    return new Map(leftOut.filter(([entry, run]) => makesResult(run) || NOTEBOOK.test(entry.ending)));
  }
  const draws = ({ events }: Run): boolean =>
    events.some(({ action, path }) => action === "write" && FIGURE.test(path));
  const lacksFigures = !documented.some((run) =>
    draws(run) || mayStartOtherScripts(run) && !run.loads.some(({ loaded }) => /^(?:py|r)$/.test(loaded.ending))
  );
  // The outputs in a notebook that the docs describe are results too, and so are figures where no step draws any.
  return new Map(
    leftOut.filter(([entry, run]) =>
      facts.workflow.has(entry) &&
      (entry.ending === "ipynb"
        ? tree.text(entry)?.regions?.some(({ kind }) => kind === "output")
        : lacksFigures && draws(run))
    ),
  );
}

/** Each after those that write what it reads, and otherwise by name. */
function inOrder(runOf: ReadonlyMap<Entry, Run>, facts: Facts): Step[] {
  const left = [...runOf.keys()].sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  if (left.length > MAX_INFERRED) return left.map(stepFor);

  const files = (entry: Entry, action: string): FileEvent[] =>
    runOf.get(entry)!.events.filter((event) => event.action === action && !event.unreached && isSpecific(event.path));
  const feeds = (writer: Entry, reader: Entry): boolean => {
    const reads = files(reader, "read").flatMap(({ paths }) => paths);
    return files(writer, "write").some(({ paths }) =>
      paths.some((path) => reads.some((read) => mayBeSame(path, read)))
    );
  };
  const before = new Map(left.map((entry) => [entry, left.filter((other) => other !== entry && feeds(other, entry))]));
  const ordered: Entry[] = [];
  while (left.length > 0) {
    const ready = left.findIndex((entry) => before.get(entry)!.every((other) => ordered.includes(other)));
    ordered.push(...left.splice(Math.max(0, ready), 1));
  }
  return ordered.map(stepFor);

  function stepFor(entry: Entry): Step {
    const started = start(entry, runOf.get(entry)!, facts);
    return { ...started, entry, line: 1, source: "inferred", kind: "run", purpose: "route", isSure: false };
  }
}
