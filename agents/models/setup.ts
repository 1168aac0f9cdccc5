/** Installs the default jury and the model of embeddings. */
import { InputError } from "../../core/system/errors.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import { listModels, pullModel, type Transfer } from "../../core/ollama/models.ts";
import { findModel } from "../../core/ollama/names.ts";
import type { OllamaServer } from "../../core/ollama/server.ts";
import { DEFAULT_EMBEDDINGS, DEFAULT_READER, type DefaultModel, LARGER_JURORS } from "../check/jury/defaults.ts";

export async function defaultModels(
  server: OllamaServer,
  larger = false,
): Promise<(DefaultModel & { isMissing: boolean })[]> {
  const installed = await listModels(server, 10).catch((error: unknown) => {
    if (!(error instanceof OllamaFault)) throw error;
    throw new InputError(`${error.message} If it is not installed, get it from https://ollama.com/download.`);
  });
  return [DEFAULT_EMBEDDINGS, DEFAULT_READER, ...larger ? LARGER_JURORS : []]
    .map((model) => ({ ...model, isMissing: !findModel(installed, model.name) }));
}

export async function pull(server: OllamaServer, name: string, onProgress: (step: Transfer) => void): Promise<void> {
  try {
    await pullModel(server, name, onProgress);
  } catch (error) {
    if (!(error instanceof OllamaFault) || error.kind !== "server-error") throw error;
    const next = /newer version/i.test(error.detail)
      ? "Update Ollama, then run this again."
      : "Run this again to go on. If Ollama's library is out of reach, use `reprojury models import`.";
    throw new InputError(`Ollama could not pull ${name}: ${error.detail.replace(/\.$/, "")}. ${next}`);
  }
}
