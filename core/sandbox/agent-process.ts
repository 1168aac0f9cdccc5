import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../system/errors.ts";
import { Channel, ChannelClosed, type Handlers } from "./channel.ts";
import { separateDenoCache } from "./deno-cache.ts";
import { errorOutputOf } from "./error-output.ts";
import { denoPermissionFlags, denoPermissionSet, fitsInFlags, type Grants } from "./grants.ts";
import { endWithParent } from "./watchdog.ts";

const PROJECT = fileURLToPath(new URL("../../", import.meta.url));
/**
 * Permissions do not cover module loading, so it is closed off as well. The agents' libraries are there already:
 * Deno installs all of package.json when the supervisor starts.
 */
const NO_DOWNLOADS = ["--no-remote", "--deny-import", "--cached-only"];

/** One of our own agents, running in a process that has only its grants. */
export interface AgentProcess<Remote extends Handlers> extends AsyncDisposable {
  readonly grants: Grants;
  call: Channel<Remote>["call"];
}

export interface AgentOptions {
  /** Names the agent in errors: "package reader". */
  name: string;
  grants: Grants;
  /** Calls that the agent may make back to the supervisor. Default: none. */
  handlers?: Handlers;
  /** What a user can do if it reaches its heap limit. Without it, that is a fault of ours. */
  outOfMemory?: string;
  /** Further flags for `deno run`. */
  flags?: string[];
  /** Such as a heap limit. */
  v8Flags?: string[];
  /** The agent's `Deno.args`. */
  args?: string[];
}

/** Starts the module at `entry`, which must call `serveSupervisor`. Disposing of the result ends the process. */
export function startAgent<Remote extends Handlers>(entry: URL, options: AgentOptions): AgentProcess<Remote> {
  const { name, grants, handlers = {}, v8Flags, args = [], outOfMemory } = options;
  const cache = v8Flags && separateDenoCache();
  // With --no-lazy the cache holds every function, and not just each module's top level.
  const tuning = v8Flags ? [`--v8-flags=${[...v8Flags, ...cache ? ["--no-lazy"] : []].join(",")}`] : [];
  const flags = [...options.flags ?? [], ...tuning];
  const confinement = confinementFor(grants);
  const child = new Deno.Command(Deno.execPath(), {
    // With --ignore-env, libraries that peek at the environment find it empty, where a denial would crash them.
    args: ["run", "--quiet", "--ignore-env", ...NO_DOWNLOADS, ...confinement.flags, ...flags, entry.href, ...args],
    env: { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", ...cache && { DENO_DIR: cache } },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const channel = new Channel<Remote>(child.stdout, child.stdin, handlers);
  const ended = Promise.all([child.status.then(confinement.remove), endWithParent(child)]);
  const errorOutput = errorOutputOf(child);
  return {
    grants,
    call: (method, argument) =>
      channel.call(method, argument).catch(async (error: unknown) => {
        if (!(error instanceof ChannelClosed)) throw error;
        kill(child);
        if (outOfMemory && /out of memory|heap limit/i.test(await errorOutput)) {
          throw new InputError(`The ${name} reached its limit on memory. ${outOfMemory}`, { cause: error });
        }
        throw new Error(`The ${name} stopped unexpectedly. ${await errorOutput}`.trim(), { cause: error });
      }),
    async [Symbol.asyncDispose](): Promise<void> {
      kill(child);
      await Promise.all([channel.end(), channel.closed, errorOutput, ended]);
    },
  };
}

/** Grants go in flags where they can, and else in a temporary config file that `remove` deletes. */
function confinementFor(grants: Grants): { flags: string[]; remove(): void } {
  if (fitsInFlags(grants)) {
    return { flags: ["--config", join(PROJECT, "deno.json"), "--frozen", ...denoPermissionFlags(grants)], remove() {} };
  }
  const read = (name: string) => JSON.parse(Deno.readTextFileSync(join(PROJECT, name)));
  // package.json serves only a config beside it, so its libraries are named again, and pinned by a copy of the lock.
  const imports = Object.fromEntries(
    Object.entries(read("package.json").dependencies).map(([name, version]) => [name, `npm:${name}@${version}`]),
  );
  const { unstable, nodeModulesDir } = read("deno.json");
  const folder = Deno.makeTempDirSync({ prefix: "reprojury-grants-" });
  const config = { unstable, nodeModulesDir, imports, permissions: { agent: denoPermissionSet(grants) } };
  Deno.writeTextFileSync(join(folder, "deno.json"), JSON.stringify(config));
  Deno.copyFileSync(join(PROJECT, "deno.lock"), join(folder, "deno.lock"));
  return {
    flags: ["--config", join(folder, "deno.json"), "--permission-set=agent", "--no-prompt"],
    remove: () => Deno.removeSync(folder, { recursive: true }),
  };
}

function kill(child: Deno.ChildProcess): void {
  try {
    child.kill("SIGKILL");
  } catch {
    // It has already ended.
  }
}

/** The agent's side: answers the supervisor's calls, and exits when the supervisor goes away. */
export function serveSupervisor<Supervisor extends Handlers = Record<string, never>>(
  handlers: Handlers,
): Channel<Supervisor> {
  // Standard output carries the channel, and some libraries log to it.
  console.log = console.info = console.debug = console.error;
  const channel = new Channel<Supervisor>(Deno.stdin.readable, Deno.stdout.writable, handlers);
  channel.closed.then(() => Deno.exit(0));
  return channel;
}
