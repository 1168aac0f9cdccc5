import type { Code } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import type { Mention } from "../docs/mentions.ts";
import { cached, unionOf } from "../lookups.ts";
import { type Entry, isTest, type Tree } from "../tree.ts";
import { uniqueBy } from "../words.ts";
import type { DocumentedCommand } from "../docs/commands.ts";
import type { CallGraph } from "./graph.ts";
import { renamedFrom } from "../locate.ts";
import type { Modules } from "../code/modules.ts";
import { DOCKERFILE, PIPELINE_FILE } from "../code/recipes.ts";

/** The code that the docs tell a reader to run, plus what it calls; or all code but tests, if they name none. */
export interface Workflow {
  /** The files that the reader is told to run. */
  readonly starts: readonly Entry[];
  readonly sources: readonly Source[];
  has(entry: Entry): boolean;
}

export interface WorkflowInputs {
  tree: Tree;
  code: Code;
  graph: CallGraph;
  modules: Modules;
  mentions: readonly Mention[];
  commands: readonly DocumentedCommand[];
  told: readonly Mention[];
}

/** Their imports do not name files one by one, so a program is taken whole. */
const BUILT_WHOLE = /^(?:Java|Rust|C\/C\+\+|Scala|Kotlin|Go|C#|Fortran|Haskell|OCaml)$/;
/** Each command with goals walks a whole Makefile. */
const MOST_GOALS = 300;

export function traceWorkflow({ tree, code, graph, modules, mentions, commands, told }: WorkflowInputs): Workflow {
  const startedBy = startsIn(tree, modules);
  const typed = commands.filter(({ kind }) => kind === "run").map(startedBy);
  const started = unionOf([...typed, ...told.map(({ files }) => files.filter(isCode))]);
  const starts = [...started];
  // `test.py` at the top of a project usually scores a model, and is run like any script.
  const own = code.sources.filter(({ entry }) => !isTest(entry) || (started.has(entry) && !entry.traits.tests));
  if (starts.length === 0) return workflowOf(starts, own.length > 0 ? own : code.sources);

  // A script that the docs describe, or a folder that they say to run, is offered to the reader as well.
  const codeByFolder = Map.groupBy(tree.withRole("code"), ({ folder }) => folder);
  const described = unionOf(mentions.map(({ files, folder, sentence }) => {
    const isRun = folder !== undefined && /\b(?:run|execute|knit|notebooks?)\b/i.test(sentence);
    return isRun ? codeByFolder.get(folder) ?? [] : files;
  }));
  const setup = unionOf(commands.map(({ location }) => location?.files ?? []));
  const made = uniqueBy(commands.filter(({ goals }) => goals), ({ folder, goals }) => `${folder} ${goals}`)
    .slice(0, MOST_GOALS)
    .flatMap((command) => startedBy(command).flatMap((makefile) => graph.madeBy(makefile, command.goals!)));
  const scripts = starts.filter(({ name }) => !PIPELINE_FILE.test(name));
  const reached = graph.reachedFrom([...scripts, ...made, ...setup, ...[...described].filter(isCode)]);
  return workflowOf(starts, own.filter(({ entry, language }) => reached.has(entry) || BUILT_WHOLE.test(language)));
}

function workflowOf(starts: readonly Entry[], sources: readonly Source[]): Workflow {
  const entries = new Set(sources.map(({ entry }) => entry));
  return { starts, sources, has: (entry) => entries.has(entry) };
}

function isCode({ role }: Entry): boolean {
  return role === "code";
}

/** Tells which files a command starts. */
function startsIn(tree: Tree, modules: Modules): (command: DocumentedCommand) => readonly Entry[] {
  const recipesNamed = cached((name: RegExp) => {
    const recipes = tree.settings(name);
    return { first: recipes.slice(0, 1), byFolder: Map.groupBy(recipes, ({ folder }) => folder) };
  });
  return ({ location, script, module, goals, program, folder }) => {
    if (location) return location.match === "missing" ? renamedFrom(tree, script!) : location.files;
    if (module) {
      const origin = modules.python(module, folder);
      return origin.kind === "local" ? origin.files : [];
    }
    if (!goals && !/^(?:docker|podman)/.test(program)) return [];
    const { first, byFolder } = recipesNamed(goals ? PIPELINE_FILE : DOCKERFILE);
    return byFolder.get(folder) ?? first;
  };
}
