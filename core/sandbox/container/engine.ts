import { messageOf } from "../../system/errors.ts";
import type { Environment } from "../environment.ts";
import { findProgram, orUndefined } from "../paths.ts";

/** Podman or Docker, found and tried. */
export interface Engine {
  kind: "podman" | "docker";
  /** The program and its global options. */
  command: string[];
  /** The user's variables, which tell the program where its images and its daemon are. No container gets them. */
  caller: Environment;
  isRootless: boolean;
  /** Whether the kernel keeps bounds on memory and processes for it. */
  hasCgroups: boolean;
  /** Where podman keeps images and their state. Undefined if its containers are not processes of this machine's. */
  storage: { images: string; state: string; driver: string } | undefined;
}

const ANSWER_MS = 120_000;

/** Podman comes first, as it needs no daemon that runs as root. Without an engine, says what is wrong. */
export async function findEngine(caller: Environment): Promise<Engine | { problem: string }> {
  const problems: string[] = [];
  for (const kind of ["podman", "docker"] as const) {
    const path = findProgram(kind, "/", caller.PATH ?? caller.Path);
    if (!path) continue;
    const command = [path, "--log-level=error"];
    const { ok, text } = await ask({ command, caller }, "info", "--format={{json .}}");
    const info = ok ? orUndefined(() => JSON.parse(text)) : undefined;
    // `docker` may be podman under that name.
    if (info?.host?.security) {
      const { security, cgroupControllers, serviceIsRemote } = info.host;
      const { graphRoot: images, runRoot: state, graphDriverName: driver } = info.store;
      const hasCgroups = ["memory", "pids"].every((name) => cgroupControllers?.includes(name));
      const storage = serviceIsRemote ? undefined : { images, state, driver };
      if (storage || hasCgroups) {
        return { kind: "podman", command, caller, isRootless: security.rootless, hasCgroups, storage };
      }
    } else if (info?.MemoryLimit && info.PidsLimit) {
      const isRootless = info.SecurityOptions?.includes("name=rootless") ?? false;
      return { kind: "docker", command, caller, isRootless, hasCgroups: true, storage: undefined };
    }
    const reason = info ? info.ServerErrors?.[0] ?? "it cannot limit memory" : text.split("\n").at(-1);
    problems.push(`${kind} does not work (${reason})`);
  }
  return { problem: problems.join(", and ") || "neither podman nor Docker is installed" };
}

/** Runs one of the engine's own commands. `text` is its output, or its error. */
export async function ask(
  { command: [program, ...options], caller }: Pick<Engine, "command" | "caller">,
  ...words: string[]
): Promise<{ ok: boolean; text: string }> {
  try {
    const { success, stdout, stderr } = await new Deno.Command(program!, {
      args: [...options, ...words],
      cwd: "/",
      env: caller,
      clearEnv: true,
      stdin: "null",
      signal: AbortSignal.timeout(ANSWER_MS),
    }).output();
    return { ok: success, text: new TextDecoder().decode(success ? stdout : stderr).trim() };
  } catch (error) {
    return { ok: false, text: messageOf(error) };
  }
}
