import { Buffer } from "node:buffer";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bytesIn } from "../cache.ts";
import { BY_HAND, CHECK_ADDRESS, isFault, RetrievalFault, tooLarge, TRY_LATER } from "../fault.ts";
import type { Environment } from "../types.ts";
import { type GitOutcome, runGit } from "./command.ts";
import { faultOfGit } from "./failure.ts";
import { parseRefs, type Refs, type Revision } from "./revision.ts";

/** Enough for a listing of half a million files, which is all that the reader takes. */
const MAX_LISTING_BYTES = 64 * 1024 * 1024;
const WATCH_MS = 200;
const RETRY_SECONDS = 2;
/** Servers pack, and git unpacks, without a byte to show for it. */
const GIT_STALL_FACTOR = 5;
const PASSED_ON = /^(?:PATH|SystemRoot|GIT_EXEC_PATH|GIT_SSL_CA(?:INFO|PATH)|SSL_CERT_(?:FILE|DIR))$/i;
const PASSED_ON_FOR_SSH = /^(?:HOME|USERPROFILE|SSH_AUTH_SOCK|GIT_SSH(?:_COMMAND|_VARIANT)?)$/;
const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.autocrlf=false",
  "core.protectHFS=true",
  // Without it, Git for Windows cannot write a path of over 260 characters.
  "core.longpaths=true",
  "credential.helper=",
  // The redirects were followed and checked beforehand. This also keeps git from a dumb server's other stores.
  "http.followRedirects=false",
  "fetch.unpackLimit=1",
  "gc.auto=0",
  "maintenance.auto=false",
];
/** Outranks every `.gitattributes`, so that files are written byte for byte as they were committed. */
const NO_CONVERSION = "* -text -eol -crlf -ident -filter -working-tree-encoding\n";
const ALL_REFS = ["+refs/heads/*:refs/fetched/heads/*", "+refs/tags/*:refs/fetched/tags/*"];

/** A repository that may be reached, and how. */
export interface Remote {
  url: string;
  protocol: "http" | "https" | "git" | "ssh" | "file";
  /** Served as plain files, so only whole histories can be had. */
  dumb?: boolean;
  /** Further settings. They go by the environment, as they may hold a token. */
  settings?: [name: string, value: string][];
  env?: Record<string, string>;
}

export interface CloneOptions extends Pick<Environment, "env" | "stallSeconds" | "wait"> {
  /** An empty folder. */
  folder: string;
  maxBytes: number;
  signal: AbortSignal;
}

export interface TreeEntry {
  mode: string;
  id: string;
  path: string;
  size: number;
}

/** A bare repository for one fetch, which knows nothing of the user's git settings. Calls throw `RetrievalFault`. */
export class Clone {
  #remote: Remote;
  #options: CloneOptions;
  #gitFolder: string;
  #env: Record<string, string>;

  constructor(remote: Remote, options: CloneOptions) {
    this.#remote = remote;
    this.#options = options;
    this.#gitFolder = join(options.folder, "git");
    this.#env = environmentFor(remote, options);
  }

  /** The branches and tags, and `also` if it is another ref's full name. */
  async refs(also?: string): Promise<Refs> {
    const patterns = ["HEAD", "refs/heads/*", "refs/tags/*", ...also?.startsWith("refs/") ? [also] : []];
    return parseRefs(await this.#git(["ls-remote", "--", this.#remote.url, ...patterns]));
  }

  /** Fetches as little as the server allows, and returns the commit. `sparse` leaves contents for `complete`. */
  async fetch({ ref, commit }: Revision, refs: Refs, sparse: boolean): Promise<string> {
    const idLength = refs.values().next().value?.length ?? 40;
    await this.#git(["init", "--bare", "--quiet", "--template=", ...idLength > 40 ? ["--object-format=sha256"] : []]);
    mkdirSync(join(this.#gitFolder, "info"), { recursive: true });
    Deno.writeTextFileSync(join(this.#gitFolder, "info", "attributes"), NO_CONVERSION);
    await this.#git(["config", "remote.origin.url", this.#remote.url]);
    const { dumb } = this.#remote;
    const shallow = dumb ? [] : ["--depth=1", ...sparse ? ["--filter=blob:none"] : []];
    if (ref) {
      await this.#fetch(shallow, [`+${ref}:refs/fetched/wanted`]);
      // The branch may have moved since it was listed.
      return await this.#commitOf("refs/fetched/wanted");
    }
    try {
      if (commit.length === idLength) {
        await this.#fetch(shallow, [commit]);
        return await this.#commitOf(commit);
      }
    } catch (error) {
      if (!isFault(error, "not-found")) throw error;
    }
    // No server takes a shortened commit, and some take only what a branch or a tag names.
    await this.#fetch(dumb ? [] : ["--filter=blob:none"], ALL_REFS);
    return await this.#commitOf(commit);
  }

  /** What `path` is in `commit`. It needs no file's content. */
  async find(commit: string, path: string): Promise<{ type: string; mode: string; id: string } | undefined> {
    if (path === "") return { type: "tree", mode: "040000", id: `${commit}^{tree}` };
    if (/(?:^|\/)\.{0,2}(?:\/|$)|\0/.test(path)) return undefined;
    const [, mode, type, id] = /^(\d+) (\w+) (\w+)\t/.exec(await this.#git(["ls-tree", "-z", commit, "--", path])) ??
      [];
    return id ? { mode: mode!, type: type!, id } : undefined;
  }

  /** Fetches the contents that `tree` still lacks, in one request, and lists it. */
  async complete(tree: string): Promise<TreeEntry[]> {
    const reached = await this.#git(["rev-list", "--objects", "--missing=print", tree]);
    const missing = reached.match(/(?<=^\?)[a-f\d]+$/gm);
    if (missing) await this.#fetchContents(missing);
    return (await this.#git(["ls-tree", "-rlz", tree])).split("\0").filter(Boolean).map((line) => {
      const [, mode, id, size, path] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(line)!;
      return { mode: mode!, id: id!, size: Number(size) || 0, path: path! };
    });
  }

  /** The settings in a file at the top of `commit`, such as `.gitmodules`. Empty if it is absent or malformed. */
  async settings(commit: string, name: string): Promise<Map<string, string>> {
    const found = await this.find(commit, name);
    if (found?.type !== "blob") return new Map();
    if ((await this.#run(["cat-file", "-e", found.id])).failure !== undefined) await this.#fetchContents([found.id]);
    // With `--blob`, git would stumble over a byte order mark that it skips in a checkout.
    const input = (await this.#git(["cat-file", "blob", found.id])).replace(/^\ufeff/, "");
    const { stdout } = await this.#run(["config", "--file", "-", "--no-includes", "--null", "--list"], { input });
    return new Map(
      Buffer.from(stdout).toString().split("\0").map((line) => line.split(/\n(.*)/s, 2) as [string, string]),
    );
  }

  /**
   * Writes `tree`, or `only` these of its entries, into the new folder `into`. Git refuses a path that would leave it,
   * or pass through a symlink.
   */
  async write(tree: string, into: string, only?: TreeEntry[]): Promise<void> {
    mkdirSync(into, { mode: 0o700 });
    const input = only?.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join("");
    await this.#git(["--work-tree", into, ...only ? ["update-index", "-z", "--index-info"] : ["read-tree", tree]], {
      input,
    });
    await this.#git(["--work-tree", into, "checkout-index", "--all", "--force"], { watched: false });
  }

  #fetchContents(ids: string[]): Promise<void> {
    // Told of the commit that we have, the server would think that we have its files too.
    const withoutNegotiation = ["-c", "fetch.negotiationAlgorithm=noop"];
    return this.#fetch(["--filter=blob:none", "--stdin"], [], withoutNegotiation, ids.join("\n") + "\n");
  }

  async #commitOf(name: string): Promise<string> {
    const { stdout, failure } = await this.#run(["rev-parse", "--verify", "--quiet", `${name}^{commit}`]);
    if (failure === undefined) return Buffer.from(stdout).toString().trim();
    const what = name.startsWith("refs/")
      ? "that revision is not a commit"
      : `the repository has no commit ${name.slice(0, 12)}`;
    throw new RetrievalFault("not-found", `${what}.`, CHECK_ADDRESS);
  }

  async #fetch(flags: string[], wanted: string[], before: string[] = [], input?: string): Promise<void> {
    const args = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...flags, "--", "origin", ...wanted];
    const { maxBytes, wait, signal } = this.#options;
    const first = await this.#run([...before, ...args], { input });
    if (first.failure !== undefined) {
      const fault = faultOfGit(first);
      if (fault.kind !== "unreachable") throw fault;
      await wait(RETRY_SECONDS, signal);
      // What the broken try left would count against the limit.
      const packs = join(this.#gitFolder, "objects", "pack");
      for (const name of readdirSync(packs)) if (name.startsWith("tmp_")) rmSync(join(packs, name));
      await this.#git([...before, ...args], { input });
    }
    if (this.#fetchedBytes() > maxBytes) throw tooLarge("the repository is over", maxBytes);
  }

  async #git(args: string[], options?: { input?: string; watched?: boolean }): Promise<string> {
    const outcome = await this.#run(args, options);
    if (outcome.failure !== undefined) throw faultOfGit(outcome);
    return Buffer.from(outcome.stdout).toString();
  }

  /** Git has no limit on what it downloads, so its folder is watched. */
  async #run(args: string[], { input = "", watched = true } = {}): Promise<GitOutcome> {
    const { maxBytes, stallSeconds } = this.#options;
    const watch = new AbortController();
    let [size, grewAt] = [0, performance.now()];
    const timer = setInterval(() => {
      const now = this.#fetchedBytes();
      if (now !== size) [size, grewAt] = [now, performance.now()];
      if (size > maxBytes) watch.abort(tooLarge("the repository is over", maxBytes));
      if (!watched || performance.now() - grewAt < GIT_STALL_FACTOR * stallSeconds * 1000) return;
      watch.abort(
        new RetrievalFault("unreachable", `git got nothing for ${GIT_STALL_FACTOR * stallSeconds} s.`, TRY_LATER),
      );
    }, WATCH_MS);
    const settings = [...SETTINGS, "protocol.allow=never", `protocol.${this.#remote.protocol}.allow=always`];
    try {
      return await runGit([...settings.flatMap((one) => ["-c", one]), "--git-dir", this.#gitFolder, ...args], {
        env: this.#env,
        clearEnv: true,
        input,
        maxOutputBytes: MAX_LISTING_BYTES,
        signal: AbortSignal.any([this.#options.signal, watch.signal]),
      });
    } catch (error) {
      if (error instanceof RangeError) throw new RetrievalFault("too-large", "it has too many files or refs.", BY_HAND);
      if (!(error instanceof Deno.errors.NotFound)) throw error;
      throw new RetrievalFault("this-machine", "it needs git, which is not on the PATH.", "Install git.");
    } finally {
      clearInterval(timer);
    }
  }

  #fetchedBytes(): number {
    return bytesIn(join(this.#gitFolder, "objects"));
  }
}

function environmentFor({ protocol, settings = [], env }: Remote, options: CloneOptions): Record<string, string> {
  const passed = (name: string): boolean =>
    PASSED_ON.test(name) || (protocol === "ssh" && PASSED_ON_FOR_SSH.test(name));
  return {
    // The user's home would bring `.netrc` with it.
    HOME: options.folder,
    ...options.env.GIT_SSH ? {} : { GIT_SSH_COMMAND: "ssh -o BatchMode=yes" },
    ...Object.fromEntries(Object.entries(options.env).filter(([name, value]) => value && passed(name))),
    LC_ALL: "C",
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_CONFIG_COUNT: `${settings.length}`,
    ...Object.fromEntries(settings.flatMap(([name, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, name],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ])),
    ...env,
  };
}
