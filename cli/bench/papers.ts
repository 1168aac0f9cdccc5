import type { Command } from "commander";
import { agreementResults } from "../../benchmarks/papers/agreement.ts";
import { linkResults } from "../../benchmarks/papers/links.ts";
import { readPapers } from "../../benchmarks/papers/readings.ts";
import { loadPaperSet, PAPER_SETS, type PaperSetOptions } from "../../benchmarks/papers/sets.ts";
import type { Places } from "../../benchmarks/loading/lay-out.ts";
import { shownDigests } from "../../benchmarks/running/provenance.ts";
import type { Inputs } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import { ALL_CRITERIA, CRITERIA_VERSION } from "../../criteria/catalogue.ts";
import { collect, collectIds } from "../options/arguments.ts";
import { callerFolder, callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addRunOptions, assertTotalsKept, type RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

interface Options extends PaperSetOptions, Places, RunOptions {
  only?: string[];
  disagreements?: boolean;
}

const EXAMPLES = examples(
  "deno task bench papers --disagreements --only data-splits",
  "deno task bench papers --corpus held --compare",
  "deno task bench papers --corpus my-papers.tsv --labels my-labels.tsv -o papers.html",
);

export function register(program: Command): void {
  const command = program.command("papers")
    .description("score the links and the verdicts found in papers against labels")
    .optionsGroup("What to score:")
    .option("--only <ids>", "only these criteria, separated by commas, and no links", collectIds)
    .option("--disagreements", "list each link and verdict that differs from its label")
    .optionsGroup("The papers:")
    .option(
      "--corpus <name>",
      `${PAPER_SETS.names().join(", ")}, or a manifest file; repeat it for several (default: dev and more)`,
      collect,
    )
    .option("--labels <file>", "labels, in place of those beside the manifest")
    .option("--paper <text>", "only papers whose name contains this; repeat it for several", collect)
    .option("--totals", "show and store totals alone, as is always so for held-out papers")
    .option("--mirror <dir>", "read repositories from DIR/OWNER+NAME/repo, and clone none")
    .option("--cache <dir>", "where papers are kept (default: in your cache folder)");
  addRunOptions(command).addHelpText("after", EXAMPLES).action(papers);
}

async function papers(options: Options): Promise<void> {
  const { only, disagreements } = options;
  const set = loadPaperSet({ ...options, from: callerFolder() });
  assertTotalsKept(set, { only, disagreements });
  const unknown = only?.find((name) => !ALL_CRITERIA.some(({ id, scope }) => id === name && scope === "paper"));
  if (unknown) {
    throw new InputError(
      `"${unknown}" is no criterion of a paper's text. See \`reprojury criteria list --scope paper\`.`,
    );
  }
  const [mirror, cache] = [options.mirror, options.cache].map((path) => path && callerPath(path));
  await runSuite("papers", options, async (session) => {
    const readings = await readPapers(set, { only, mirror, cache }, session);
    const digests = Object.fromEntries(readings.map(({ paper, digest }) => [paper.name, digest]));
    const inputs: Inputs = {
      digests: { ...set.digests, ...shownDigests(digests, set, "papers") },
      models: [],
      seeds: [],
      settings: { mode: "rules-only", criteria_version: CRITERIA_VERSION, ...only && { only } },
    };
    return {
      subject: [set.name, ...only ?? []].join(", "),
      results: [
        ...only ? [] : linkResults(set, readings, inputs, { disagreements }),
        ...agreementResults(set, readings, inputs, { disagreements }),
      ],
    };
  });
}
