import type { Command } from "commander";
import { measureClassifier } from "../../benchmarks/classifier/suite.ts";
import { addRemoteOption, hostOf, type RemoteOption } from "../models/ollama.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { addRunOptions, type RunOptions } from "./options.ts";
import { runSuite } from "./run-suite.ts";

interface Options extends RunOptions, RemoteOption {
  train?: boolean;
  mirror?: string;
  cache?: string;
}

export function register(program: Command): void {
  const command = program.command("classifier")
    .description("measure the jury's classifier on the examples that it did not train on")
    .option("--train", "train it first, and replace its weights in the source")
    .option("--mirror <dir>", "read repositories from DIR/OWNER+NAME/repo, and clone none")
    .option("--cache <dir>", "where commits are laid out (default: in your cache folder)");
  addRunOptions(addRemoteOption(command)).addHelpText(
    "after",
    examples("deno task bench classifier", "deno task bench classifier --train"),
  )
    .action(classifier);
}

async function classifier(options: Options): Promise<void> {
  const [mirror, cache] = [options.mirror, options.cache].map((path) => path && callerPath(path));
  await runSuite("classifier", options, async (session) => ({
    subject: "the test fold",
    results: [await measureClassifier({ host: hostOf(options), train: options.train, mirror, cache }, session)],
  }));
}
