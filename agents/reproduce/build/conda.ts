/** A prefix from conda-forge, by micromamba or pixi. Neither sees a file of the package, and neither runs link scripts. */
import { join } from "node:path";
import { stringify } from "smol-toml";
import { entriesOf } from "../../../core/sandbox/paths.ts";
import { listOf } from "../../../core/system/words.ts";
import { type Builder, combined, DOWNLOADS, type Piece } from "./builder.ts";
import { condaFailure, failed, noTool } from "./failures.ts";
import { condaChannels } from "./registries.ts";
import { HOW_TO_GET } from "./tools.ts";
import type { Wanted } from "./types.ts";

export interface Prefix extends Piece {
  prefix: string;
}

const UNWANTED = /^(?:PATH|PWD|OLDPWD|SHLVL|_|CONDA_BACKUP_.*|.*_(?:BACKUP|BAK)|_CONDA_.*)$/;

/** `day` takes effect only with pixi. */
export async function condaPrefix(builder: Builder, wanted: readonly Wanted[], day?: string): Promise<Prefix> {
  const specs = wanted.map(({ name, spec }) => ({ name, spec })).sort((a, b) => a.name < b.name ? -1 : 1);
  const [micromamba, pixi] = [builder.installer("micromamba"), builder.installer("pixi")];
  const tool = day ? pixi ?? micromamba : micromamba ?? pixi;
  const names = listOf(specs.map(({ name, spec = "" }) => name + spec));
  const channels = condaChannels(builder.options.caller);
  const cutOff = tool === pixi ? day : undefined;
  const layer = await builder.layer({ conda: specs, channels, cutOff }, `${names} from conda-forge`, async (layer) => {
    if (!tool) {
      throw noTool(
        `${names} would come from conda-forge, and neither micromamba nor pixi is on the PATH.`,
        HOW_TO_GET.conda,
      );
    }
    const folder = tool === pixi ? ".pixi/envs/default" : "prefix";
    const prefix = `${layer.target}/${folder}`;
    const manifest = {
      workspace: {
        channels,
        platforms: [Deno.build.arch === "aarch64" ? "linux-aarch64" : "linux-64"],
        ...cutOff && { "exclude-newer": cutOff },
      },
      dependencies: Object.fromEntries(specs.map(({ name, spec }) => [name, pixiSpec(spec)])),
    };
    if (tool === pixi) Deno.writeTextFileSync(join(layer.source, "pixi.toml"), stringify(manifest));
    const script = tool === pixi
      ? '"$TOOL" install --no-progress; rm pixi.toml pixi.lock'
      : '"$TOOL" create --yes --no-rc --no-pyc --skip-run-link-scripts --prefix "$PREFIX" "$@"';
    await builder.run(layer, {
      // These records would show a channel's login to the steps.
      script: `${script}; cd "$PREFIX/conda-meta"; for file in *.json history; do rm -f "./$file"; : >"$file"; done`,
      args: [
        ...builder.options.retry ? ["--repodata-ttl", "0"] : [],
        ...channels.flatMap((channel) => ["--channel", channel]),
        ...specs.map(({ name, spec = "" }) => name + spec),
      ],
      over: { mounts: tool.mounts },
      variables: {
        TOOL: tool.path,
        PREFIX: prefix,
        MAMBA_ROOT_PREFIX: `${DOWNLOADS}/mamba`,
        PIXI_CACHE_DIR: `${DOWNLOADS}/pixi`,
        PIXI_TLS_ROOT_CERTS: "native",
      },
      registries: channels,
      writes: "downloads",
      explain: (output) => condaFailure(output, specs),
    });
    const packages = Object.fromEntries(
      entriesOf(join(layer.source, folder, "conda-meta")).flatMap(({ name }) => {
        const [, installed, version] = /^(.+)-([^-]+)-[^-]+\.json$/.exec(name) ?? [];
        return installed ? [[installed, version!]] : [];
      }),
    );
    // Activation scripts are a package's code, and can write nothing.
    const printed = await builder.run(layer, {
      script: `env -0; printf '\\0\\0'; export CONDA_PREFIX="$1"
        bash -c 'for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$script"; done >/dev/null 2>&1; env -0'`,
      args: [prefix],
      over: { path: [`${prefix}/bin`] },
      writes: "nothing",
      explain: () => failed("The conda environment"),
    });
    const [before, after] = printed.split("\0\0\0").map((text) => text.split("\0"));
    const variables = (after ?? []).filter((entry) => !before!.includes(entry)).map((entry) =>
      /^(\w+)=([^]*)/.exec(entry)?.slice(1) ?? []
    )
      .filter(([name]) => name && !UNWANTED.test(name));
    return { prefix, packages, variables: Object.fromEntries(variables) as Record<string, string> };
  });
  const { source, target, value } = layer;
  return {
    ...combined({ ...value, mounts: [{ source, target }], path: [`${value.prefix}/bin`] }),
    prefix: value.prefix,
  };
}

function pixiSpec(spec = "*"): string | { version: string; build: string } {
  const [, version, build] = /^==?([^=]+)=(.+)/.exec(spec) ?? [];
  return build ? { version: `==${version}`, build } : spec.trim().replace(/^=(\d[\w.]*)$/, "$1.*");
}
