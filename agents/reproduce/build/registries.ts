/** The registries that a build may reach: those that the user's own tools are set to, or else the tools' defaults. */
import { join } from "node:path";
import { load as parseYaml } from "js-yaml";
import { parse as parseToml } from "smol-toml";
import type { Environment } from "../../../core/sandbox/environment.ts";
import { orUndefined, textStartOf } from "../../../core/sandbox/paths.ts";

/** Each default, with the hosts that it sends downloads on to. */
const DEFAULTS = {
  pypi: { address: "https://pypi.org/simple", also: ["files.pythonhosted.org"] },
  conda: { address: "https://conda.anaconda.org", also: [] },
  cran: { address: "https://cloud.r-project.org", also: [] },
  datedCran: { address: "https://packagemanager.posit.co/cran/latest", also: ["rspm-sync.rstudio.com"] },
  bioconductor: { address: "https://bioconductor.org/packages", also: ["mghp.osn.xsede.org"] },
  julia: { address: "https://pkg.julialang.org", also: ["*.pkg.julialang.org", "storage.julialang.net"] },
};

/** For a Dockerfile, whose tools know nothing of the user's settings. */
export function defaultRegistries(): string[] {
  return Object.values(DEFAULTS).map(({ address }) => address);
}

/** The main one comes first. */
export function pythonIndexes(caller: Environment): string[] {
  const config = caller.XDG_CONFIG_HOME ?? join(caller.HOME ?? "/", ".config");
  const uv = [caller.UV_CONFIG_FILE, join(config, "uv/uv.toml"), "/etc/uv/uv.toml"]
    .map((path) => orUndefined(() => parseToml(textStartOf(path!))) ?? {}) as UvSettings[];
  const pip = [
    caller.PIP_CONFIG_FILE,
    join(config, "pip/pip.conf"),
    join(caller.HOME ?? "/", ".pip/pip.conf"),
    "/etc/pip.conf",
  ]
    .map((path) => path ? textStartOf(path) : "").join("\n");
  const inPip = (key: string): string | undefined =>
    new RegExp(`^${key}[-_]url *[=:](.*(?:\\n[ \\t].*)*)`, "m").exec(pip)?.[1];
  const listed = uv.flatMap(({ index }) => Array.isArray(index) ? index : []);
  const [main = DEFAULTS.pypi.address] = addressesIn([
    caller.UV_DEFAULT_INDEX,
    caller.UV_INDEX_URL,
    caller.PIP_INDEX_URL,
    ...listed.filter((index) => index.default).map(({ url }) => url),
    ...uv.map((file) => file["index-url"] ?? file.pip?.["index-url"]),
    inPip("index"),
  ]);
  const others = [caller.UV_INDEX, caller.UV_EXTRA_INDEX_URL, caller.PIP_EXTRA_INDEX_URL, inPip("extra[-_]index")];
  return [
    main,
    ...addressesIn([...others, ...listed.filter((index) => !index.default && !index.explicit).map(({ url }) => url)]),
  ];
}

interface UvSettings {
  "index"?: { url?: string; default?: boolean; explicit?: boolean }[];
  "index-url"?: string;
  "pip"?: { "index-url"?: string };
}

/** conda-forge or the user's mirror of it, and then the user's other channels. Anaconda's own need a licence. */
export function condaChannels(caller: Environment): string[] {
  const home = caller.HOME ?? "/";
  const settings: CondaSettings = Object.assign(
    {},
    ...["/etc/conda/.condarc", join(home, ".condarc"), join(home, ".mambarc"), caller.CONDARC, caller.MAMBARC]
      .map((path) => orUndefined(() => parseYaml(textStartOf(path!)))),
  );
  const pixi = orUndefined(() => parseToml(textStartOf(join(caller.PIXI_HOME ?? join(home, ".pixi"), "config.toml"))));
  const [alias = DEFAULTS.conda.address] = addressesIn([
    caller.MAMBA_CHANNEL_ALIAS,
    caller.CONDA_CHANNEL_ALIAS,
    settings.channel_alias,
  ]);
  const names = ["conda-forge", ...caller.CONDA_CHANNELS?.split(",") ?? [settings.channels ?? []].flat().map(String)];
  const channels = names.filter((name) => !/defaults$/.test(name)).map((name) => {
    const usual = `${addressesIn([settings.custom_channels?.[name]])[0] ?? alias}/${name}`;
    const mirrors = pixi?.mirrors as Record<string, string[]> | undefined;
    return addressesIn([name, settings.mirrored_channels?.[name]?.[0], mirrors?.[usual]?.[0], usual])[0]!;
  });
  return [...new Set(channels)];
}

interface CondaSettings {
  channels?: string[];
  channel_alias?: string;
  custom_channels?: Record<string, string>;
  mirrored_channels?: Record<string, string[]>;
}

/** `configured` is R's option `repos`. Empty if the user has a mirror of their own that keeps no snapshots. */
export function rRepositories(caller: Environment, configured: readonly string[], day?: string): string[] {
  const given = addressesIn([caller.RENV_CONFIG_REPOS_OVERRIDE]);
  const own = (given.length > 0 ? given : addressesIn(configured)).filter((address) => !isPublicCran(address));
  if (!day) return own.length > 0 ? own : [DEFAULTS.cran.address];
  return (own.length > 0 ? own : [DEFAULTS.datedCran.address]).filter((address) => address.endsWith("/latest"))
    .map((address) => address.replace(/latest$/, day));
}

export function isPublicCran(address: string): boolean {
  return /\.(?:r-project\.org|rstudio\.com)$/.test(new URL(address).hostname);
}

/** Without the release, which depends on R's version. */
export function bioconductorMirror(configured: string): string {
  return addressesIn([configured]).map((address) => `${address}/packages`)[0] ?? DEFAULTS.bioconductor.address;
}

export function juliaServer(caller: Environment): string {
  const given = caller.JULIA_PKG_SERVER?.replace(/^(?!https?:|$)/, "https://");
  return addressesIn([given])[0] ?? DEFAULTS.julia.address;
}

function addressesIn(settings: readonly unknown[]): string[] {
  return settings.flatMap((setting) => typeof setting === "string" ? setting.match(/https?:\/\/[^\s"']+/g) ?? [] : [])
    .filter((address) => URL.canParse(address)).map((address) => address.replace(/\/$/, ""));
}

/** As the sandbox grants them. */
export function hostsOf(addresses: readonly string[]): string[] {
  return addresses.flatMap((address) => {
    const { hostname, port, protocol } = new URL(address);
    const also = Object.values(DEFAULTS).find((each) => new URL(each.address).hostname === hostname)?.also ?? [];
    return [`${hostname}:${port || (protocol === "http:" ? 80 : 443)}`, ...also.map((host) => `${host}:443`)];
  });
}

/** For text that is kept, and for installs in which a package's code runs. */
export function withoutLogins(text: string): string {
  return text.replace(/(?<=:\/\/)[^\s/@]{1,2000}@/g, "").replace(/(?<=:\/\/[^\s/]{1,253})\/t\/[\w-]+(?=\/)/g, "");
}
