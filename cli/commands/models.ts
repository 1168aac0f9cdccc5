import { type Command, Option } from "commander";
import { collectIds, seconds } from "../options/arguments.ts";
import { addRemoteOption } from "../models/ollama.ts";
import { examples } from "../terminal/program.ts";
import { formatOption } from "../output/report.ts";
import { addStoreOption } from "../options/store.ts";

export function register(program: Command): void {
  const models = program.command("models").description("set up, import, list and qualify local jurors").addHelpText(
    "after",
    examples("reprojury models setup", "reprojury models list"),
  );
  const command = (name: string, description: string): Command =>
    addRemoteOption(models.command(name).description(description));
  const timeout = (): Option =>
    new Option("--timeout <seconds>", "the longest wait for one answer (default: 300)").argParser(seconds());

  addStoreOption(command("setup", "download the default jury (5 GB, of which 2.8 GB are kept)"))
    .option("--larger", "add three larger models (14 GB), which join where they qualify")
    .option("--no-qualify", "leave qualifying to the first check")
    .addOption(timeout())
    .addHelpText("after", examples("reprojury models setup")).action(async (options) =>
      await (await import("../models/setup.ts")).runSetup(options)
    );

  command("import", "make a juror from a Hugging Face name, a safetensors folder or a GGUF file")
    .argument("<source>", "owner/model[@revision], a folder or a .gguf file")
    .option("--name <name>", "what Ollama calls the model (default: the source's name)")
    .addOption(new Option("--quantize <type>", "shrink 16-bit weights").choices(["q8_0", "q4_K_M"]))
    .option("--file <name>", "the GGUF file to take from a repository (default: its Q4_K_M)")
    .option("--template <file>", "a Jinja chat template, in place of the model's own")
    .option("--force", "replace a model of the same name")
    .addHelpText(
      "after",
      examples(
        "reprojury models import HuggingFaceTB/SmolLM2-135M-Instruct",
        "reprojury models import juror.gguf --name my-juror",
      ),
    ).action(async (source, options) => await (await import("../models/import.ts")).runImport(source, options));

  addStoreOption(command("list", "show Ollama's models, and whether their ballots count"))
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury models list")).action(async (options) =>
      await (await import("../models/list.ts")).runList(options)
    );

  addStoreOption(command("qualify", "test models on known-answer cases, to see whether their ballots should count"))
    .argument("[models...]", "default: the default jury")
    .addOption(
      new Option("--scope <scope>", "judge whole criteria of packages, or of papers").choices(["artifact", "paper"]),
    )
    .addOption(
      new Option("--question <ids>", "only these questions on passages, separated by commas").argParser(collectIds)
        .conflicts("scope"),
    )
    .option("--full", "ask every case in every wording, even once the result is certain")
    .option("--again", "forget the earlier answers")
    .option("--allow-cloud", "use a model that runs in Ollama's cloud")
    .addOption(timeout())
    .addOption(formatOption())
    .addHelpText("after", examples("reprojury models qualify llama3.1:8b --full")).action(async (names, options) =>
      await (await import("../models/qualify.ts")).runQualify(names, options)
    );
}
