import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_VOTES } from "../../core/model/jury.ts";
import { seconds, wholeNumber } from "./arguments.ts";

export interface JuryFlags {
  rulesOnly?: boolean;
  model?: string[];
  votes?: number;
  jury?: "open" | "all";
  trustJury?: boolean;
  embeddings?: string | false;
}

export interface ServerFlags {
  timeout?: number;
  allowRemote?: boolean;
  allowCloud?: boolean;
}

export function addJuryOptions(command: Command): Command {
  return command.optionsGroup("The jury:")
    .addOption(
      new Option("--rules-only", "ask no model").conflicts(["model", "votes", "jury", "trustJury", "embeddings"]),
    )
    .option("--model <name>", "a juror; repeat it for several (default: the default jury)", collectModel)
    .option("--votes <n>", "ballots on each passage or criterion", wholeNumber(1, MAX_VOTES))
    .addOption(
      new Option("--jury <scope>", "vote on what the rules leave open (default), or all").choices(["open", "all"]),
    )
    .option("--trust-jury", "let models judge whole criteria without qualifying")
    .option(
      "--embeddings <model>",
      "a model that finds passages by meaning too (default: that of `models setup`)",
    )
    .option("--no-embeddings", "find passages by words alone");
}

export function addServerOptions(command: Command): Command {
  return command
    .option("--timeout <seconds>", "the longest wait for one answer of a model", seconds())
    .option("--allow-remote", "let excerpts go to an Ollama server on another machine")
    .option("--allow-cloud", "let excerpts go to Ollama's cloud models");
}

function collectModel(name: string, earlier: string[] = []): string[] {
  if (name.trim() === "") throw new InvalidArgumentError("Give a model's name. See `reprojury models list`.");
  return [...new Set([...earlier, name])];
}
