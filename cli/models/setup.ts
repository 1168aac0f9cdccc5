import { defaultModels, pull } from "../../agents/models/setup.ts";
import { sizeText } from "../../core/system/words.ts";
import { importWithProgress } from "./import.ts";
import { connect } from "./ollama.ts";
import { printLine } from "../output/print.ts";
import { StatusLine } from "../terminal/status-line.ts";
import { type QualifyOptions, runQualify } from "./qualify.ts";

export async function runSetup(options: QualifyOptions & { qualify: boolean; larger?: boolean }): Promise<void> {
  using server = await connect(options);
  const wanted = await defaultModels(server, options.larger);
  const missing = wanted.filter(({ isMissing }) => isMissing);
  if (missing.length > 0) {
    const size = sizeText(missing.reduce((sum, { bytes }) => sum + bytes, 0));
    printLine(`Downloading about ${size}. If you stop, the same command goes on from there.`);
  }
  for (const { name, source, isMissing } of wanted) {
    if (isMissing && source) await importWithProgress(source, { allowRemote: options.allowRemote, name });
    else if (isMissing) {
      using status = new StatusLine();
      status.show(`Pulling ${name}`, name);
      await pull(server, name, status.showTransfer);
    }
    printLine(`${name} is installed.`);
  }
  if (options.qualify) await runQualify([], options);
  printLine("The jury is ready:  reprojury check PACKAGE");
}
