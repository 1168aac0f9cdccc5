/** Runs code that nobody vouches for. It sees the system's programs, its mounts and its granted hosts, and no more. */
import { statfsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../system/errors.ts";
import { type Log, type OutputListener, type ProcessOutcome, runBounded } from "./bounded-process.ts";
import { type Bound, type Bounds, boundsWith, DEFAULT_DISK_BYTES } from "./bounds.ts";
import { bubblewrapArguments, findBubblewrap, refusalIn, rootOnlyFiles, systemView } from "./bubblewrap.ts";
import type { Launch } from "./confinement.ts";
import type { Environment } from "./environment.ts";
import { SYSTEM_FOLDERS } from "./installation.ts";
import { orUndefined, traceLinks } from "./paths.ts";
import { FileView } from "./view.ts";

export interface Mount {
  /** A file or folder on this machine. Never one that confined code could have replaced by a link. */
  source: string;
  /** Where it is inside. */
  target: string;
  writable?: boolean;
}

export interface SandboxRequest {
  command: readonly string[];
  /** The working folder, inside. */
  folder: string;
  /** On top of PATH, HOME, TMPDIR and LANG. None of the user's own get in. */
  variables?: Environment;
  mounts?: readonly Mount[];
  /** `host`, `host:port` or `*.domain`, reached through a proxy. `*` is the whole network. Default: no network. */
  hosts?: readonly string[];
  bounds?: Partial<Bounds>;
  /** How much of each stream's start is kept, besides its tail. Default: 1 MiB. */
  logBytes?: number;
  /** Gets all output as it comes, also past `logBytes`. */
  onOutput?: OutputListener;
  /** Ends the run, which then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface SandboxOutcome {
  /** 128 plus the signal's number, if one ended it. As in a shell, 127 if there is no such program or folder. */
  exitCode: number;
  seconds: number;
  /** Undefined if it was not measured, as for a run of a few milliseconds. */
  peakMemoryBytes?: number;
  /** The bound that it went past. It has then failed, whatever its exit code. */
  exceeded?: Bound;
  /** The bounds that held, with the defaults filled in. */
  bounds: Bounds;
  /** The first few `host:port` that the proxy refused. */
  refusedHosts: string[];
  stdout: Log;
  stderr: Log;
}

export interface Sandbox {
  kind: "bubblewrap" | "podman" | "docker";
  /** Throws `InputError` with the code `no-sandbox` if the sandbox fails, which is no fault of the command. */
  run(request: SandboxRequest): Promise<SandboxOutcome>;
}

/** Empty, and thrown away afterwards, unless something is mounted there. */
export const SANDBOX_HOME = "/home/sandbox";
export const SANDBOX_PATH = "/usr/local/bin:/usr/bin:/bin";
export const SANDBOX_VARIABLES = { PATH: SANDBOX_PATH, HOME: SANDBOX_HOME, TMPDIR: "/tmp", LANG: "C.UTF-8" };
const ENTER = 'cd -- "$1" || exit 127; shift; exec "$@"';

/**
 * Bubblewrap, or else podman or Docker. Throws `InputError` with the code `no-sandbox`, and how to get one. `caller`
 * gives the PATH and the user's proxy.
 */
export async function findSandbox(caller: Environment = Deno.env.toObject()): Promise<Sandbox> {
  const bubblewrap = await findBubblewrap(caller.PATH);
  if ("problem" in bubblewrap) return await (await import("./container/run.ts")).insteadOf(bubblewrap, caller);
  const view = systemView();
  view.rules.set(SANDBOX_HOME, "scratch");
  if (caller.HOME && isLocalHome(traceLinks(caller.HOME).real)) view.hide(caller.HOME);
  for (const path of Deno.uid() === 0 ? rootOnlyFiles() : []) view.hide(path);
  return sandboxOf("bubblewrap", caller, ({ command, variables, mounts, network, bounds }) => {
    const shown = new FileView(view);
    // Often a link into /run.
    if (network) shown.show("/etc/resolv.conf");
    const argv = [
      bubblewrap.path,
      // Not in bubblewrap's own environment, where LD_PRELOAD would take effect outside the sandbox.
      ...Object.entries({ ...SANDBOX_VARIABLES, ...variables }).flatMap((variable) => ["--setenv", ...variable]),
      ...bubblewrapArguments(shown, { folder: "/", network, mounts, bounds }),
      ...command,
    ];
    return { launch: { argv, folder: "/", environment: {}, contained: true } };
  });
}

/** Some systems keep home folders under /usr. A service account's may be /bin itself, which must stay. */
function isLocalHome(home: string): boolean {
  return !SYSTEM_FOLDERS.includes(home) && !/\/s?bin$/.test(home);
}

/** A request, with the way to its hosts worked into its command, variables and mounts. */
export interface Job {
  command: string[];
  variables: Environment;
  mounts: Mount[];
  /** Whether it gets the whole network. */
  network: boolean;
  bounds: Bounds;
}

export interface Prepared {
  launch: Launch;
  /** Adds what only this kind of sandbox can tell. */
  finish?(outcome: ProcessOutcome): Promise<ProcessOutcome>;
  cleanUp?(): Promise<void>;
}

export function noSandbox(message: string): InputError {
  return new InputError(message, { code: "no-sandbox" });
}

/** What every kind of sandbox shares. `prepare` says how this kind starts a job. */
export function sandboxOf(kind: Sandbox["kind"], caller: Environment, prepare: (job: Job) => Prepared): Sandbox {
  return {
    kind,
    async run({ hosts = [], logBytes = 2 ** 20, onOutput, signal, ...request }) {
      signal?.throwIfAborted();
      const network = hosts.includes("*");
      const isRelayed = hosts.length > 0 && !network;
      if (isRelayed && Deno.build.os !== "linux") {
        throw noSandbox("Only on Linux can code be held to named hosts. To let it reach all, add --allow-net '*'.");
      }
      using relay = isRelayed ? await (await import("./network/relay.ts")).openRelay(hosts, caller) : undefined;
      const mounts = [...request.mounts ?? [], ...relay?.mounts ?? []];
      assertNoLinkOnTheWay(mounts);
      const writable = mounts.filter(({ writable }) => writable).map(({ source }) => traceLinks(source).real);
      const bounds = boundsWith({ ...request.bounds, diskBytes: request.bounds?.diskBytes ?? diskToSpare(writable) });
      const command = [...relay?.prefix ?? [], "/bin/sh", "-c", ENTER, "sh", request.folder, ...request.command];
      const prepared = prepare({
        command,
        variables: { ...request.variables, ...relay?.variables },
        mounts,
        network,
        bounds,
      });
      try {
        const launch = { writable, ...prepared.launch, bounds };
        const ran = await runBounded(launch, { timeoutSeconds: bounds.seconds, logBytes, onOutput, signal });
        signal?.throwIfAborted();
        const refusal = refusalIn(ran);
        if (refusal) throw noSandbox(`The sandbox did not start: ${refusal}`);
        const { timedOut: _, ...outcome } = await prepared.finish?.(ran) ?? ran;
        return { ...outcome, bounds, refusedHosts: [...relay?.refused ?? []] };
      } finally {
        await prepared.cleanUp?.();
      }
    },
  };
}

/** The default bound never fills a disk. */
function diskToSpare(folders: readonly string[]): number {
  const free = folders.flatMap((folder) => orUndefined(() => statfsSync(folder)) ?? []).map((disk) =>
    disk.bavail * disk.bsize
  );
  return Math.min(DEFAULT_DISK_BYTES, ...free.map((bytes) => Math.floor(bytes * 0.8)));
}

/** A mount's place is made from outside, so a link that an earlier run left on the way could lead anywhere. */
function assertNoLinkOnTheWay(mounts: readonly Mount[]): void {
  for (const outer of mounts.filter(({ writable }) => writable)) {
    for (const { target } of mounts.filter(({ target }) => target.startsWith(`${outer.target}/`))) {
      const place = join(traceLinks(outer.source).real, target.slice(outer.target.length));
      if (traceLinks(place).links.length > 0) {
        throw noSandbox(`Nothing can be mounted at ${target}, which is now a link.`);
      }
    }
  }
}
