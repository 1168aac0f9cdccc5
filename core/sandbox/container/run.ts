import { join } from "node:path";
import { kernelLimits } from "../bounds.ts";
import type { Environment } from "../environment.ts";
import { textStartOf } from "../paths.ts";
import {
  type Job,
  type Mount,
  noSandbox,
  type Prepared,
  type Sandbox,
  SANDBOX_HOME,
  SANDBOX_VARIABLES,
  sandboxOf,
} from "../sandbox.ts";
import { whenParentEnds } from "../watchdog.ts";
import { ask, type Engine, findEngine } from "./engine.ts";

/** Debian with compilers, Make and git, as a researcher's machine has. */
const DEFAULT_IMAGE = "docker.io/library/buildpack-deps:bookworm";
const EXIT_OF_ENGINE = 125;
/** Docker fills these in from the user's settings, with any password that they hold. */
const PROXY_VARIABLES = ["HTTP", "HTTPS", "FTP", "ALL", "NO"].flatMap((
  kind,
) => [`${kind}_PROXY`, `${kind}_proxy`.toLowerCase()]);

/** A container in place of bubblewrap, which has the given problem. Nothing is downloaded unasked. */
export async function insteadOf(
  bubblewrap: { problem: string; remedy: string },
  caller: Environment,
): Promise<Sandbox> {
  const engine = await findEngine(caller);
  const cause = `Nothing was run: code runs only in a sandbox, and ${bubblewrap.problem}.`;
  if ("problem" in engine) {
    throw noSandbox(`${cause}\n${bubblewrap.remedy}\nA container would do too, but ${engine.problem}.`);
  }
  const image = caller.REPROJURY_SANDBOX_IMAGE || DEFAULT_IMAGE;
  const { ok, text: id } = await ask(engine, "image", "inspect", "--format={{.Id}}", "--", image);
  if (ok) return containerSandbox(engine, id, SANDBOX_VARIABLES);
  throw noSandbox(`${cause}\nTo use ${engine.kind} instead, get its image once: ${engine.kind} pull ${image}`);
}

/** Runs each command in a new container of `image`, whose own files are read-only. `defaults` replace its variables. */
export function containerSandbox(engine: Engine, image: string, defaults: Environment = {}): Sandbox {
  return sandboxOf(
    engine.kind,
    engine.caller,
    (job) => prepare(engine, image, { ...job, variables: { ...defaults, ...job.variables } }),
  );
}

function prepare(engine: Engine, image: string, job: Job): Prepared {
  const name = `reprojury-${crypto.randomUUID()}`;
  const folder = Deno.makeTempDirSync({ prefix: "reprojury-container-" });
  const pidFile = join(folder, "pid");
  const removal = ["rm", "--force", "--volumes", ...engine.kind === "podman" ? ["--time=0"] : [], name];
  // A container outlives the program that started it.
  const callOff = whenParentEnds([...engine.command, ...removal], engine.caller);
  const argv = [
    ...[...engine.command, "run", `--name=${name}`, ...engine.storage ? [`--pidfile=${pidFile}`] : []],
    ...containerOptions(engine, job),
    // The first process ignores signals and inherits orphans, so it is a shell and not the command.
    ...["--entrypoint=/bin/sh", image, "-c", '"$@"; exit $?', "sh", ...job.command],
  ];
  const findInit = (): number | undefined => Number(textStartOf(pidFile)) || undefined;
  return {
    launch: { argv, folder: "/", environment: engine.caller, contained: false, findInit },
    async finish(outcome) {
      if (outcome.exitCode === 0 || outcome.exceeded) return outcome;
      const { ok, text } = await ask(
        engine,
        "container",
        "inspect",
        "--format={{.State.OOMKilled}} {{.State.Status}}",
        name,
      );
      if (ok ? !/exited|stopped/.test(text) : outcome.exitCode === EXIT_OF_ENGINE) {
        throw noSandbox(`The container did not start: ${outcome.stderr.tail.trim()}`);
      }
      return text.startsWith("true") ? { ...outcome, exceeded: "memory" } : outcome;
    },
    async cleanUp() {
      await ask(engine, ...removal);
      await callOff();
      Deno.removeSync(folder, { recursive: true });
    },
  };
}

function containerOptions({ kind, isRootless, hasCgroups, storage }: Engine, job: Job): string[] {
  const { memoryBytes, processes } = job.bounds;
  // Where we watch it ourselves, the kernel's limit is wider, so that we see the bound passed and can name it.
  const maxProcesses = storage ? 2 * processes + 16 : processes;
  const inMemory = ["/tmp", SANDBOX_HOME].filter((path) => !job.mounts.some(({ target }) => target === path));
  const variables = {
    ...kind === "docker" && Object.fromEntries(PROXY_VARIABLES.map((name) => [name, ""])),
    ...job.variables,
  };
  return [
    ...["--pull=never", "--read-only", "--log-driver=none", "--no-healthcheck", "--workdir=/", "--cap-drop=ALL"],
    ...["--security-opt=no-new-privileges", "--security-opt=label=disable", `--shm-size=${memoryBytes}`],
    ...job.network ? [] : ["--network=none"],
    ...kind === "podman" ? ["--http-proxy=false", "--image-volume=ignore", "--systemd=false"] : [],
    // Either way its files belong to the user. A rootless root may also read what the image gave to its own users.
    ...isRootless ? ["--user=0:0", "--cap-add=DAC_OVERRIDE"] : [`--user=${Deno.uid() ?? 1000}:${Deno.gid() ?? 1000}`],
    ...hasCgroups ? [`--memory=${memoryBytes}`, `--memory-swap=${memoryBytes}`, `--pids-limit=${maxProcesses}`] : [],
    ...kernelLimits(job.bounds, { nproc: isRootless && !hasCgroups }).map((limit) => `--ulimit=${limit}`),
    ...inMemory.map((path) => `--tmpfs=${path}:exec,mode=1777`),
    ...job.mounts.map(mountOption),
    ...Object.entries(variables).map(([name, value]) => `--env=${name}=${value}`),
  ];
}

/** The option is a line of CSV, so that a comma in a path starts no other field. */
function mountOption({ source, target, writable }: Mount): string {
  const fields = ["type=bind", `source=${source}`, `target=${target}`, ...writable ? [] : ["readonly"]];
  return `--mount=${
    fields.map((field) => /[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field).join(",")
  }`;
}
