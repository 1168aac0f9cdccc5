import type { Code } from "../code/code.ts";
import type { CallGraph } from "../code/graph.ts";
import type { Link } from "../docs/links.ts";
import type { Tree } from "../tree.ts";
import { uniqueBy } from "../words.ts";
import { entryPoints } from "./entry-points.ts";
import { Explanations } from "./explanations.ts";
import { type FileModel, type Input, inputsOf } from "./inputs.ts";
import type { RunProgram } from "./machine.ts";
import { problemsOf, type RunProblem } from "./problems.ts";
import { Products } from "./products.ts";
import { documentedSteps, inferredSteps, type Step, type StepInputs } from "./steps.ts";
import type { FileEvent, Run } from "./trace.ts";
import { walkRest, walkSteps } from "./walk.ts";
import { World } from "./world.ts";

/** What would happen if a reader followed the docs. Nothing is executed. */
export interface DryRun extends FileModel {
  /** The route to the results, in order. */
  readonly steps: readonly Step[];
  /** One for each step, on the route or off it, and one for each script that no step reaches. */
  readonly runs: readonly Run[];
  readonly events: readonly FileEvent[];
  readonly inputs: readonly Input[];
  readonly problems: readonly RunProblem[];
  /** Whether a path lies in a folder of the package's own container. */
  isInImage(path: string): boolean;
}

export interface DryRunInputs extends StepInputs {
  tree: Tree;
  code: Code;
  links: readonly Link[];
  /** The dry run adds the calls that it follows. */
  graph: CallGraph;
  runProgram: RunProgram;
}

export function dryRunOf(given: DryRunInputs): DryRun {
  const { tree, code, graph, runProgram } = given;
  const scripts = entryPoints(given);
  const documented = documentedSteps(given);
  const saysWhatToRun = documented.some(({ kind, purpose }) => kind === "run" && purpose === "route");
  const all = saysWhatToRun ? documented : [...documented, ...inferredSteps(scripts)];
  const steps = all.filter(({ purpose }) => purpose === "route");
  steps.forEach((step, index) => step.number = index + 1);

  const world = new World(tree, code, runProgram);
  const stepRuns = walkSteps(all, world);
  const runs = [...stepRuns, ...walkRest(stepRuns, scripts, world)];
  const loads = runs.flatMap(({ loads }) => loads).filter(({ entry }) => entry.role !== "doc");
  graph.add(
    uniqueBy(loads, ({ entry, loaded }) => `${entry.path}\n${loaded.path}`).map(({ entry, line, loaded }) => ({
      entry,
      line,
      files: [loaded],
    })),
  );
  const events = runs.flatMap(({ events }) => events);

  const downloads = events.filter(({ action, address, run, entry }) =>
    action === "download" && address !== undefined && entry.role !== "doc" &&
    (run.step || /download|fetch|get/i.test(entry.name))
  );
  const model = {
    shipped: world.shipped,
    products: new Products(events),
    explanations: new Explanations(given, downloads),
  };
  const inputs = inputsOf(runs, model);
  const problems = problemsOf(runs, inputs, model);
  return { ...model, steps, runs, events, inputs, problems, isInImage: (path) => world.mounts.isInImage(path) };
}
