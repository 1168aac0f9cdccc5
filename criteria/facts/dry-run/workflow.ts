import { isDeep } from "./purposes.ts";
import type { Access } from "../code/accesses.ts";
import type { Code } from "../code/code.ts";
import type { CallGraph } from "../code/graph.ts";
import { PIPELINE_FILE } from "../code/recipes.ts";
import type { Source } from "../code/source.ts";
import type { Mention } from "../docs/mentions.ts";
import { unionOf } from "../lookups.ts";
import { isAddress } from "../paths.ts";
import { type Entry, isTest } from "../tree.ts";
import { uniqueBy } from "../words.ts";
import type { DryRun } from "./dry-run.ts";
import { ROOT } from "./machine.ts";

/** The code that the docs tell a reader to run or describe, plus what it calls; or all code but tests, if they name none. */
export interface Workflow {
  /** The files that the reader is told to run. */
  readonly starts: readonly Entry[];
  readonly sources: readonly Source[];
  has(entry: Entry): boolean;
}

/** Their imports do not name files one by one, so a program is taken whole. */
const BUILT_WHOLE = /^(?:Java|Rust|C\/C\+\+|Scala|Kotlin|Go|C#|Fortran|Haskell|OCaml)$/;

export function workflowOf(
  { runs, inputs, shipped: { tree } }: DryRun,
  code: Code,
  graph: CallGraph,
  mentions: readonly Mention[],
): Workflow {
  const documented = runs.filter(({ step }) => step?.passage && (step.isSure || !isDeep(step.entry)));
  const started = new Set(
    documented.flatMap(({ step, loads }) =>
      step!.kind === "run" ? loads.filter(({ entry }) => entry === step!.entry).map(({ loaded }) => loaded) : []
    ),
  );
  const starts = [...started];
  // `test.py` at the top of a project usually scores a model, and is run like any script.
  const own = code.sources.filter(({ entry }) => !isTest(entry) || (started.has(entry) && !entry.traits.tests));
  if (starts.length === 0) return withSources(starts, own.length > 0 ? own : code.sources);

  // A script that the docs describe, or a folder that they say to run, is offered to the reader as well.
  const codeByFolder = Map.groupBy(tree.withRole("code"), ({ folder }) => folder);
  const described = unionOf(mentions.map(({ files, folder, sentence }) => {
    const isRun = folder !== undefined && /\b(?:run|execute|knit|notebooks?)\b/i.test(sentence);
    return isRun ? codeByFolder.get(folder) ?? [] : files;
  }));
  // A Makefile names scripts that the documented goals do not run.
  const loaded = documented.flatMap(({ loads }) => loads.map(({ loaded }) => loaded)).filter(({ name }) =>
    !PIPELINE_FILE.test(name)
  );
  // The reader cannot do without a script that makes a step's input, though the docs leave it out.
  const needed = inputs.flatMap(({ read, status, maker }) =>
    status === "missing" && read.run.step?.number && maker?.run.start ? [maker.run.start] : []
  );
  const reached = graph.reachedFrom([...loaded, ...needed, ...[...described].filter(({ role }) => role === "code")]);
  return withSources(starts, own.filter(({ entry, language }) => reached.has(entry) || BUILT_WHOLE.test(language)));
}

function withSources(starts: readonly Entry[], sources: readonly Source[]): Workflow {
  const entries = new Set(sources.map(({ entry }) => entry));
  return { starts, sources, has: (entry) => entries.has(entry) };
}

/** Where the code reads, writes and downloads data, whichever run meets it. */
export function accessesIn({ events }: DryRun): Access[] {
  const accesses = events.flatMap(({ action, kind, entry, line, spelled, address }): Access[] => {
    if (entry.role === "doc" || kind === "code") return [];
    if (action === "download" || isAddress(spelled)) {
      return address || action === "read" ? [{ entry, line, kind: "fetch", path: address ?? spelled }] : [];
    }
    return action === "read" || action === "write"
      ? [{ entry, line, kind: action, path: spelled.replace(`${ROOT}/`, "") }]
      : [];
  });
  return uniqueBy(accesses, ({ entry, line, kind, path }) => `${kind} ${line} ${entry.path}\n${path}`);
}

/** So that what many files share is placed where a reviewer first meets it. */
export function inOrderOfSteps(sources: readonly Source[], { runs }: DryRun): Source[] {
  const firstSteps = new Map<Entry, number>();
  for (const { step, loads } of runs) {
    if (step?.number) { for (const { loaded } of loads) firstSteps.getOrInsert(loaded, step.number); }
  }
  const stepOf = ({ entry }: Source): number => firstSteps.get(entry) ?? Number.MAX_SAFE_INTEGER;
  return sources.toSorted((a, b) => stepOf(a) - stepOf(b));
}
