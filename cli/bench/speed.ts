import type { Command } from "commander";
import { loadPeer } from "../../benchmarks/peers/peer.ts";
import { speedAtExtremes, speedOfSearch, speedOnCorpus, speedWithGrowth } from "../../benchmarks/speed/suite.ts";
import { collect, oneOf, seconds, several, wholeNumber } from "../options/arguments.ts";
import { callerFolder } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addCorpusOptions, addRunOptions, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

const PARTS = ["packages", "growth", "extremes", "search"];
const LARGEST_FACTOR = 1000;

interface Options extends CorpusOptions, RunOptions {
  part?: string[];
  sizes: number[];
  peer?: string[];
  rounds: number;
  timeout: number;
}

const EXAMPLES = examples(
  "deno task bench speed --corpus dev --split all --part packages --peer rrdoctor",
  'deno task bench speed my-package --part packages --peer "other-checker --quiet {}"',
);

export function register(program: Command): void {
  const command = program.command("speed")
    .description("time rules-only checks, beside sha256sum and any peer")
    .argument("[sources...]", "folders or archives, in place of a corpus")
    .optionsGroup("What to time:")
    .option(
      "--part <names>",
      "packages, growth, extremes (100,000 files and 1 GB), or search (1 GB of text); default: all",
      several(oneOf(PARTS)),
    )
    .option("--sizes <factors>", "for growth, multiples of a usual package", parseFactors, [1, 10, 100])
    .option("--peer <peer>", "rrdoctor, a peer file, or a command with {} for the package", collect)
    .option("--rounds <n>", "runs of each command, of which the median counts", wholeNumber(1), 3)
    .option("--timeout <seconds>", "the longest wait for one command", seconds(), 300);
  addRunOptions(addCorpusOptions(command)).addHelpText("after", EXAMPLES).action(speed);
}

async function speed(sources: string[], options: Options): Promise<void> {
  const corpus = corpusOf(options, sources);
  const parts = PARTS.filter((part) => options.part?.includes(part) ?? true);
  const peers = (options.peer ?? []).map((named) => loadPeer(named, callerFolder()));
  const racing = { peers, rounds: options.rounds, limitSeconds: options.timeout };
  await runSuite("speed", options, async (session) => ({
    subject: parts.map((part) => part === "packages" ? corpus.name : part).join(", "),
    results: [
      ...parts.includes("packages") ? [await speedOnCorpus(corpus, racing, session)] : [],
      ...parts.includes("growth") ? [await speedWithGrowth(options.sizes, racing, session)] : [],
      ...parts.includes("extremes") ? [await speedAtExtremes(racing, session)] : [],
      ...parts.includes("search") ? [await speedOfSearch(racing, session)] : [],
    ],
  }));
}

function parseFactors(list: string): number[] {
  return several(wholeNumber(1, LARGEST_FACTOR))(list).sort((a, b) => a - b);
}
