import type { Package } from "../../core/package/types.ts";
import { type Code, parseCode } from "./code/code.ts";
import type { Source } from "./code/source.ts";
import { type Data, gatherData } from "./data/data.ts";
import { type Dependencies, gatherDependencies } from "./dependencies/dependencies.ts";
import { needsOf } from "./dependencies/needs.ts";
import { Docs } from "./docs/docs.ts";
import { type Link, linksIn } from "./docs/links.ts";
import { type Mention, mentionsIn } from "./docs/mentions.ts";
import { type DocSentence, sentencesOfDocs } from "./docs/sentences.ts";
import { type DryRun, dryRunOf } from "./dry-run/dry-run.ts";
import { type Environment, gatherEnvironment } from "./environment/environment.ts";
import type { PaperFacts } from "./paper/paper.ts";
import { gatherSensitive, type Sensitive } from "./sensitive.ts";
import { loadPrograms } from "./programs/programs.ts";
import { profileStudy, type Study } from "./study/study.ts";
import type { Sentences } from "./text/sentences.ts";
import { Tree, type TreeOptions } from "./tree.ts";
import type { Access } from "./code/accesses.ts";
import { type DocumentedCommand, documentedCommands, toldToRun } from "./docs/commands.ts";
import { CallGraph } from "./code/graph.ts";
import { Modules } from "./code/modules.ts";
import { recipesIn } from "./code/recipes.ts";
import { accessesIn, inOrderOfSteps, type Workflow, workflowOf } from "./dry-run/workflow.ts";

/** All that detectors know of a package. */
export interface Facts {
  readonly tree: Tree;
  readonly docs: Docs;
  /** The guides again, for asking questions. */
  readonly sentences: Sentences<DocSentence>;
  readonly links: readonly Link[];
  readonly mentions: readonly Mention[];
  readonly commands: readonly DocumentedCommand[];
  /** Scripts that prose tells the reader to run, which may be absent. */
  readonly told: readonly Mention[];
  readonly code: Code;
  readonly recipes: readonly Source[];
  readonly modules: Modules;
  readonly graph: CallGraph;
  readonly workflow: Workflow;
  readonly dryRun: DryRun;
  /** The reads, writes and downloads of all the code. */
  readonly accesses: readonly Access[];
  readonly dependencies: Dependencies;
  readonly environment: Environment;
  readonly data: Data;
  readonly study: Study;
  /** Credentials and personal data, from all the text that the package ships. */
  readonly sensitive: Sensitive;
  /** It may say whether a criterion applies. It is never evidence that the package meets one. */
  readonly paper?: PaperFacts;
}

export async function gatherFacts(
  pkg: Package,
  { paper, searchesAllText = true, ...options }: TreeOptions & { paper?: PaperFacts; searchesAllText?: boolean } = {},
): Promise<Facts> {
  const tree = new Tree(pkg, options);
  // First, as it tells `mask` the values that no pattern would find.
  const sensitive = await gatherSensitive(pkg, tree, searchesAllText, paper);
  const docs = new Docs(tree);
  const links = linksIn(docs);
  const mentions = mentionsIn(docs, tree);
  const commands = documentedCommands(docs, mentions, tree);
  const told = toldToRun(mentions, docs);
  const code = await parseCode(tree, new Set(mentions.flatMap(({ files }) => files)));
  const recipes = recipesIn(tree);
  const modules = new Modules(tree);
  const sources = [...code.sources, ...recipes];
  const graph = new CallGraph(tree, sources, modules);
  const { run: runProgram } = await loadPrograms(tree, code);
  const dryRun = dryRunOf({ tree, docs, links, mentions, commands, told, code, graph, runProgram });
  const workflow = workflowOf(dryRun, code, graph, mentions);
  const accesses = accessesIn(dryRun);
  const [needs, allNeeds] = [
    needsOf(inOrderOfSteps(workflow.sources, dryRun), tree, modules),
    needsOf(code.sources, tree, modules),
  ];
  const dependencies = gatherDependencies({
    tree,
    docs,
    sources,
    commands,
    needs,
    allNeeds,
    languages: code.languages,
  });
  const environment = await gatherEnvironment({ tree, docs, code, dryRun, dependencies });
  const data = gatherData(tree);
  const study = profileStudy({ tree, docs, code, workflow, accesses, data });
  return {
    tree,
    docs,
    sentences: sentencesOfDocs(docs.guides),
    links,
    mentions,
    commands,
    told,
    code,
    recipes,
    modules,
    graph,
    workflow,
    dryRun,
    accesses,
    dependencies,
    environment,
    data,
    study,
    sensitive,
    paper,
  };
}
