import { cacheFolder } from "../../core/system/cache-folder.ts";
import { type Imported, importModel } from "../../core/ollama/import/import.ts";
import { decodeText } from "../../core/package/decode.ts";
import { sizeText } from "../../core/system/words.ts";
import { readBytes } from "../../core/system/table-text.ts";
import { connect, type RemoteOption } from "./ollama.ts";
import { printLine } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { StatusLine } from "../terminal/status-line.ts";

interface ImportOptions extends RemoteOption {
  name?: string;
  file?: string;
  quantize?: string;
  template?: string;
  force?: boolean;
}

export async function runImport(source: string, options: ImportOptions): Promise<void> {
  const { model, created, chats } = await importWithProgress(source, options);
  printLine(
    created
      ? `Imported ${model.name} (${model.quantization}, ${sizeText(model.bytes)}).`
      : `Ollama already has a model ${model.name}, which was left as it is. --force replaces it; --name picks another.`,
  );
  if (!chats) return printLine(`Use it:   reprojury check PACKAGE --embeddings ${model.name}`);
  printLine(`Test it:  reprojury models qualify ${model.name}`);
  printLine(`Use it:   reprojury check PACKAGE --model ${model.name}`);
}

export async function importWithProgress(source: string, options: ImportOptions): Promise<Imported> {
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
    jinja: template === undefined ? undefined : decodeText(readBytes(callerPath(template))),
    hub: {
      endpoint: (Deno.env.get("HF_ENDPOINT") || "https://huggingface.co").replace(/(?<!\/)\/+$/, ""),
      token: Deno.env.get("HF_TOKEN") || undefined,
    },
    downloads: cacheFolder("downloads"),
    onProgress: status.showTransfer,
  });
}
