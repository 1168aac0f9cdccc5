import { fileURLToPath } from "node:url";
import { Channel, ChannelClosed, type Handlers } from "./channel.ts";
import { denoPermissionFlags, type Grants } from "./grants.ts";

const CONFIG = fileURLToPath(new URL("../../deno.json", import.meta.url));
const KEPT_ERROR_OUTPUT = 2000;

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
  /** Further flags for `deno run`, such as a heap limit. */
  flags?: string[];
}

/** Starts the module at `entry`, which must call `serveSupervisor`. Disposing of the result ends the process. */
export function startAgent<Remote extends Handlers>(entry: URL, options: AgentOptions): AgentProcess<Remote> {
  const { name, grants, handlers = {}, flags = [] } = options;
  const child = new Deno.Command(Deno.execPath(), {
    // With --ignore-env, libraries that peek at the environment find it empty, where a denial would crash them.
    args: ["run", "--quiet", "--config", CONFIG, "--ignore-env", ...denoPermissionFlags(grants), ...flags, entry.href],
    env: { NO_COLOR: "1" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const channel = new Channel<Remote>(child.stdout, child.stdin, handlers);
  const errorOutput = tailOf(child.stderr);
  return {
    grants,
    call: (method, argument) =>
      channel.call(method, argument).catch(async (error: unknown) => {
        if (!(error instanceof ChannelClosed)) throw error;
        kill(child);
        throw new Error(`The ${name} stopped unexpectedly. ${await errorOutput}`.trim(), { cause: error });
      }),
    async [Symbol.asyncDispose](): Promise<void> {
      kill(child);
      await Promise.all([channel.end(), channel.closed, errorOutput, child.status]);
    },
  };
}

function kill(child: Deno.ChildProcess): void {
  try {
    child.kill("SIGKILL");
  } catch {
    // It has already ended.
  }
}

async function tailOf(stream: ReadableStream<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let tail = "";
  for await (const chunk of stream) tail = (tail + decoder.decode(chunk, { stream: true })).slice(-KEPT_ERROR_OUTPUT);
  return tail.trim();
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
