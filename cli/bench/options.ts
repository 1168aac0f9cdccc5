import { type Command, Option } from "commander";
import { CORPORA, type Corpus, type CorpusOptions, loadCorpus } from "../../benchmarks/loading/corpus.ts";
import { InputError } from "../../core/system/errors.ts";
import { collect } from "../options/arguments.ts";
import { callerFolder } from "../options/paths.ts";
import { addStoreOption } from "../options/store.ts";
import { FORMATS, type OutputOptions } from "./deliver.ts";

export type { CorpusOptions };

export interface RunOptions extends OutputOptions {
  fresh?: boolean;
}

/** The options that `corpusOf` reads. */
export function addCorpusOptions(command: Command): Command {
  return command.optionsGroup("The packages:")
    .option("--corpus <name>", `${CORPORA.names().join(", ")}, or a manifest file; repeat it for several`, collect)
    .option("--labels <file>", "labels, in place of those beside the manifest")
    .addOption(new Option("--split <part>", "which packages (default: tuning)").choices(["tuning", "aside", "all"]))
    .option("--package <text>", "only packages whose name contains this; repeat it for several", collect)
    .option("--totals", "show and store totals alone, as is always so for held-out packages")
    .option("--mirror <dir>", "read repositories from DIR/OWNER+NAME/repo, and clone none")
    .option("--cache <dir>", "where commits are laid out (default: in your cache folder)");
}

/** `sources` are folders or archives that stand in place of a corpus. */
export function corpusOf(options: CorpusOptions, sources: string[] = []): Corpus {
  const { corpus, labels, split, package: parts, totals, mirror, cache } = options;
  return loadCorpus({ corpus, labels, split, package: parts, totals, mirror, cache, sources, from: callerFolder() });
}

/** `flags` are those that show more than totals, with their values. */
export function assertTotalsKept(corpus: Pick<Corpus, "name" | "totalsOnly">, flags: Record<string, unknown>): void {
  const given = Object.keys(flags).find((flag) => flags[flag]);
  if (corpus.totalsOnly && given) throw new InputError(`${corpus.name} gives totals only. Drop --${given}.`);
}

export function addOutputOptions(command: Command): Command {
  return addStoreOption(
    command.optionsGroup("The results:")
      .addOption(new Option("--format <format>", "default: text, or as --output ends").choices(FORMATS))
      .option("-o, --output <file>", "write them to a file as well; repeat it for several", collect)
      .option("--table <key>", "as CSV, this one table in place of all numbers")
      .option("--compare [run]", "against a stored run or a JSON file (default: the last of its kind)"),
  );
}

/** The options that `runSuite` reads. */
export function addRunOptions(command: Command): Command {
  return addOutputOptions(command).option("--fresh", "start again, and take nothing over from an interrupted run");
}
