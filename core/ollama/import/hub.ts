import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, messageOf } from "../../system/errors.ts";
import { fetchFailureOf } from "../../sources/redact.ts";
import type { Transfer } from "../models.ts";
import { MODULES, POOLING } from "./weights.ts";

export interface Hub {
  /** `https://huggingface.co`, or a mirror of it. */
  endpoint: string;
  token?: string;
}

export interface Repository {
  hub: Hub;
  /** `owner/name` */
  name: string;
  revision: string;
}

export interface HubFile {
  name: string;
  size: number;
  /** Large files are listed with the SHA-256 of their content, and small ones with their Git object's id. */
  checksum: { kind: "sha256" | "git"; hex: string };
}

const STALL_SECONDS = 300;
const ATTEMPTS = 3;

/** Reads `owner/name`, `owner/name@revision` or the address of the model's page. */
export function parseRepository(source: string, hub: Hub): Repository | undefined {
  const short = source.replace(/^(https?:\/\/)?(huggingface\.co|hf\.co)\//, "").replace(/\/$/, "");
  const match = /^(\w[\w.-]*\/\w[\w.-]*)(?:(?:@|\/tree\/)(\w[\w./-]*))?$/.exec(short);
  return match ? { hub, name: match[1]!, revision: match[2] ?? "main" } : undefined;
}

/** The files at the top of the repository, and the one below it that a model of embeddings needs. */
export async function listFiles(repository: Repository): Promise<HubFile[]> {
  const top = await listFolder(repository, "");
  const pooling = top.some(({ name }) => name === MODULES) ? await listFolder(repository, `/${dirname(POOLING)}`) : [];
  return [...top, ...pooling.filter(({ name }) => name === POOLING)];
}

async function listFolder(repository: Repository, folder: string): Promise<HubFile[]> {
  const path = `api/models/${repository.name}/tree/${encodeURIComponent(repository.revision)}${folder}`;
  let entries: { type: string; path: string; size: number; oid: string; lfs?: { oid: string } }[];
  try {
    entries = [...await (await get(repository, path, {}, AbortSignal.timeout(60_000))).json()];
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot reach ${repository.hub.endpoint} (${fetchFailureOf(error)}). Check the connection.`);
  }
  return entries.filter(({ type, path }) => type === "file" && (/^\w[\w.-]*$/.test(path) || path === POOLING)).map((
    entry,
  ) => ({
    name: entry.path,
    size: entry.size,
    checksum: entry.lfs ? { kind: "sha256", hex: entry.lfs.oid } : { kind: "git", hex: entry.oid },
  }));
}

/** Makes `folder` ready, clearing what an earlier try left of files that the repository no longer has. */
export function prepareFolder(folder: string, files: HubFile[]): void {
  try {
    for (const name of ["", ...files.map(({ name }) => dirname(name))]) {
      mkdirSync(join(folder, name), { recursive: true });
    }
    const current = files.flatMap((file) => [file.name.split("/")[0], partialName(file)]);
    for (const name of readdirSync(folder)) {
      if (!current.includes(name)) rmSync(join(folder, name), { recursive: true });
    }
  } catch (error) {
    throw new InputError(`Cannot download into ${folder} (${messageOf(error)}). Set XDG_CACHE_HOME to another folder.`);
  }
}

/** Brings one file into `folder` and checks it, going on from what an earlier try left there. */
export async function download(
  repository: Repository,
  file: HubFile,
  folder: string,
  onProgress: (step: Transfer) => void,
): Promise<void> {
  const target = join(folder, file.name);
  if (existsSync(target) && await matches(target, file)) return;
  const partial = join(folder, partialName(file));
  for (let attempt = 1; !existsSync(partial) || statSync(partial).size < file.size; attempt++) {
    try {
      await fetchRest(repository, file, partial, onProgress);
      break;
    } catch (error) {
      if (error instanceof InputError) throw error;
      if (attempt < ATTEMPTS) continue;
      throw new InputError(
        `The download of ${file.name} broke off (${
          fetchFailureOf(error)
        }). Run the command again: it goes on from there.`,
      );
    }
  }
  if (!await matches(partial, file)) {
    rmSync(partial);
    throw new InputError(`${file.name} does not match its published checksum, and was deleted. Run the command again.`);
  }
  renameSync(partial, target);
}

/** Named after its content, so that the start of one version is never joined to the end of another. */
function partialName({ name, checksum }: HubFile): string {
  return `${name}.${checksum.hex.replace(/\W/g, "").slice(0, 12)}.part`;
}

async function fetchRest(
  repository: Repository,
  file: HubFile,
  partial: string,
  onProgress: (step: Transfer) => void,
): Promise<void> {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(new Error(`no data for ${STALL_SECONDS} s`)), STALL_SECONDS * 1e3);
  let timer = watch();
  try {
    const had = existsSync(partial) ? statSync(partial).size : 0;
    const path = `${repository.name}/resolve/${encodeURIComponent(repository.revision)}/${file.name}`;
    const response = await get(repository, path, had > 0 ? { Range: `bytes=${had}-` } : {}, stalled.signal);
    const resumed = response.status === 206;
    let done = resumed ? had : 0;
    using output = await Deno.open(partial, { create: true, write: true, append: resumed, truncate: !resumed });
    for await (const chunk of response.body ?? []) {
      for (let written = 0; written < chunk.length;) written += await output.write(chunk.subarray(written));
      done += chunk.length;
      clearTimeout(timer);
      timer = watch();
      onProgress({ label: `Downloading ${file.name}`, done, total: file.size });
      if (done > file.size) return;
    }
    if (done < file.size) throw new Error(`${done} of ${file.size} bytes came`);
  } finally {
    clearTimeout(timer);
  }
}

async function get(
  { hub, name, revision }: Repository,
  path: string,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<Response> {
  const authorization: Record<string, string> = hub.token ? { Authorization: `Bearer ${hub.token}` } : {};
  const response = await fetch(`${hub.endpoint}/${path}`, { headers: { ...headers, ...authorization }, signal });
  if (response.ok) return response;
  await response.body?.cancel();
  const { status } = response;
  const code = response.headers.get("x-error-code");
  if (code === "GatedRepo") {
    throw new InputError(`${name} is gated. Accept its terms at ${hub.endpoint}/${name}, then set HF_TOKEN.`);
  }
  if (code === "RevisionNotFound") throw new InputError(`${name} has no revision ${revision}. Check its spelling.`);
  // The hub answers 401 for a name that does not exist, so as not to give private ones away.
  if (status === 401 || status === 404) {
    throw new InputError(
      `${name} was not found, on this machine or at ${hub.endpoint}. Check its spelling; a private model needs HF_TOKEN.`,
    );
  }
  if (status === 403) {
    throw new InputError(`${hub.endpoint} refuses access to ${name} (HTTP 403). If it is gated, set HF_TOKEN.`);
  }
  throw new InputError(`${hub.endpoint} answered HTTP ${status} for ${name}. Run the command again later.`);
}

async function matches(path: string, { size, checksum }: HubFile): Promise<boolean> {
  if (statSync(path).size !== size) return false;
  const hash = checksum.kind === "git" ? createHash("sha1").update(`blob ${size}\0`) : createHash("sha256");
  for await (const chunk of (await Deno.open(path)).readable) hash.update(chunk);
  return hash.digest("hex") === checksum.hex;
}
