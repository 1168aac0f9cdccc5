/** Julia, and a depot with the project's packages. */
import { dirname, join, posix } from "node:path";
import { infoOf, textStartOf } from "../../../core/sandbox/paths.ts";
import { SANDBOX_HOME } from "../../../core/sandbox/sandbox.ts";
import { shellWord } from "../../../core/system/shell-word.ts";
import { type Builder, combined, type Piece } from "./builder.ts";
import { condaPrefix } from "./conda.ts";
import { failed, failureIn } from "./failures.ts";
import type { Plan } from "./plan.ts";
import { juliaServer } from "./registries.ts";
import type { Route } from "./routes.ts";
import type { Files } from "./stand-ins.ts";

const INSTALL = `using Pkg
Pkg.instantiate()
isempty(ARGS) || Pkg.add(ARGS)
for package in values(Pkg.dependencies())
    package.version === nothing || println("\\nreprojury: installed ", package.name, " ", package.version)
end`;

export async function buildJulia(
  builder: Builder,
  route: Route,
  { software }: Plan,
): Promise<Piece & { files?: Files }> {
  const julia = await juliaFor(builder, route.version);
  const names = route.packages.map(({ name }) => name);
  // Steps can write only their home, where Julia keeps what it compiles.
  const depots = (...more: string[]): Record<string, string> => (
    { JULIA_DEPOT_PATH: [`${SANDBOX_HOME}/.julia`, ...more, ""].join(":"), JULIA_PKG_OFFLINE: "true" }
  );
  if (!software.julia && names.length === 0) return combined({ variables: depots() }, julia);
  const files = {
    // With a name, Julia would look for the project's own source here.
    "Project.toml": software.julia?.project.replace(/^[^[]*/, "") ?? "",
    "Manifest.toml": route.name === "lock" ? software.julia!.manifest : undefined,
  };
  const server = juliaServer(builder.options.caller);
  const { source, target, value } = await builder.layer(
    { julia: [julia.path, julia.packages], files, names, server },
    "Julia's packages",
    async (layer) => {
      for (const [name, text] of Object.entries(files)) {
        if (text !== undefined) {
          Deno.writeTextFileSync(join(layer.source, name), text);
        }
      }
      const output = await builder.run(layer, {
        script: 'julia --startup-file=no --project=. -e "$INSTALL" "$@"',
        args: names,
        over: julia,
        variables: { INSTALL, JULIA_PKG_SERVER: server, JULIA_DEPOT_PATH: `${layer.target}/depot:` },
        registries: [server],
        explain(output) {
          const name = /Unsatisfiable requirements detected for package (\w+)/.exec(output)?.[1];
          if (!name) return failed("Julia's environment");
          const message = `No version of ${name} meets all the bounds on it with Julia ${julia.packages.julia}.`;
          return {
            kind: "conflict",
            fault: "unknown",
            message,
            fix: "Ship the Manifest.toml that you used.",
            names: [name],
          };
        },
      });
      return Object.fromEntries(
        [...output.matchAll(/^reprojury: installed (\w+) (\S+)/gm)].map(([, name, version]) => [name!, version!]),
      );
    },
  );
  const variables = { ...depots(`${target}/depot`), JULIA_LOAD_PATH: `@:${target}:@stdlib` };
  const built = combined({ mounts: [{ source, target }], packages: value, variables }, julia);
  if (!software.julia || route.name === "lock") return built;
  // `--project` looks for the manifest beside the project, where a reader's `instantiate` would have put it.
  const manifest = shellWord(
    posix.join(builder.options.package.target, posix.dirname(software.julia.path), "Manifest.toml"),
  );
  const launcher = `#!/bin/sh\ncp -u ${target}/Manifest.toml ${manifest} 2>/dev/null\nexec ${
    shellWord(julia.path[0]!)
  }/julia "$@"\n`;
  return { ...built, files: { "bin/julia": launcher } };
}

async function juliaFor(builder: Builder, version?: string): Promise<Piece> {
  const path = builder.seesMachine ? builder.tools.find("julia") : undefined;
  const prefix = dirname(dirname(path ?? "/"));
  // juliaup's launcher is no Julia.
  const own = path && infoOf(join(prefix, "share/julia")) &&
    /JULIA_VERSION_STRING "([\d.]+)/.exec(textStartOf(join(prefix, "include/julia/julia_version.h")))?.[1];
  const installed = own && combined({
    mounts: ["bin", "lib", "libexec", "share/julia", "etc"].flatMap((part) => builder.tools.shown(join(prefix, part))),
    path: [dirname(path)],
    packages: { julia: own },
  });
  if (installed && (!version || own.startsWith(`${version}.`))) return installed;
  try {
    const { variables: { JULIA_PROJECT: _, JULIA_LOAD_PATH: __, ...variables }, ...piece } = await condaPrefix(
      builder,
      [{ name: "julia", spec: version && `=${version}` }],
    );
    return { ...piece, variables, packages: { julia: piece.packages.julia! } };
  } catch (error) {
    const { message } = failureIn(error);
    if (!version) throw error;
    const other = await juliaFor(builder);
    return combined(other, { notes: [`Julia ${other.packages.julia} stands in for Julia ${version}. ${message}`] });
  }
}
