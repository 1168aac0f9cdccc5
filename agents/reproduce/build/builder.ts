/**
 * Builds layers in the sandbox, and caches them by what went into them. An environment is a few layers: a conda prefix,
 * a virtual environment, an R library. Only installers that run no package's code may write the shared downloads.
 * Any other command can write its own layer alone, which shares no file with another.
 */
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { boundText } from "../../../core/sandbox/bounds.ts";
import type { Environment } from "../../../core/sandbox/environment.ts";
import { infoOf, orUndefined } from "../../../core/sandbox/paths.ts";
import { type Sandbox, SANDBOX_PATH, type SandboxOutcome } from "../../../core/sandbox/sandbox.ts";
import { removeTree } from "../../../core/sandbox/workspace.ts";
import { cacheFolder } from "../../../core/system/cache-folder.ts";
import { canonicalJson, sha256Hex } from "../../../core/system/hash.ts";
import { listOf } from "../../../core/system/words.ts";
import { DAY_MS, downloadsLock, pruneCache, sizeOf } from "./cache.ts";
import { BuildError, isUnreachable, noTool, unreachable } from "./failures.ts";
import { hostsOf, withoutLogins } from "./registries.ts";
import { type Tool, Tools } from "./tools.ts";
import type { BuildFailure, BuiltEnvironment, EnvironmentMount } from "./types.ts";

export interface BuildOptions {
  sandbox: Sandbox;
  /** The user's variables, which lead to their tools, their settings and the cache. */
  caller: Environment;
  /** `target` is where steps see it. */
  package: { folder: string; digest: string; target: string };
  /** Whether to go on to other routes after one that fails by the package's fault. */
  repair: boolean;
  /** Asks the registries again about routes that failed lately. */
  retry?: boolean;
  /** More hosts to grant, such as one that a mirror sends its downloads on to. */
  hosts?: readonly string[];
  signal?: AbortSignal;
  onProgress?(line: string): void;
}

/** A share of an environment. */
export type Piece = Pick<BuiltEnvironment, "mounts" | "path" | "variables" | "packages" | "lacks" | "notes">;

/** An earlier piece comes first on the PATH, and its variables and versions win. */
export function combined(...given: readonly Partial<Piece>[]): Piece {
  const mounts = new Map(given.flatMap(({ mounts = [] }) => mounts).map((mount) => [mount.target, mount]));
  return {
    mounts: [...mounts.values()],
    path: [...new Set(given.flatMap(({ path = [] }) => path))],
    variables: Object.assign({}, ...given.map(({ variables }) => variables).reverse()),
    packages: Object.assign({}, ...given.map(({ packages }) => packages).reverse()),
    lacks: given.flatMap(({ lacks = [] }) => lacks),
    notes: [...new Set(given.flatMap(({ notes = [] }) => notes))],
  };
}

export interface Command {
  /** For `sh -e`, in the layer. */
  script: string;
  args?: readonly string[];
  /** What it runs on, read-only. */
  over?: Partial<Piece>;
  variables?: Environment;
  registries?: readonly string[];
  /** `downloads` is only for installers that run no package's code. Default: `layer`. */
  writes?: "downloads" | "layer" | "nothing";
  /** The cause of a failure, from what was printed. */
  explain(output: string): BuildFailure;
}

/** Changes with the way that layers are made. */
const FORMAT = 1;
const LAYERS = "/environment";
export const DOWNLOADS = `${LAYERS}/downloads`;
const MAX_OUTPUT_BYTES = 2 ** 24;
const MAX_LOG = 3000;
const CERTIFICATES = "/tools/certificates.pem";

export class Builder {
  readonly tools: Tools;
  /** The system's programs are this machine's, which is not so in a container. */
  readonly seesMachine: boolean;
  wasCached = true;
  readonly #root: string;

  constructor(readonly options: BuildOptions) {
    this.tools = new Tools(options.caller, options.package.folder);
    this.seesMachine = options.sandbox.kind === "bubblewrap";
    this.#root = cacheFolder("environments", (name) => options.caller[name]);
  }

  /** An installer of the user's. Those of another system than Linux do not run in a container, whose image must bring one. */
  installer(name: "uv" | "micromamba" | "pixi"): Tool | undefined {
    if (Deno.build.os === "linux") return this.tools.tool(name);
    return name === "micromamba" ? { path: name, mounts: [] } : undefined;
  }

  /** The layer for `recipe`, with what `make` returned when it filled it. `what` is shown if that takes an install. */
  async layer<Value>(
    recipe: object,
    what: string | undefined,
    make: (layer: EnvironmentMount) => Value | Promise<Value>,
  ): Promise<EnvironmentMount & { value: Value }> {
    const { sandbox, retry, hosts, signal, onProgress } = this.options;
    const key = sha256Hex(canonicalJson([FORMAT, sandbox.kind, Deno.build.arch, recipe])).slice(0, 24);
    const layer = { source: join(this.#root, "layers", key), target: `${LAYERS}/${key}` };
    const record = join(this.#root, "records", `${key}.json`);
    for (const folder of ["records", "layers/downloads"]) {
      Deno.mkdirSync(join(this.#root, folder), { recursive: true, mode: 0o700 });
    }
    // The system frees it if we are killed, and the next holder then clears what was half built.
    using lock = Deno.openSync(join(this.#root, "records", `${key}.lock`), { create: true, write: true });
    while (!lock.tryLockSync(true)) await delay(100, undefined, { signal }).catch(() => signal!.throwIfAborted());

    const kept = orUndefined(() => JSON.parse(Deno.readTextFileSync(record)));
    if (kept?.failure && !retry && !hosts?.length && Date.now() - kept.at < DAY_MS) throw new BuildError(kept.failure);
    if (kept && !kept.failure && infoOf(layer.source)) {
      Deno.utimeSync(record, new Date(), new Date());
      return { ...layer, value: kept.value };
    }
    if (what) {
      this.wasCached = false;
      onProgress?.(`Installing ${what}`);
      pruneCache(this.#root);
    }
    for (const path of [record, layer.source]) removeTree(path);
    Deno.mkdirSync(layer.source);
    try {
      const value = await make(layer);
      Deno.writeTextFileSync(record, JSON.stringify({ value, bytes: sizeOf(layer.source) }));
      return { ...layer, value };
    } catch (error) {
      removeTree(layer.source);
      // What the user can mend on this machine is tried again at once.
      if (error instanceof BuildError && /^(?:conflict|not-found|no-binary|other-system)$/.test(error.failure.kind)) {
        Deno.writeTextFileSync(record, JSON.stringify({ failure: error.failure, at: Date.now() }));
      }
      throw error;
    }
  }

  /** Returns what it printed. Throws `BuildError`. */
  async run(layer: EnvironmentMount, command: Command): Promise<string> {
    const { sandbox, caller, signal, hosts = [] } = this.options;
    const { script, args = [], registries = [], writes = "layer", explain } = command;
    const over = combined(command.over ?? {});
    const certificates = [
      caller.SSL_CERT_FILE,
      caller.PIP_CERT,
      caller.REQUESTS_CA_BUNDLE,
      caller.CURL_CA_BUNDLE,
      "/etc/ssl/certs/ca-certificates.crt",
      "/etc/pki/tls/certs/ca-bundle.crt",
    ]
      .find((path) => path && infoOf(path)?.isFile);
    const variables = Object.entries({
      ...over.variables,
      PATH: [...over.path, SANDBOX_PATH].join(":"),
      NO_COLOR: "1",
      ...certificates &&
        Object.fromEntries(
          ["SSL_CERT_FILE", "PIP_CERT", "CURL_CA_BUNDLE", "MAMBA_SSL_VERIFY", "JULIA_SSL_CA_ROOTS_PATH"].map((
            name,
          ) => [name, CERTIFICATES]),
        ),
      ...command.variables,
    });
    // Files can be linked, rather than copied, only within one mount.
    const own = writes === "downloads"
      ? { source: join(this.#root, "layers"), target: LAYERS }
      : { source: layer.source, target: layer.target };
    using lock = writes === "downloads" ? downloadsLock(this.#root) : undefined;
    await lock?.lock(false);
    const outcome = await sandbox.run({
      command: ["sh", "-ec", `exec 2>&1\n${script}`, "sh", ...args],
      folder: layer.target,
      variables: Object.fromEntries(
        variables.map(([name, value]) => [name, writes === "downloads" ? value! : withoutLogins(value!)]),
      ),
      mounts: [
        { ...own, writable: writes !== "nothing" },
        ...over.mounts.filter(({ target }) => target !== layer.target),
        ...certificates ? [{ source: certificates, target: CERTIFICATES }] : [],
      ],
      hosts: registries.length > 0 ? [...hostsOf(registries), ...hosts] : [],
      logBytes: MAX_OUTPUT_BYTES,
      signal,
    });
    const { content, truncated, tail } = outcome.stdout;
    const output = withoutLogins(new TextDecoder().decode(content) + (truncated ? `\n${tail}` : ""));
    if (outcome.exitCode === 0 && !outcome.exceeded) return output;
    if (!this.seesMachine && /micromamba: not found/.test(output)) {
      throw noTool("The sandbox's image has no micromamba.", "Name one that has in REPROJURY_SANDBOX_IMAGE.");
    }
    throw new BuildError(
      failureOf(
        outcome,
        output,
        () => registries.length > 0 && isUnreachable(output) ? unreachable(registries) : explain(output),
      ),
    );
  }
}

/** `explain` is asked only if the sandbox was not the cause. */
export function failureOf(
  { exceeded, bounds, refusedHosts }: SandboxOutcome,
  output: string,
  explain: () => BuildFailure,
): BuildFailure {
  const log = output.trim().slice(-MAX_LOG);
  if (exceeded) {
    const message = `The install was ended at its limit of ${boundText(exceeded, bounds)}.`;
    return { kind: "limit", fault: "machine", message, fix: "Try it on a larger machine.", log };
  }
  if (refusedHosts.length === 0) return { ...explain(), log };
  const message = `The install tried to reach ${listOf(refusedHosts)}, and a build reaches only the registries.`;
  return { kind: "refused-host", fault: "machine", message, fix: "If you trust it, grant it with --allow-net.", log };
}
