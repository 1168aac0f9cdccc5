import { existsSync, renameSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { remove } from "../../../core/sources/cache.ts";
import { BY_HAND, tooLarge } from "../../../core/sources/fault.ts";
import { unwritablePaths } from "../../../core/sources/file-names.ts";
import { Clone, type TreeEntry } from "../../../core/sources/git/clone.ts";
import { isPlainFolder, pointersIn } from "../../../core/sources/git/placeholders.ts";
import { type Cause, causeOf, type Omission } from "../../../core/sources/left-out.ts";
import { addressFrom } from "../../../core/sources/parse/repositories.ts";
import { MAX_FILES } from "../../../core/sources/services/listing.ts";
import type { FileSystem } from "../../../core/sources/types.ts";
import { type Download, Downloader, fitInto } from "./files.ts";
import type { Job } from "./job.ts";
import { downloadLfs, type LfsServer, lfsServerOf } from "./lfs.ts";
import { type CheckedRemote, reachRemote } from "./remote.ts";
import type { Web } from "./web.ts";

const SUBMODULE = "160000";
/** At any depth. A few commits that name each other many times over would make millions. */
const MAX_SUBMODULES = 200;

/** One commit of a repository, fetched. */
export interface Fetched {
  clone: Clone;
  commit: string;
  remote: CheckedRemote;
}

export function cloneOf(remote: CheckedRemote, maxBytes: number, job: Job): Clone & Disposable {
  const folder = Deno.makeTempDirSync({ dir: job.workspace, prefix: "clone-" });
  const clone = new Clone(remote, { ...job.environment, folder, maxBytes, signal: job.signal });
  return Object.assign(clone, { [Symbol.dispose]: () => remove(folder) });
}

/** Lays out what `git clone --recursive` with Git LFS would, within the limit. A part that fails is left out. */
export class Checkout {
  readonly root: string;
  readonly omissions: Omission[] = [];
  #job: Job;
  #web: Web;
  #room: number;
  #submodules = 0;
  #pointers: { server?: LfsServer; files: Download[] }[] = [];

  constructor(job: Job, web: Web) {
    [this.#job, this.#web, this.#room] = [job, web, job.maxBytes];
    this.root = join(job.workspace, "tree");
  }

  /** Writes a commit's `folder`, or the one `file` in it, at the path `at` in the package. Then its submodules. */
  async add(fetched: Fetched, { folder = "", file = "", at = "" }): Promise<void> {
    const { clone, commit, remote } = fetched;
    const tree = (await clone.find(commit, folder))!.id;
    const listed = await clone.complete(tree);
    const wanted = file ? listed.filter(({ path }) => path === file) : listed;
    const clashes = unwritablePaths(wanted.map(({ path }) => path), this.#fileSystem());
    const entries = wanted.filter(({ path }) => !clashes.has(path));
    const size = entries.reduce((sum, { size }) => sum + size, 0);
    if (size > this.#room) throw tooLarge("its files are over", this.#job.maxBytes);
    const staged = join(this.#job.workspace, "staged");
    // What a submodule that failed has left.
    remove(staged);
    await clone.write(tree, staged, entries.length < listed.length ? entries : undefined);

    const inPackage = (path: string): string => at ? `${at}/${path}` : path;
    const files = pointersIn(staged).map(({ path, oid, size }) => ({
      path: inPackage(path),
      url: "",
      size,
      checksum: `sha256:${oid}`,
    }));
    const server = files.length > 0 ? await lfsServerOf(clone, commit, remote, at !== "") : undefined;
    const submodules = entries.filter(({ mode }) => mode === SUBMODULE);
    const addresses = submodules.length > 0 ? addressesIn(await clone.settings(commit, ".gitmodules")) : new Map();
    if (at) rmdirSync(join(this.root, at));
    renameSync(staged, join(this.root, at));
    this.#room -= size;
    this.#pointers.push({ server, files });
    for (const path of clashes) this.omissions.push({ path: inPackage(path), reason: "name-clash" });
    for (const entry of submodules) {
      const path = inPackage(entry.path);
      const address = addresses.get(folder ? `${folder}/${entry.path}` : entry.path);
      const cause = await this.#addSubmodule({ ...entry, path }, address, remote).catch(causeOf);
      this.#job.signal.throwIfAborted();
      if (cause) this.omissions.push({ path, ...cause });
    }
  }

  /** Downloads LFS files and `others`, the smallest first, and returns them all. Code has had its room by now. */
  async download(others: Download[]): Promise<Download[]> {
    const unreachable: Cause = { reason: "elsewhere", detail: "it is in Git LFS, with no http server" };
    for (const { server, files } of this.#pointers) {
      if (!server) {
        for (const file of files) file.leftOut = unreachable;
      }
    }
    const all = [...this.#pointers.flatMap(({ files }) => files), ...others];
    for (const file of all.toSorted((a, b) => (a.size ?? 0) - (b.size ?? 0)).slice(MAX_FILES)) {
      file.leftOut ??= { reason: "too-large", detail: `of ${MAX_FILES.toLocaleString("en")} files`, next: BY_HAND };
    }
    fitInto(all, this.#room);
    const downloader = new Downloader(this.root, this.#job, this.#web);
    for (const { server, files } of this.#pointers) {
      if (server) await downloadLfs(files, server, downloader, this.#job, this.#web);
    }
    await downloader.download(others);
    return all;
  }

  async #addSubmodule(
    { path, id }: TreeEntry,
    address: string | undefined,
    parent: CheckedRemote,
  ): Promise<Cause | void> {
    if (address === undefined) return { reason: "elsewhere", detail: ".gitmodules gives no address for it" };
    const url = addressFrom(parent.resolved, address);
    if (!url) return { reason: "elsewhere", detail: "a submodule's address must be http, git or ssh" };
    if (++this.#submodules > MAX_SUBMODULES) {
      return { reason: "too-large", detail: `of ${MAX_SUBMODULES} submodules`, next: BY_HAND };
    }
    if (!isPlainFolder(this.root, path) || Deno.readDirSync(join(this.root, path)).next().value) {
      return { reason: "name-clash" };
    }
    this.#job.say(`Fetching the submodule ${path}`);
    const from = { sentBy: parent.route, untrusted: true };
    const remote = await reachRemote(url.href.replace(/\/$/, ""), this.#job, this.#web, from);
    using clone = cloneOf(remote, this.#room, this.#job);
    const commit = await clone.fetch({ commit: id, path: "" }, new Map([["HEAD", id]]), false);
    await this.add({ clone, commit, remote }, { at: path });
  }

  #fileSystem(): FileSystem {
    const { environment, workspace } = this.#job;
    // The downloads' folder is `incoming`.
    return environment.fileSystem ??
      { ignoresCase: existsSync(join(workspace, "INCOMING")), windows: Deno.build.os === "windows" };
  }
}

/** From the settings in `.gitmodules`, each submodule's address by its path. */
function addressesIn(settings: Map<string, string>): Map<string, string | undefined> {
  const paths = [...settings].filter(([key, path]) => path && /^submodule\..+\.path$/s.test(key));
  return new Map(
    paths.map(([key, path]) => [path.replace(/^\.\/|\/$/g, ""), settings.get(key.replace(/path$/, "url"))]),
  );
}
