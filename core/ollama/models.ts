import { sha256Hex } from "../system/hash.ts";
import { hasCloudName, type InstalledModel } from "./names.ts";
import { notOllama, type OllamaServer } from "./server.ts";

/** What a juror needs to know of a model before it prompts it. */
export interface ModelTraits {
  /** The most tokens that it was trained to read, where it says. */
  contextLength: number | null;
  chats: boolean;
  /** `switchable` thinking can be turned off without losing the reply's schema. */
  thinking: "none" | "switchable" | "fixed";
  cloud: boolean;
  /** In billions, where it says. */
  size?: number;
  /** Of its weights and template. Unlike the manifest's digest, it is the same whichever Ollama imported them. */
  fingerprint?: string;
}

export interface Transfer {
  label: string;
  done?: number;
  total?: number;
}

interface Remote {
  remote_host?: string;
  remote_model?: string;
}

export async function listModels(server: OllamaServer, seconds: number): Promise<InstalledModel[]> {
  const answer = await server.call((ollama) => ollama.list(), { seconds });
  if (!Array.isArray(answer?.models)) throw notOllama(server.host, "no list of models");
  return answer.models.map((model) => ({
    name: model.name ?? model.model,
    digest: model.digest ?? "",
    bytes: model.size ?? 0,
    parameters: model.details?.parameter_size ?? "",
    quantization: model.details?.quantization_level ?? "",
    cloud: isRemote(model as Remote) || hasCloudName(model.name ?? model.model),
  }));
}

export async function traitsOf(server: OllamaServer, model: string, seconds: number): Promise<ModelTraits> {
  const shown = await server.call((ollama) => ollama.show({ model }), { seconds, model });
  const info = (shown.model_info ?? {}) as unknown as Record<string, unknown>;
  const architecture = String(info["general.architecture"]);
  const length = info[`${architecture}.context_length`] ??
    Object.entries(info).find(([key]) => key.endsWith(".context_length"))?.[1];
  const capabilities = shown.capabilities ?? ["completion"];
  let thinking: ModelTraits["thinking"] = "none";
  if (capabilities.includes("thinking")) {
    // Older servers drop the schema along with the thinking, and gpt-oss thinks whatever it is told.
    const keepsSchema = architecture === "gemma4" || await isAtLeast(server, "0.31.2", seconds);
    thinking = keepsSchema && architecture !== "gptoss" ? "switchable" : "fixed";
  }
  const weights = shown.modelfile?.match(/(?<=^(?:FROM|ADAPTER) .{0,999}sha256-)[\da-f]{64}/gm);
  // Some templates hold the day of their import.
  const template = shown.template?.replace(/Today'?s? Date: [\w ,]*/g, "");
  return {
    size: Number(info["general.parameter_count"]) / 1e9 || undefined,
    fingerprint: weights ? sha256Hex(JSON.stringify([weights, template])) : undefined,
    contextLength: typeof length === "number" && length > 0 ? length : null,
    chats: capabilities.includes("completion"),
    thinking,
    cloud: isRemote(shown as Remote),
  };
}

export async function isAtLeast(server: OllamaServer, wanted: string, seconds: number): Promise<boolean> {
  const { version } = await server.call((ollama) => ollama.version(), { seconds });
  return version.localeCompare(wanted, "en", { numeric: true }) >= 0;
}

/** Has the server download a model from its library. The server resumes a pull that was cut off. */
export function pullModel(server: OllamaServer, model: string, onProgress: (step: Transfer) => void): Promise<void> {
  return server.call(async (ollama) => {
    for await (const { total, completed } of await ollama.pull({ model, stream: true })) {
      if (total) onProgress({ label: `Pulling ${model}`, done: completed ?? 0, total });
    }
  }, { model });
}

function isRemote(model: Remote): boolean {
  return Boolean(model.remote_host || model.remote_model);
}
