import { DEFAULT_EMBEDDINGS, DEFAULT_JURY } from "../../agents/jury/defaults.ts";
import { InputError } from "../../core/errors.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import { listModels, pullModel } from "../../core/ollama/models.ts";
import { findModel } from "../../core/ollama/names.ts";
import type { OllamaServer } from "../../core/ollama/server.ts";
import { sizeText } from "../../core/sources/fault.ts";
import { connect } from "../ollama.ts";
import { printLine } from "../output.ts";
import { StatusLine } from "../status-line.ts";
import { type QualifyOptions, runQualify } from "./qualify.ts";

export async function runSetup(options: QualifyOptions & { qualify: boolean }): Promise<void> {
  using server = await connect(options);
  const installed = await listModels(server, 10).catch((error: unknown) => {
    if (!(error instanceof OllamaFault)) throw error;
    throw new InputError(`${error.message} If it is not installed, get it from https://ollama.com/download.`);
  });
  const wanted = [...DEFAULT_JURY, DEFAULT_EMBEDDINGS];
  const missing = wanted.filter(({ name }) => !findModel(installed, name));
  if (missing.length > 0) {
    const size = sizeText(missing.reduce((sum, { bytes }) => sum + bytes, 0));
    printLine(`Downloading about ${size}. If you stop, the same command goes on from there.`);
  }
  for (const model of wanted) {
    if (missing.includes(model)) await pull(server, model.name);
    printLine(`${model.name} is installed.`);
  }
  if (options.qualify) await runQualify([], options);
  printLine("The jury is ready:  reprojury check PACKAGE");
}

async function pull(server: OllamaServer, name: string): Promise<void> {
  using status = new StatusLine();
  status.show(`Pulling ${name}`, name);
  try {
    await pullModel(server, name, status.showTransfer);
  } catch (error) {
    if (!(error instanceof OllamaFault) || error.kind !== "server-error") throw error;
    const next = /newer version/i.test(error.detail)
      ? "Update Ollama, then run this again."
      : "Run this again to go on. If Ollama's library is out of reach, use `reprojury models import`.";
    throw new InputError(`Ollama could not pull ${name}: ${error.detail.replace(/\.$/, "")}. ${next}`);
  }
}
