/** The package's own Dockerfile as its environment. A base image is large, so the user pulls it, and we never do. */
import { buildImage, IMAGE_HOSTS } from "../../../core/sandbox/container/build.ts";
import { ask, findEngine } from "../../../core/sandbox/container/engine.ts";
import { InputError } from "../../../core/system/errors.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import { type BuildOptions, combined, failureOf } from "./builder.ts";
import { BuildError, failed, noTool } from "./failures.ts";
import { defaultRegistries, hostsOf } from "./registries.ts";
import type { Dockerfile } from "./software.ts";
import type { BuiltEnvironment } from "./types.ts";
import { join, posix } from "node:path";

export async function buildDockerfile(
  { path, context, bases }: Dockerfile,
  { caller, package: { folder, digest }, hosts = [], signal, onProgress }: BuildOptions,
): Promise<BuiltEnvironment> {
  const engine = await findEngine(caller);
  if ("problem" in engine) {
    throw noTool(`A Dockerfile needs podman or Docker, and ${engine.problem}.`, "Install podman.");
  }
  for (const base of bases) {
    if ((await ask(engine, "image", "inspect", "--format={{.Id}}", "--", base)).ok) continue;
    const fix = `To use ${path}, get that once: ${engine.kind} pull ${base}`;
    throw noTool(`Its base image is not on this machine. ${fix}`, fix);
  }
  onProgress?.(`Building ${path}`);
  const { outcome, sandbox } = await buildImage({
    context: join(folder, context),
    dockerfile: posix.relative(context, path),
    tag: `reprojury-${sha256Hex(digest).slice(0, 24)}`,
    hosts: [...IMAGE_HOSTS, ...hostsOf(defaultRegistries()), ...hosts],
    caller,
    signal,
  }).catch(asFailure);
  if (!sandbox) {
    throw new BuildError({
      ...failureOf(outcome, outcome.stdout.tail + outcome.stderr.tail, () => failed(path)),
      path,
    });
  }
  const probe = await sandbox.run({ command: ["bash", "-c", 'printf %s "$PATH"'], folder: "/", signal }).catch(
    asFailure,
  );
  if (probe.exitCode !== 0) throw noTool("Its image has no bash, which starts each step.", "Add bash to the image.");
  return {
    ...combined({ path: probe.stdout.tail.split(":") }),
    route: "image",
    description: `the image of ${path}`,
    notes: ["Steps ran in the image, but in a copy of the package rather than in the image's working folder."],
    sandbox,
    wasCached: false,
  };
}

/** An engine that cannot confine the image leaves the other routes open. */
function asFailure(error: unknown): never {
  throw error instanceof InputError ? noTool(error.message, "Build it yourself, to see whether it works.") : error;
}
