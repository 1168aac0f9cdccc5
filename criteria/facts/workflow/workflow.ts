import type { Code } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import type { Mention } from "../docs/mentions.ts";
import { baseName } from "../paths.ts";
import { type Entry, isTest, type Tree } from "../tree.ts";
import type { DocumentedCommand } from "./documented.ts";
import type { CallGraph } from "./graph.ts";
import { similarlyNamed } from "./locate.ts";
import type { Modules } from "./modules.ts";
import { DOCKERFILE, PIPELINE_FILE } from "./recipes.ts";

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

export function traceWorkflow({ tree, code, graph, modules, mentions, commands, told }: WorkflowInputs): Workflow {
  const typed = commands.filter(({ kind }) => kind === "run").flatMap((command) => startedBy(command, tree, modules));
  const starts = [...new Set([...typed, ...told.flatMap(({ files }) => files.filter(({ role }) => role === "code"))])];
  // `test.py` at the top of a project usually scores a model, and is run like any script.
  const own = code.sources.filter(({ entry }) => !isTest(entry) || (starts.includes(entry) && !entry.traits.tests));
  if (starts.length === 0) return workflowOf(starts, own.length > 0 ? own : code.sources);

  // A script that the docs describe, or a folder that they say to run, is offered to the reader as well.
  const described = mentions.flatMap(({ files, folder, sentence }) => {
    const isRun = folder !== undefined && /\b(?:run|execute|knit|notebooks?)\b/i.test(sentence);
    return isRun ? tree.withRole("code").filter((entry) => entry.folder === folder) : files;
  });
  const setup = commands.flatMap(({ location }) => location?.files ?? []);
  const made = commands.filter(({ goals }) => goals).flatMap((command) =>
    startedBy(command, tree, modules).flatMap((makefile) => graph.madeBy(makefile, command.goals!))
  );
  const scripts = starts.filter(({ name }) => !PIPELINE_FILE.test(name));
  const reached = graph.reachedFrom([
    ...scripts,
    ...made,
    ...setup,
    ...described.filter(({ role }) => role === "code"),
  ]);
  return workflowOf(starts, own.filter(({ entry, language }) => reached.has(entry) || BUILT_WHOLE.test(language)));
}

function workflowOf(starts: readonly Entry[], sources: readonly Source[]): Workflow {
  const entries = new Set(sources.map(({ entry }) => entry));
  return { starts, sources, has: (entry) => entries.has(entry) };
}

export function startedBy(command: DocumentedCommand, tree: Tree, modules: Modules): readonly Entry[] {
  if (command.location?.match === "missing") {
    const renamed = similarlyNamed(tree, baseName(command.script!));
    return renamed ? [renamed] : [];
  }
  if (command.location) return command.location.files;
  if (command.module) {
    const origin = modules.python(command.module, command.folder);
    return origin.kind === "local" ? origin.files : [];
  }
  const recipes = command.goals
    ? tree.settings(PIPELINE_FILE)
    : /^(?:docker|podman)/.test(command.program)
    ? tree.settings(DOCKERFILE)
    : [];
  const here = recipes.filter(({ folder }) => folder === command.folder);
  return here.length > 0 ? here : recipes.slice(0, 1);
}
