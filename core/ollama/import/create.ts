import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import type { CreateRequest } from "ollama/browser";
import { InputError, messageOf } from "../../system/errors.ts";
import { sha256Hex } from "../../system/hash.ts";
import { OllamaFault } from "../fault.ts";
import type { Transfer } from "../models.ts";
import type { OllamaServer } from "../server.ts";
import type { OllamaTemplate } from "./template.ts";

export interface Creation extends Partial<OllamaTemplate> {
  name: string;
  /** Paths, by the name that Ollama knows each file by. */
  files: Map<string, string>;
  quantize?: string;
  /** The user chose the template, so the model's own will not do in its place. */
  insistOnTemplate?: boolean;
}

/**
 * From 0.30, Ollama passes over a template that has fewer capabilities than the one inside the model, and tells them
 * by the variables that it names. This names two, which no Jinja template exceeds, and writes nothing.
 */
const CAPABILITIES = "{{ if and .Tools .Suffix }}{{ end }}";

/** Hands the files to the server, which converts them into a model. */
export async function createModel(
  server: OllamaServer,
  { name, files, template, stops, quantize, insistOnTemplate }: Creation,
  onProgress: (step: Transfer) => void,
): Promise<void> {
  const digests: Record<string, string> = {};
  for (const [file, path] of files) {
    const hash = createHash("sha256");
    for await (const chunk of await read(path, `Reading ${file}`, onProgress)) hash.update(chunk);
    digests[file] = await upload(server, hash.digest("hex"), () => read(path, `Sending ${file}`, onProgress));
  }
  const isInForce = async (template: string | undefined): Promise<boolean> => {
    const request = { model: name, files: digests, template, parameters: stops && { stop: stops }, quantize };
    await create(server, request, onProgress).catch((error: unknown) => {
      throw unsupportedArchitecture(error) ?? error;
    });
    if (!insistOnTemplate) return true;
    return (await server.call((ollama) => ollama.show({ model: name }), { model: name })).template === template;
  };
  if (await isInForce(template) || await isInForce(CAPABILITIES + template)) return;
  await server.call((ollama) => ollama.delete({ model: name }), { model: name });
  throw new InputError(
    `Ollama would ignore --template and use the model's own, so ${name} was not kept. ` +
      "Start the server with OLLAMA_GO_TEMPLATE=1, and import it again.",
  );
}

/**
 * Asks the server whether it can convert the architecture that `config` names, before gigabytes are downloaded. Given
 * no tokenizer or weights, the conversion always fails; but it checks the architecture first.
 */
export async function requireArchitecture(server: OllamaServer, config: Uint8Array<ArrayBuffer>): Promise<void> {
  const empty = new Uint8Array();
  const files = {
    "config.json": await upload(server, sha256Hex(config), () => Promise.resolve(config)),
    "model.safetensors": await upload(server, sha256Hex(empty), () => Promise.resolve(empty)),
  };
  await create(server, { model: "reprojury-architecture-probe", files }, () => {}).catch((error: unknown) => {
    const refusal = unsupportedArchitecture(error);
    if (refusal) throw refusal;
  });
}

function create(
  server: OllamaServer,
  request: CreateRequest & { files: Record<string, string> },
  onProgress: (step: Transfer) => void,
): Promise<void> {
  return server.call(async (ollama) => {
    for await (const { status, completed, total } of await ollama.create({ ...request, stream: true })) {
      if (status.startsWith("converting")) onProgress({ label: "Converting" });
      if (status.startsWith("quantizing")) onProgress({ label: "Quantizing", done: completed ?? 0, total });
    }
  }, { model: request.model });
}

async function upload(server: OllamaServer, sha256: string, body: () => Promise<BodyInit>): Promise<string> {
  const digest = `sha256:${sha256}`;
  await server.call(async (_ollama, request) => {
    const present = await request(`/api/blobs/${digest}`, { method: "HEAD" });
    await present.body?.cancel();
    if (present.ok) return;
    const response = await request(`/api/blobs/${digest}`, { method: "POST", body: await body() });
    const answer = await response.text();
    if (!response.ok) throw new Error(JSON.parse(answer).error);
  });
  return digest;
}

async function read(
  path: string,
  label: string,
  onProgress: (step: Transfer) => void,
): Promise<ReadableStream<Uint8Array>> {
  const file = await Deno.open(path).catch((error: unknown) => {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  });
  const total = statSync(path).size;
  let done = 0;
  return file.readable.pipeThrough(
    new TransformStream({
      transform(chunk, output): void {
        done += chunk.length;
        onProgress({ label, done, total });
        output.enqueue(chunk);
      },
    }),
  );
}

function unsupportedArchitecture(error: unknown): InputError | undefined {
  const match = error instanceof OllamaFault && /unsupported architecture:? ?"?([\w.-]*)/.exec(error.detail);
  if (!match) return undefined;
  return new InputError(
    `This Ollama cannot convert the architecture ${match[1] || "of this model"} from safetensors. ` +
      "Import a GGUF build of the model, or pull it from Ollama's library.",
  );
}
