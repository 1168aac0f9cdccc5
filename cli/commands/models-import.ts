import { readFileSync } from "node:fs";
import { cacheFolder } from "../../core/cache-folder.ts";

import { InputError, messageOf } from "../../core/errors.ts";
import { type Imported, importModel } from "../../core/ollama/import/import.ts";
import { callerPath } from "../paths.ts";
import { connect, say, type ServerOptions, sizeText, StatusLine } from "./models-shared.ts";

export interface ImportOptions extends ServerOptions {
  name?: string;
  file?: string;
  quantize?: string;
  template?: string;
  force?: boolean;
}

export async function runImport(source: string, options: ImportOptions): Promise<void> {
  const { model, created, chats } = await importWithProgress(source, options);
  say(
    created
      ? `Imported ${model.name} (${model.quantization}, ${sizeText(model.bytes)}).`
      : `Ollama already has a model ${model.name}, which was left as it is. --force replaces it; --name picks another.`,
  );
  if (!chats) return say(`Use it:   reprojury check PACKAGE --embeddings ${model.name}`);
  say(`Test it:  reprojury models qualify ${model.name}`);
  say(`Use it:   reprojury check PACKAGE --model ${model.name}`);
}

async function importWithProgress(source: string, options: ImportOptions): Promise<Imported> {
  const { name, file, quantize, force, template } = options;
  using server = await connect(options);
  using status = new StatusLine();
  return await importModel(server, {
    source,
    path: callerPath(source),
    name,
    file,
    quantize,
    force,
    jinja: template === undefined ? undefined : readTemplate(template),
    hub: {
      endpoint: (Deno.env.get("HF_ENDPOINT") || "https://huggingface.co").replace(/(?<!\/)\/+$/, ""),
      token: Deno.env.get("HF_TOKEN") || undefined,
    },
    downloads: cacheFolder("downloads"),
    onProgress: status.transfer,
  });
}

function readTemplate(path: string): string {
  try {
    return readFileSync(callerPath(path), "utf8");
  } catch (error) {
    throw new InputError(`Cannot read the template ${path}: ${messageOf(error)}`);
  }
}
