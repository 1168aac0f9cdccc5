import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../system/errors.ts";
import { isAtLeast, listModels, traitsOf, type Transfer } from "../models.ts";
import { findModel, hasCloudName, type InstalledModel } from "../names.ts";
import type { OllamaServer } from "../server.ts";
import { convert, isConvertedHere } from "./convert.ts";
import { createModel, type Creation, requireArchitecture } from "./create.ts";
import { download, type Hub, type HubFile, listFiles, parseRepository, prepareFolder, type Repository } from "./hub.ts";
import { type ChatFormat, type OllamaTemplate, ollamaTemplate } from "./template.ts";
import {
  folderEmbeds,
  folderFormat,
  ggufParts,
  ggufStem,
  neededFiles,
  readWeights,
  requireConvertible,
} from "./weights.ts";

export interface ImportRequest {
  /** As the user gave it: a Hugging Face name, a folder or a GGUF file. */
  source: string;
  /** Where `source` would be, if it is on this machine. */
  path: string;
  /** Default: the source's own name, in lower case. */
  name?: string;
  /** The GGUF file to take from a repository. */
  file?: string;
  quantize?: string;
  /** A Jinja chat template, in place of the model's own. */
  jinja?: string;
  /** Replace a model that has this name already. */
  force?: boolean;
  hub: Hub;
  /** Downloads wait here until the import succeeds. */
  downloads: string;
  onProgress(step: Transfer): void;
}

export interface Imported {
  model: InstalledModel;
  /** False when a model of that name was there already, and was left alone. */
  created: boolean;
  chats: boolean;
}

/** Makes an Ollama model, with its chat template and stops, from files here or on Hugging Face. */
export async function importModel(server: OllamaServer, request: ImportRequest): Promise<Imported> {
  const repository = repositoryOf(request);
  const name = request.name ?? nameFor(request.file ?? repository?.name ?? request.path, request.quantize);
  if (!/^(\w[\w-]{0,79}\/)?\w[\w.-]{0,79}(:\w[\w.-]{0,79})?$/.test(name) || hasCloudName(name)) {
    throw new InputError(
      `${JSON.stringify(name)} cannot name a local model. Give one such as my-model:7b with --name.`,
    );
  }
  const present = findModel(await listModels(server, 10), name);
  if (present && !request.force) {
    return { model: present, created: false, chats: present.cloud || (await traitsOf(server, present.name, 10)).chats };
  }

  const folder = repository && join(request.downloads, repository.name.replace("/", "+"));
  const path = repository ? await fetchModel(server, repository, folder!, request) : request.path;
  const { files, format, embeds } = await readWeights(path);
  await requireJoining(server, [...files.keys()]);
  const insistOnTemplate = !embeds && request.jinja !== undefined;
  const creation = {
    name,
    files,
    quantize: request.quantize,
    insistOnTemplate,
    ...!embeds && templateFor(format, request),
  };
  const config = files.get("config.json");
  if (config && isConvertedHere(config)) await createConverted(server, creation, request);
  else await createModel(server, creation, request.onProgress);
  const model = findModel(await listModels(server, 10), name);
  if (!model) throw new InputError(`Ollama reported success, but does not list ${name}. Its log says more.`);
  if (folder) rmSync(folder, { recursive: true });
  return { model, created: true, chats: !embeds };
}

async function createConverted(server: OllamaServer, creation: Creation, request: ImportRequest): Promise<void> {
  requireEightBits(request);
  mkdirSync(request.downloads, { recursive: true });
  const folder = mkdtempSync(join(request.downloads, "converted-"));
  try {
    const path = join(folder, "model.gguf");
    convert(creation.files, path, request.onProgress);
    const files = new Map([["model.gguf", path]]);
    await createModel(server, { ...creation, files, quantize: undefined }, request.onProgress);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function requireEightBits({ source, quantize = "q8_0" }: ImportRequest): void {
  if (quantize === "q8_0") return;
  throw new InputError(`${source} converts only to q8_0. Leave out --quantize, or import a GGUF build of it.`);
}

function repositoryOf({ source, path, hub, file }: ImportRequest): Repository | undefined {
  if (source !== "" && existsSync(path)) {
    if (file !== undefined) throw new InputError("--file picks from a Hugging Face repository. Name the file itself.");
    return undefined;
  }
  const repository = /\.gguf$/.test(source) ? undefined : parseRepository(source, hub);
  if (repository) return repository;
  throw new InputError(
    `${JSON.stringify(source)} is no file or folder here, nor a Hugging Face name such as owner/model. ` +
      "For a model in Ollama's library, use `ollama pull`.",
  );
}

function nameFor(source: string, quantize: string | undefined): string {
  const name = ggufStem(basename(source)).toLowerCase().replace(/[^\w.-]+/g, "-").replace(/^\W+/, "");
  return quantize ? `${name}:${quantize}` : name;
}

/** Downloads the small files first, so that a model which cannot be imported is refused before its weights come. */
async function fetchModel(
  server: OllamaServer,
  repository: Repository,
  folder: string,
  request: ImportRequest,
): Promise<string> {
  const files = await listFiles(repository);
  prepareFolder(folder, files);
  const names = files.map(({ name }) => name);
  const fetchAll = async (wanted: string[]): Promise<void> => {
    for (const file of files.filter(({ name }) => wanted.includes(name))) {
      await download(repository, file, folder, request.onProgress);
    }
  };
  const { settings, tensors } = neededFiles(names);
  const ggufs = files.filter(({ name }) => name.endsWith(".gguf") && !name.includes("mmproj"));
  if (request.file !== undefined || (tensors.length === 0 && ggufs.length > 0)) {
    const { name } = chooseGguf(repository, ggufs, request.file);
    const parts = ggufParts(name);
    const absent = parts.find((part) => !names.includes(part));
    if (absent) {
      throw new InputError(`${repository.name} lacks ${absent}, a part of the weights. Choose another --file.`);
    }
    await requireJoining(server, parts);
    await fetchAll(parts);
    return join(folder, name);
  }
  requireConvertible(repository.name, names);
  await fetchAll(settings);
  const config = join(folder, "config.json");
  if (isConvertedHere(config)) requireEightBits(request);
  else await requireArchitecture(server, new Uint8Array(readFileSync(config)));
  if (!folderEmbeds(folder)) templateFor(folderFormat(folder), request);
  await fetchAll(tensors);
  return folder;
}

async function requireJoining(server: OllamaServer, names: string[]): Promise<void> {
  if (ggufParts(names[0]!).length === 1 || await isAtLeast(server, "0.30", 10)) return;
  throw new InputError(
    `${ggufStem(names[0]!)} comes in ${names.length} parts, which Ollama joins only from version 0.30. ` +
      "Update Ollama, or join them with `llama-gguf-split --merge`.",
  );
}

function chooseGguf(repository: Repository, ggufs: HubFile[], wanted: string | undefined): HubFile {
  const firsts = ggufs.filter(({ name }) => ggufParts(name)[0] === name);
  const fourBit = firsts.filter(({ name }) => /q4_k_m$/i.test(ggufStem(name)));
  // Some repositories hold the same weights both whole and split.
  const usual = firsts.length === 1
    ? firsts[0]
    : fourBit.find(({ name }) => ggufParts(name).length === 1) ?? fourBit[0];
  const chosen = wanted === undefined ? usual : ggufs.find(({ name }) => name === wanted);
  if (chosen) return chosen;
  if (ggufs.length === 0) throw new InputError(`${repository.name} has no GGUF file. Leave out --file.`);
  const choices = firsts.map(({ name }) => name).join(", ");
  throw new InputError(`Choose one of the GGUF files in ${repository.name} with --file: ${choices}`);
}

function templateFor(format: ChatFormat, { jinja = format.jinja, source }: ImportRequest): OllamaTemplate {
  if (jinja !== "") return ollamaTemplate({ ...format, jinja });
  throw new InputError(
    `${source} has no chat template, so it is probably a base model, which cannot follow a juror's instructions. ` +
      "Import its instruction-tuned version, or give a Jinja template with --template FILE.",
  );
}
