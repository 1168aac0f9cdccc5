/** Runs code that nobody vouches for. It sees the system's programs, its mounts and its granted hosts, and no more. */
import { InputError } from "../system/errors.ts";
import { type Log, type OutputListener, runBounded } from "./bounded-process.ts";
import { type Bound, type Bounds, boundsWith } from "./bounds.ts";
import { bubblewrapArguments, findBubblewrap, refusalIn, rootOnlyFiles, systemView } from "./bubblewrap.ts";
import type { Environment } from "./environment.ts";
import { traceLinks } from "./paths.ts";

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
  /** `host`, `host:port` or `*.domain`, reached through a proxy. Default: no network. */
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
const VARIABLES = { PATH: SANDBOX_PATH, HOME: SANDBOX_HOME, TMPDIR: "/tmp", LANG: "C.UTF-8" };

/** Throws `InputError` with the code `no-sandbox`, and how to get one. `caller` gives the PATH and the user's proxy. */
export async function findSandbox(caller: Environment = Deno.env.toObject()): Promise<Sandbox> {
  const bubblewrap = await findBubblewrap(caller.PATH);
  if ("problem" in bubblewrap) {
    const message = `Code is run only in a sandbox, and ${bubblewrap.problem}. ${bubblewrap.remedy}`;
    throw new InputError(message, { code: "no-sandbox" });
  }
  const view = systemView();
  view.rules.set(SANDBOX_HOME, "scratch");
  if (caller.HOME && view.shows(traceLinks(caller.HOME).real)) view.hide(caller.HOME);
  for (const path of Deno.uid() === 0 ? rootOnlyFiles() : []) view.hide(path);
  return {
    kind: "bubblewrap",
    async run({ command, folder, hosts = [], logBytes = 2 ** 20, onOutput, signal, ...request }) {
      signal?.throwIfAborted();
      const bounds = boundsWith(request.bounds);
      using relay = hosts.length > 0 ? await (await import("./network/relay.ts")).openRelay(hosts, caller) : undefined;
      const mounts = [...request.mounts ?? [], ...relay?.mounts ?? []];
      const variables = Object.entries({ ...VARIABLES, ...request.variables, ...relay?.variables });
      const argv = [
        bubblewrap.path,
        // Not in bubblewrap's own environment, where LD_PRELOAD would take effect outside the sandbox.
        ...variables.flatMap((variable) => ["--setenv", ...variable]),
        ...bubblewrapArguments(view, { folder: "/", network: false, mounts, bounds }),
        ...relay?.prefix ?? [],
        ...["/bin/sh", "-c", 'cd -- "$0" || exit 127; exec "$@"', folder, ...command],
      ];
      const writable = mounts.filter(({ writable }) => writable).map(({ source }) => traceLinks(source).real);
      const launch = { argv, folder: "/", environment: {}, contained: true, bounds, writable };
      const outcome = await runBounded(launch, { timeoutSeconds: bounds.seconds, logBytes, onOutput, signal });
      signal?.throwIfAborted();
      const refusal = refusalIn(outcome);
      if (refusal) throw new InputError(`The sandbox did not start: ${refusal}`, { code: "no-sandbox" });
      const { timedOut: _, ...rest } = outcome;
      return { ...rest, bounds, refusedHosts: [...relay?.refused ?? []] };
    },
  };
}
