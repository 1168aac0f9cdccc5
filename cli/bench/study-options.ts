import { type Command, InvalidArgumentError, Option } from "commander";
import type { StudyRequest } from "../../benchmarks/study/study.ts";
import { InputError } from "../../core/system/errors.ts";
import { type JurorSettings, SETTING_CHOICES } from "../../core/model/jury.ts";
import { collect, oneOf, seconds, several, wholeNumber } from "../options/arguments.ts";
import { addRemoteOption, hostOf, type RemoteOption } from "../models/ollama.ts";
import { callerPath } from "../options/paths.ts";
import { addCorpusOptions, addRunOptions, corpusOf } from "./options.ts";
import type { CorpusOptions, RunOptions } from "./options.ts";

export interface StudyOptions extends CorpusOptions, RunOptions, RemoteOption {
  runs: number;
  votes: number;
  model?: string[];
  temperature?: number[];
  prompt?: JurorSettings["prompt"][];
  excerptOrder?: JurorSettings["excerptOrder"][];
  shown?: JurorSettings["shown"][];
  searches?: number[];
  jury?: "open" | "all";
  sample?: string;
  size?: number;
  dossiers?: string;
  ballots?: string[];
  seed?: number;
  minutes?: number;
  trustJury?: boolean;
  timeout?: number;
  allowCloud?: boolean;
}

const PACKAGE_OPTIONS = ["corpus", "labels", "split", "package", "totals", "jury"];

/** The options that both studies share. `factorsHeading` says whether a factor may be given several values. */
export function addStudyOptions(command: Command, layout: { runs: number; votes: number }, factorsHeading: string) {
  const choice = (flags: string, choices: readonly string[]): Option =>
    new Option(flags, `${choices[0]} (default), ${choices.slice(1).join(", ")}`).argParser(several(oneOf(choices)));
  command.argument("[packages...]", "folders or archives, in place of a corpus")
    .optionsGroup("The runs:")
    .option("--model <name>", "a juror; repeat it for several (default: the default jury)", collect)
    .option("--runs <n>", "independent runs", wholeNumber(2, 1000), layout.runs)
    .option("--votes <n>", "ballots from each model in a run", wholeNumber(1, 99), layout.votes)
    .option("--seed <n>", "repeat a study's ballots (default: a fresh seed)", wholeNumber(0, 2 ** 31))
    .option("--minutes <n>", "stop after this long; the same command goes on from there", parseMinutes)
    .option("--trust-jury", "leave qualification out")
    .option("--timeout <seconds>", "the longest wait for one answer (default: 300)", seconds())
    .option("--allow-cloud", "let excerpts go to Ollama's cloud models");
  addRemoteOption(command).optionsGroup(factorsHeading)
    .option("--temperature <t>", "from 0 to 2 (default: 0.4)", several(parseTemperature))
    .addOption(choice("--prompt <form>", SETTING_CHOICES.prompt))
    .addOption(choice("--excerpt-order <order>", SETTING_CHOICES.excerptOrder))
    .addOption(choice("--shown <part>", SETTING_CHOICES.shown))
    .option("--searches <n>", "the most searches for a ballot (default: 2)", several(wholeNumber(0, 9)))
    .optionsGroup("The dossiers:")
    .addOption(new Option("--jury <scope>", "what the rules leave open (default), or all").choices(["open", "all"]))
    .option("--sample <file>", "only those that a table of packages and criteria names")
    .option("--size <n>", "only a stratified sample of this many", wholeNumber(1, 1e6))
    .addOption(new Option("--dossiers <run>", "those that a stored study froze").conflicts(PACKAGE_OPTIONS))
    .addOption(
      new Option("--ballots <run>", "the same, and its ballots too; repeat it to join studies").argParser(collect)
        .conflicts([...PACKAGE_OPTIONS, "dossiers"]),
    );
  addRunOptions(addCorpusOptions(command));
}

export function studyRequest(packages: string[], options: StudyOptions, { labelledOnly = false } = {}): StudyRequest {
  const { temperature, prompt, excerptOrder, shown, searches, dossiers, ballots } = options;
  const runs = ballots ?? (dossiers === undefined ? undefined : [dossiers]);
  if (runs && packages.length > 0) {
    throw new InputError(
      `A stored study brings its own dossiers. Drop ${packages[0]}, or --${ballots ? "ballots" : "dossiers"}.`,
    );
  }
  return {
    source: runs ? { runs, withBallots: ballots !== undefined } : corpusOf(options, packages),
    scope: options.jury ?? "open",
    samplePath: options.sample === undefined ? undefined : callerPath(options.sample),
    size: options.size,
    labelledOnly,
    models: options.model ?? [],
    factors: { prompt, temperature, excerptOrder, shown, searches },
    draws: options.runs * options.votes,
    seed: options.seed,
    trust: options.trustJury ?? false,
    minutes: options.minutes,
    host: hostOf(options),
    allowCloud: options.allowCloud ?? false,
    timeoutSeconds: options.timeout,
  };
}

function parseTemperature(text: string): number {
  if (/^(?:\d*\.)?\d+$/.test(text) && Number(text) <= 2) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 2, such as 0.4.");
}

function parseMinutes(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number of minutes above 0.");
}
