import { type Command, InvalidArgumentError, Option } from "commander";
import { addStoreOption } from "../store-option.ts";
import { addServerOption } from "./models-shared.ts";

export function register(program: Command): void {
  const models = program.command("models").description("Set up, import, list and qualify local jurors");
  const command = (name: string, description: string): Command =>
    addServerOption(models.command(name).description(description));
  const format = (): Option => new Option("--format <format>", "how to print it").choices(["text", "json"]);
  const timeout = (): Option =>
    new Option("--timeout <seconds>", "the longest wait for one answer (default: 300)").argParser(parseSeconds);

  addStoreOption(command("setup", "Download the default jury (three models, about 14 GB) and qualify it"))
    .option("--no-qualify", "leave qualifying to the first check")
    .addOption(timeout())
    .action(async (options) => await (await import("./models-setup.ts")).runSetup(options));

  command("import", "Make a juror from a Hugging Face name, a safetensors folder or a GGUF file")
    .argument("<source>", "owner/model[@revision], a folder or a .gguf file")
    .option("--name <name>", "what Ollama calls the model (default: the source's name)")
    .addOption(new Option("--quantize <type>", "shrink 16-bit weights").choices(["q8_0", "q4_K_M"]))
    .option("--file <name>", "the GGUF file to take from a repository (default: its Q4_K_M)")
    .option("--template <file>", "a Jinja chat template, in place of the model's own")
    .option("--force", "replace a model of the same name")
    .action(async (source, options) => await (await import("./models-import.ts")).runImport(source, options));

  addStoreOption(command("list", "Show Ollama's models, and whether their ballots count"))
    .addOption(format())
    .action(async (options) => await (await import("./models-list.ts")).runList(options));

  addStoreOption(command("qualify", "Test models on known-answer cases, to see whether their ballots should count"))
    .argument("[models...]", "default: the default jury")
    .addOption(
      new Option("--scope <scope>", "the cases on packages (default), or on papers").choices(["artifact", "paper"]),
    )
    .option("--full", "ask every case, even once the result is certain")
    .option("--again", "forget the earlier answers")
    .option("--allow-cloud", "use a model that runs in Ollama's cloud")
    .addOption(timeout())
    .addOption(format())
    .action(async (names, options) => await (await import("./models-qualify.ts")).runQualify(names, options));
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && Number.isFinite(seconds))) throw new InvalidArgumentError("Give a number of seconds above 0.");
  return seconds;
}
