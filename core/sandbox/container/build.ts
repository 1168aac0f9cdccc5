/** Builds a package's own Dockerfile, whose every line is the package's code. */
import { dirname, join, posix, relative } from "node:path";
import { InputError } from "../../system/errors.ts";
import { findBubblewrap, systemView } from "../bubblewrap.ts";
import { runBounded } from "../bounded-process.ts";
import { boundsWith, kernelLimits } from "../bounds.ts";
import type { Environment } from "../environment.ts";
import { infoOf, isWithin, orUndefined, traceLinks } from "../paths.ts";
import { descendantsOf } from "../process-tree.ts";
import { noSandbox, type Sandbox, sandboxOf, type SandboxOutcome, type SandboxRequest } from "../sandbox.ts";
import { ask, type Engine, findEngine } from "./engine.ts";
import { containerSandbox } from "./run.ts";

export interface ImageRequest extends Pick<SandboxRequest, "hosts" | "bounds" | "logBytes" | "onOutput" | "signal"> {
  /** The folder that `COPY` reads. It is not changed. */
  context: string;
  /** From `context`. Default: `Dockerfile`. */
  dockerfile?: string;
  /** Names the image in the user's engine, which also keeps its layers for the next build. */
  tag: string;
  caller?: Environment;
}

export interface BuiltImage {
  outcome: SandboxOutcome;
  /** Both undefined if the build failed. The sandbox keeps the image's own PATH and HOME, and skips its entry point. */
  id?: string;
  sandbox?: Sandbox;
}

/** Where base images and their systems' packages come from. Add them to a build's `hosts`. */
export const IMAGE_HOSTS: readonly string[] = [
  ..."*.docker.io *.docker.com *.quay.io ghcr.io pkg-containers.githubusercontent.com".split(" "),
  ..."*.debian.org *.ubuntu.com dl-cdn.alpinelinux.org".split(" "),
].flatMap((host) => [`${host}:443`, `${host}:80`]);

const CONTEXT = "/context";

/** Throws `InputError` with the code `no-sandbox` if no engine here can build it within its grants. */
export async function buildImage(request: ImageRequest): Promise<BuiltImage> {
  const { caller = Deno.env.toObject(), dockerfile = "Dockerfile", tag } = request;
  const context = traceLinks(request.context).real;
  const file = traceLinks(join(context, dockerfile)).real;
  if (!isWithin(file, context) || !infoOf(file)?.isFile) {
    throw new InputError(`${dockerfile} is no file in the package.`);
  }
  const engine = await findEngine(caller);
  if ("problem" in engine) throw noSandbox(`A Dockerfile needs podman or Docker, and ${engine.problem}.`);
  const bubblewrap = await findBubblewrap(caller.PATH);
  let outcome: SandboxOutcome;
  if (engine.storage && "path" in bubblewrap) {
    outcome = await buildConfined(engine, bubblewrap.path, {
      ...request,
      context,
      dockerfile: relative(context, file),
    });
  } else if (request.hosts?.includes("*")) {
    const { logBytes = 2 ** 20, onOutput, signal } = request;
    const bounds = boundsWith(request.bounds);
    const argv = [...engine.command, "build", `--tag=${tag}`, `--file=${file}`, context];
    const launch = { argv, folder: context, environment: caller, contained: false };
    const ran = await runBounded(launch, { timeoutSeconds: bounds.seconds, logBytes, onOutput, signal });
    signal?.throwIfAborted();
    outcome = { ...ran, bounds, refusedHosts: [] };
  } else {
    throw noSandbox(
      "Only podman with bubblewrap, on Linux, can hold a Dockerfile's build to named hosts. " +
        "To build it with the whole network and no limit but time, add --allow-net '*'.",
    );
  }
  if (outcome.exitCode !== 0 || outcome.exceeded) return { outcome };
  const { ok, text: id } = await ask(engine, "image", "inspect", "--format={{.Id}}", "--", tag);
  if (!ok) throw noSandbox(`The image was built, and cannot be found: ${id}`);
  return { outcome, id, sandbox: containerSandbox(engine, id) };
}

/**
 * Podman itself fetches what `FROM` and `ADD` name, so its own option for the network is not enough. All of it runs in
 * bubblewrap, with the powers that it needs to confine each `RUN`, but without the user's files and network.
 */
function buildConfined(engine: Engine, bubblewrap: string, request: ImageRequest): Promise<SandboxOutcome> {
  const { images, state, driver } = engine.storage!;
  const view = systemView();
  // Podman from conda-forge or a home folder has its helpers beside it.
  view.show(dirname(dirname(traceLinks(engine.command[0]!).real)).replace(/^\/$/, "/usr"));
  const settings = join(engine.caller.XDG_CONFIG_HOME ?? join(engine.caller.HOME ?? "/", ".config"), "containers");
  const builder = sandboxOf("podman", engine.caller, ({ command, variables, mounts, network }) => {
    const shown = view.effectiveRules().filter(([, access]) => access === "read");
    const own = { HOME: "/run/home", XDG_CONFIG_HOME: "/run/config", TMPDIR: "/var/tmp" };
    const argv = [
      ...engine.isRootless ? [...engine.command, "unshare"] : [],
      ...[bubblewrap, "--unshare-pid", "--unshare-ipc", "--die-with-parent", "--new-session", "--cap-add", "ALL"],
      ...network ? ["--ro-bind-try", "/run/systemd/resolve", "/run/systemd/resolve"] : ["--unshare-net"],
      ...["--proc", "/proc", "--dev", "/dev", "--dev-bind-try", "/dev/fuse", "/dev/fuse", "--bind", "/sys", "/sys"],
      ...["--dir", "/tmp", "--dir", own.HOME, "--ro-bind-try", settings, `${own.XDG_CONFIG_HOME}/containers`],
      ...[engine.caller.CONTAINERS_CONF, engine.caller.CONTAINERS_STORAGE_CONF].flatMap((path) =>
        path ? ["--ro-bind-try", path, path] : []
      ),
      ...shown.flatMap(([path]) => ["--ro-bind", path, path]),
      ...view.missingLinks().flatMap(({ path, target }) => ["--symlink", target, path]),
      ...mounts.flatMap(({ source, target, writable }) => [writable ? "--bind" : "--ro-bind", source, target]),
      ...Object.entries({ ...own, ...variables }).flatMap((variable) => ["--setenv", ...variable]),
      ...["--chdir", "/", "--", ...command],
    ];
    // Podman hands its proxy variables to each `RUN`, and the user's may hold a password.
    const environment = Object.fromEntries(
      Object.entries(engine.caller).filter(([name]) => /^(?:PATH|HOME|XDG_.*|CONTAINERS_.*)$/.test(name)),
    );
    return { launch: { argv, folder: "/", environment, contained: false, findInit } };
  });
  // Layers pass through here, and are too large for memory.
  const temporary = Deno.makeTempDirSync({ dir: dirname(images), prefix: "reprojury-build-" });
  return builder.run({
    ...request,
    folder: "/",
    command: [
      ...[...engine.command, `--root=${images}`, `--storage-driver=${driver}`],
      ...[
        "--cgroup-manager=cgroupfs",
        "--events-backend=none",
        "build",
        "--network=host",
        "--format=docker",
        "--force-rm",
      ],
      ...kernelLimits(boundsWith(request.bounds), { nproc: engine.isRootless }).map((limit) => `--ulimit=${limit}`),
      ...[`--tag=${request.tag}`, `--file=${posix.join(CONTEXT, request.dockerfile!)}`, CONTEXT],
    ],
    mounts: [
      { source: request.context, target: CONTEXT },
      { source: temporary, target: "/var/tmp", writable: true },
      ...[images, state].map((path) => ({ source: path, target: path, writable: true })),
    ],
  }).finally(async () => {
    // Its files may belong to the user's other ids.
    if (engine.isRootless) await ask(engine, "unshare", "rm", "-rf", "--", temporary);
    else Deno.removeSync(temporary, { recursive: true });
  });
}

/** The first process that is number 1 in a namespace of its own. */
function findInit(root: number): number | undefined {
  const isInit = (pid: number) =>
    /^NSpid:.*\t1$/m.test(orUndefined(() => Deno.readTextFileSync(`/proc/${pid}/status`)) ?? "");
  return descendantsOf(root).find(isInit);
}
