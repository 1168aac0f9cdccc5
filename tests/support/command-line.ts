import { dirname, join } from "node:path";
import { closedHost } from "./scripted-ollama.ts";
import { scratch } from "./scratch.ts";

export const PROJECT = dirname(dirname(import.meta.dirname!));
export const TIDEPOOL = join(PROJECT, "examples", "packages", "tidepool");
const MAIN = ["run", "--quiet", "--allow-all", join(PROJECT, "cli", "main.ts")];

/** A user's working folder with its own store, and an Ollama address at which nothing listens unless `host` is given. */
export function workplace(files: Record<string, string | Uint8Array> = {}, { host = closedHost() } = {}) {
  const folder = scratch(files);
  const store = folder.path("store.db");
  const env = { REPROJURY_STORE: store, OLLAMA_HOST: host, COLUMNS: "120", REPROJURY_DEBUG: "" };
  const start = (program: string, args: string[], options: Deno.CommandOptions = {}) =>
    new Deno.Command(program, {
      args,
      cwd: folder.root,
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
      ...options,
      env: { ...env, ...options.env },
    }).spawn();
  const spawn = (args: string[], options?: Deno.CommandOptions) => start(Deno.execPath(), [...MAIN, ...args], options);
  const run = (...args: string[]) => finished(spawn(args));
  return {
    ...folder,
    store,
    start,
    spawn,
    run,
    command: [Deno.execPath(), ...MAIN],
    /** Runs a command that must exit 0, and parses what it prints. */
    async json(...args: string[]) {
      const { code, stdout, stderr } = await run(...args, "--format", "json");
      if (code !== 0) throw new Error(`reprojury ${args.join(" ")} exited ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
  };
}

export async function finished(child: Deno.ChildProcess) {
  const { code, stdout, stderr } = await child.output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

let denoDir;

/** The variables for a cache inside the workplace. Deno's own stays, or each test would download the libraries again. */
export function ownCache(user) {
  const info = () => new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout;
  denoDir ??= JSON.parse(new TextDecoder().decode(info())).denoDir;
  return { XDG_CACHE_HOME: user.path("cache"), DENO_DIR: denoDir };
}
