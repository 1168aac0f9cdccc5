import type { Code } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import { unquotedName } from "../code/shell-words.ts";
import { isScriptName } from "../code/invocation.ts";
import { UNKNOWN } from "../paths.ts";
import { type Entry, isTest, type Tree } from "../tree.ts";
import { runFile, startScript } from "./launch.ts";
import type { Site } from "./machine.ts";
import { makeGoals } from "./make.ts";
import { withoutPlaceholders } from "./placeholders.ts";
import { type Context, Process } from "./process.ts";
import { Shell } from "./shell.ts";
import { isMaster, type Step } from "./steps.ts";
import { newRun, type Run } from "./trace.ts";
import { World } from "./world.ts";

/** Runs the steps in their order. Those of one document share a shell, and so its variables. */
export function walkSteps(steps: readonly Step[], world: World): Run[] {
  const sessions = new Map<Entry, { shell: Shell; environment: Map<string, string> }>();
  const spaced = world.shipped.tree.entries.map(({ path }) => path).filter((path) => path.includes(" "));
  return steps.map((step) => {
    const run = newRun({ step });
    const environment = sessions.get(step.entry)?.environment ?? new Map();
    const folder = step.folderIs === "foreign" && !/^\w/.test(step.folder) ? UNKNOWN : step.folder;
    const process = new Process(world, run, {
      ...startingIn(folder),
      isFolderAssumed: step.folderIs === "assumed" || (step.folderIs === "doubtful" && world.shipped.has(folder)),
      environment,
    });
    const { shell } = sessions.getOrInsert(step.entry, { shell: new Shell(process), environment });
    const site: Site = { entry: step.entry, line: step.line, reach: "always" };
    const command = withoutPlaceholders(step.command);
    const unquoted = step.source === "command" && step.passage?.kind === "code" &&
      unquotedName(step.command, folder, spaced);
    if (unquoted) {
      process.report({
        ...site,
        kind: "unquoted-name",
        subject: unquoted,
        message: `gives ${unquoted} without quotes, so the shell splits it at its spaces`,
        fix: `Write it as "${unquoted}".`,
        certain: true,
      });
    }
    // Where the docs only name a script, they may give its options in words.
    if (step.script || (isScriptName(command) && !command.includes(" ") && !command.startsWith("."))) {
      runFile(step.script ?? command, {}, process, site);
    } else shell.runText(command, site, process);
    return run;
  });
}

/**
 * Runs each file that no step reaches, since readers find and start scripts that the docs never name. A file that
 * another of these turns out to call keeps no run of its own, as it may rely on its caller.
 */
export function walkRest(runs: readonly Run[], entryPoints: readonly Source[], world: World): Run[] {
  const loaded = new Set(runs.flatMap(({ loads }) => loads.map(({ loaded }) => loaded)));
  const scripts = entryPoints.map(({ entry }) => entry);
  const others = world.code.sources.filter((source) => !isUnitTest(source)).map(({ entry }) => entry);
  // Importing a Python script does not run its main part.
  const isCovered = (entry: Entry, ownStarts: number): boolean =>
    loaded.has(entry) &&
    (world.startsOf(entry) > ownStarts || !world.code.of(entry)!.lines.some((line) => line.startsWith("if __name__")));
  const rest: Run[] = [];
  for (const start of new Set([...scripts.filter(isMaster), ...scripts, ...others])) {
    if (isCovered(start, 0)) continue;
    const run = newRun({ start });
    startScript(start, {}, new Process(world, run, startingIn(start.folder)), {
      entry: start,
      line: 1,
      reach: "always",
    });
    for (const load of run.loads) if (load.loaded !== start) loaded.add(load.loaded);
    rest.push(run);
  }
  return rest.filter(({ start }) => !isCovered(start!, 1));
}

/** The scripts that each of a Makefile's goals starts. */
export function startedByGoals(makefile: Entry, goals: readonly string[], tree: Tree, code: Code): Entry[][] {
  const world = new World(tree, code, () => true);
  return [[], ...goals.map((goal) => [goal])].map((goals) => {
    const run = newRun({ start: makefile });
    const process = new Process(world, run, startingIn(makefile.folder));
    makeGoals(makefile, goals, new Map(), process, { entry: makefile, line: 1, reach: "always" });
    return run.loads.map(({ loaded }) => loaded).filter(({ role }) => role === "code");
  });
}

function startingIn(folder: string): Context {
  return { folder, isFolderAssumed: true, environment: new Map(), reach: "always", scripts: [] };
}

/** `test.py` beside `train.py` scores a model, and is run like any script. */
function isUnitTest({ entry, imports, definitions }: Source): boolean {
  return entry.traits.tests || (isTest(entry) &&
    (imports.some(({ module }) => /^(?:pytest|unittest|testthat)/.test(module)) ||
      definitions.filter(({ name }) => /^test_/.test(name)).length > 1));
}
