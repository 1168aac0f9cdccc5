import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, messageOf } from "../../system/errors.ts";
import type { ChatFormat } from "./template.ts";

/** A model's files on this machine. */
export interface Weights {
  /** Paths, by the name that Ollama knows each file by. */
  files: Map<string, string>;
  /** `jinja` is empty when the model brings no chat template. */
  format: ChatFormat;
  /** It turns text into vectors, and does not chat. */
  embeds: boolean;
}

/** With these files, sentence-transformers says how a text's tokens are pooled into one vector. */
export const MODULES = "modules.json";
export const POOLING = "1_Pooling/config.json";

const SETTINGS = new Set([
  "added_tokens.json",
  "chat_template.jinja",
  "chat_template.json",
  "config.json",
  "generation_config.json",
  MODULES,
  POOLING,
  "special_tokens_map.json",
  "tokenizer.json",
  "tokenizer.model",
  "tokenizer_config.json",
]);

/** Of the names in a model's folder, those that an import reads. Some repositories hold the weights twice. */
export function neededFiles(names: string[]): { settings: string[]; tensors: string[] } {
  const tensors = names.filter((name) => /^[\w.-]+\.safetensors$/.test(name));
  const usual = tensors.filter((name) => name.startsWith("model"));
  return { settings: names.filter((name) => SETTINGS.has(name)), tensors: usual.length > 0 ? usual : tensors };
}

/** Refuses a set of names that Ollama could not convert. `source` is what the user called it. */
export function requireConvertible(source: string, names: string[]): void {
  const lacks = neededFiles(names).tensors.length === 0
    ? "*.safetensors weights"
    : !names.includes("config.json")
    ? "config.json"
    : !names.includes("tokenizer.json") && !names.includes("tokenizer.model")
    ? "tokenizer.json"
    : undefined;
  if (lacks) {
    throw new InputError(`${source} has no ${lacks}. Import a whole model as Transformers saves it, or a GGUF file.`);
  }
}

const PART = /-\d{5}-of-(\d{5})\.gguf$/;

/** The names of all the parts of a GGUF, as llama.cpp splits one. A whole file is its own only part. */
export function ggufParts(name: string): string[] {
  const count = PART.exec(name)?.[1];
  if (!count) return [name];
  const numbered = (index: number): string => `-${String(index + 1).padStart(5, "0")}-of-${count}.gguf`;
  return Array.from({ length: Math.max(1, Number(count)) }, (_, index) => name.replace(PART, numbered(index)));
}

/** The name without a part's number and `.gguf`. */
export function ggufStem(name: string): string {
  return name.replace(PART, "").replace(/\.gguf$/i, "");
}

export async function readWeights(path: string): Promise<Weights> {
  if (!statSync(path).isDirectory()) return await readGguf(path);
  const names = [...readdirSync(path), ...existsSync(join(path, POOLING)) ? [POOLING] : []];
  const { settings, tensors } = neededFiles(names);
  const ggufs = names.filter((name) => name.endsWith(".gguf"));
  if (tensors.length === 0 && new Set(ggufs.map(ggufStem)).size === 1) return await readGguf(join(path, ggufs[0]!));
  requireConvertible(path, names);
  const shards = Object.values(readSettings(path, "model.safetensors.index.json").weight_map ?? {}) as string[];
  const absent = shards.find((shard) => !names.includes(shard));
  if (absent) throw new InputError(`${path} lacks ${absent}, a part of the weights. Download the model again.`);
  readSettings(path, "config.json");
  const files = [...settings, ...tensors].filter((name) => !name.startsWith("chat_template"));
  return {
    files: new Map(files.map((name) => [name, join(path, name)])),
    format: folderFormat(path),
    embeds: folderEmbeds(path),
  };
}

export function folderEmbeds(folder: string): boolean {
  return existsSync(join(folder, MODULES));
}

export function folderFormat(folder: string): ChatFormat {
  const tokenizer = readSettings(folder, "tokenizer_config.json");
  const separate = join(folder, "chat_template.jinja");
  const given = existsSync(separate)
    ? readFileSync(separate, "utf8")
    : tokenizer.chat_template ?? readSettings(folder, "chat_template.json").chat_template;
  const jinja = Array.isArray(given) ? given.find(({ name }) => name === "default")?.template : given;
  return {
    jinja: typeof jinja === "string" ? jinja : "",
    bos: tokenizer.add_bos_token === false ? tokenText(tokenizer.bos_token) : "",
    eos: tokenText(tokenizer.eos_token),
  };
}

async function readGguf(anyPart: string): Promise<Weights> {
  const parts = ggufParts(basename(anyPart)).map((name) => join(dirname(anyPart), name));
  const absent = parts.find((part) => !existsSync(part));
  if (absent) throw new InputError(`${absent}, a part of the weights, is missing. Download the model again.`);
  // Only the first part has the tokenizer and the template.
  const path = parts[0]!;
  const { gguf } = await import("@huggingface/gguf");
  const { metadata } = await gguf(path, { allowLocalFile: true }).catch((error: unknown) => {
    throw new InputError(
      `${path} is not a whole GGUF file (${messageOf(error)}). For safetensors weights, name their folder.`,
    );
  });
  const values = metadata as Record<string, unknown>;
  if (Number(values["split.count"] ?? 1) > parts.length) {
    throw new InputError(`${path} is one part of a split model. Name the parts as in NAME-00001-of-00002.gguf.`);
  }
  const tokens = (values["tokenizer.ggml.tokens"] ?? []) as string[];
  const token = (kind: string): string => tokens[Number(values[`tokenizer.ggml.${kind}_token_id`])] ?? "";
  return {
    files: new Map(parts.map((part) => [basename(part).replace(/[^\w.-]/g, "_").replace(/(\.gguf)?$/, ".gguf"), part])),
    format: {
      jinja: String(values["tokenizer.chat_template"] ?? ""),
      bos: values["tokenizer.ggml.add_bos_token"] === false ? token("bos") : "",
      eos: token("eos"),
    },
    embeds: Object.keys(values).some((key) => key.endsWith(".pooling_type")),
  };
}

function readSettings(folder: string, name: string): Record<string, unknown> {
  const path = join(folder, name);
  try {
    return existsSync(path) ? { ...JSON.parse(readFileSync(path, "utf8")) } : {};
  } catch (error) {
    throw new InputError(`${path} cannot be read as JSON (${messageOf(error)}). Download the model again.`);
  }
}

function tokenText(token: unknown): string {
  return typeof token === "string" ? token : (token as { content?: string } | null | undefined)?.content ?? "";
}
