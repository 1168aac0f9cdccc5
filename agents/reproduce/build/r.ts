/** R and its packages: as installed, built by conda-forge, or from CRAN's sources. */
import { basename, dirname, join } from "node:path";
import { infoOf, textStartOf, traceLinks } from "../../../core/sandbox/paths.ts";
import { listOf } from "../../../core/system/words.ts";
import { ON_BIOCONDUCTOR } from "../../../criteria/facts/environment/known-names.ts";
import { type Builder, combined, type Piece } from "./builder.ts";
import { condaPrefix } from "./conda.ts";
import { BuildError, failed, failureIn, notFound, noTool } from "./failures.ts";
import INSTALL from "./install.R" with { type: "text" };
import type { Plan } from "./plan.ts";
import { bioconductorMirror, isPublicCran, rRepositories } from "./registries.ts";
import type { Route } from "./routes.ts";
import { HOW_TO_GET } from "./tools.ts";
import type { BuildFailure, Lack, Wanted } from "./types.ts";

/** The user's R, as their own settings make it. */
interface OwnR {
  piece: Piece;
  libraries: string[];
  repositories: string[];
  bioconductor: string;
}

/** The later of Bioconductor's two releases for each R. */
const BIOCONDUCTOR: Record<string, string> = {
  "3.5": "3.8",
  "3.6": "3.10",
  "4.0": "3.12",
  "4.1": "3.14",
  "4.2": "3.16",
  "4.3": "3.18",
  "4.4": "3.20",
  "4.5": "3.22",
};
const PROBE =
  `cat("\\n<", R.home(), as.character(getRversion()), paste(getOption("repos"), collapse = " "), c(getOption("BioC_mirror"), "")[1], .libPaths(), ">", sep = "\\n")`;
const MAX_SUSPECTS = 6;
const PROBE_TIMEOUT_MS = 60_000;
const probes = new WeakMap<Builder, Promise<OwnR | undefined>>();
const minorOf = ({ packages }: Piece): string => packages.R!.replace(/\.\d+$/, "");

export async function buildR(builder: Builder, route: Route, { imports }: Plan): Promise<Piece> {
  const own = await probes.getOrInsertComputed(builder, probe);
  const usable = builder.seesMachine ? own : undefined;
  const versions: Record<string, string> = Object.fromEntries(
    [...route.packages, ...imports.filter(({ part }) => part === "R")].map((
      { name },
    ) => [name, usable && versionIn(usable, name)])
      .filter(([, version]) => version),
  );
  const unmet = route.packages.filter(({ name, spec }) => !versions[name] || (spec && spec !== versions[name]));
  const isRightR = usable && (!route.version || minorOf(usable.piece) === route.version);
  if (route.name === "installed" || (route.name === "lock" && isRightR && unmet.length === 0)) {
    if (usable && unmet.length === 0) return combined(usable.piece, { packages: versions });
    throw noTool(
      usable ? `The R that is installed lacks ${listOf(unmet.map(({ name }) => name))}.` : "R is not installed.",
      "Install it.",
    );
  }
  if (route.name === "pins") return fromConda(builder, route, own);

  // Compiling takes far longer than conda-forge's builds, but only CRAN has every version, and a mirror is the user's choice.
  const prefersSources = route.name === "lock" ||
    !rRepositories(builder.options.caller, own?.repositories ?? []).every(isPublicCran);
  const ways = [() => fromConda(builder, route, own), () => fromSources(builder, route, own)];
  let first: BuildFailure | undefined;
  for (const way of prefersSources ? ways.reverse() : ways) {
    try {
      return await way();
    } catch (error) {
      const failure = failureIn(error);
      if (!first || first.kind === "no-tool") first = failure;
    }
  }
  throw new BuildError(first!);
}

/** This is the one program that a build starts outside the sandbox. It is the user's, far from the package. */
async function probe({ tools, options: { caller } }: Builder): Promise<OwnR | undefined> {
  const rscript = tools.find("Rscript");
  if (!rscript) return undefined;
  const args = ["--default-packages=NULL", "-e", PROBE];
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const env = caller as Record<string, string>;
  const { stdout } = await new Deno.Command(rscript, {
    args,
    cwd: dirname(rscript),
    env,
    clearEnv: true,
    stdin: "null",
    signal,
  }).output();
  const [home, version, repositories, bioconductor, ...folders] =
    /\n<\n([^]*)\n>/.exec(new TextDecoder().decode(stdout))?.[1]?.split("\n") ?? [];
  if (!home) return undefined;
  const libraries = folders.map((folder) => traceLinks(folder).real);
  const isInPrefix = /^lib(?:64)?$/.test(basename(dirname(home)));
  const installation = isInPrefix
    ? ["bin", "lib", "lib64", "etc", "fonts"].map((part) => join(dirname(dirname(home)), part))
    : [home];
  const mounts = [...installation, ...libraries].flatMap((folder) => tools.shown(folder));
  return {
    piece: combined({
      mounts,
      path: [join(home, "bin")],
      variables: { R_LIBS: libraries.join(":") },
      packages: { R: version! },
    }),
    libraries,
    repositories: repositories!.split(" "),
    bioconductor: bioconductor!,
  };
}

function versionIn({ libraries }: OwnR, name: string): string | undefined {
  return libraries.map((library) => /^Version: *(\S+)/m.exec(textStartOf(join(library, name, "DESCRIPTION")))?.[1])
    .find(Boolean);
}

const condaName = (name: string): string => `r-${name.toLowerCase()}`;

async function condaR(builder: Builder, specs: readonly Wanted[], { version, day }: Route): Promise<Piece> {
  const base = specs.some(({ name }) => name === "r-base")
    ? []
    : [{ name: "r-base", spec: version ? `=${version}` : ">=4" }];
  const prefix = await condaPrefix(builder, [...base, ...specs, { name: "r-recommended" }], day);
  const packages = Object.entries(prefix.packages).filter(([name]) => /^r-(?!base$|recommended$)/.test(name));
  return {
    ...prefix,
    packages: {
      R: prefix.packages["r-base"]!,
      ...Object.fromEntries(packages.map(([name, version]) => [name.slice(2), version.replaceAll("_", "-")])),
    },
  };
}

/** What conda-forge lacks is then compiled for its R. */
async function fromConda(builder: Builder, route: Route, own?: OwnR): Promise<Piece> {
  const { r, taken } = await mostOf(builder, route, route.packages);
  for (const { name } of taken) {
    const version = r.packages[name.toLowerCase()];
    delete r.packages[name.toLowerCase()];
    if (version) r.packages[name] = version;
  }
  if (route.day && !builder.installer("pixi")) {
    r.notes.push(
      `R's packages are conda-forge's last for R ${route.version}, as only pixi can cut them off at a date.`,
    );
  }
  const rest = route.packages.filter((wanted) => !taken.includes(wanted));
  if (rest.length === 0) return r;
  return await onTop(builder, r, { ...route, packages: rest }, own).catch((error) => {
    const { kind, message } = failureIn(error);
    // A later route would lack the same.
    if (!route.loosens && kind !== "unreachable") throw error;
    const reason = `conda-forge has no ${listOf(rest.map(({ name }) => name), 12)} for R ${r.packages.R}. ${message}`;
    return combined(r, { lacks: rest.map((wanted) => lackOf(wanted, reason)) });
  });
}

/** An R with as many of the packages as conda-forge has for one version of it. */
async function mostOf(builder: Builder, route: Route, taken: Wanted[]): Promise<{ r: Piece; taken: Wanted[] }> {
  const solve = async (taken: Wanted[]): Promise<{ r: Piece; taken: Wanted[] }> => {
    const specs = taken.map(({ name, spec }) => ({
      name: condaName(name),
      spec: spec && `==${spec.replaceAll("-", "_")}`,
    }))
      .filter(({ name }) => !route.conda.some((each) => each.name === name));
    return { r: await condaR(builder, [...route.conda, ...specs], route), taken };
  };
  try {
    return await solve(taken);
  } catch (error) {
    const { kind, names = [] } = failureIn(error);
    const named = taken.filter(({ name, spec }) => !spec && names.includes(condaName(name)));
    if (named.length === 0 || !(kind === "not-found" || route.loosens)) throw error;
    // One that is built only for an old R makes the solver name all that need a new one.
    for (const suspect of kind === "conflict" ? named.slice(0, MAX_SUSPECTS) : []) {
      const solved = await solve(taken.filter((wanted) => wanted !== suspect)).catch((error) => void failureIn(error));
      if (solved) return solved;
    }
    return mostOf(builder, route, taken.filter((wanted) => !named.includes(wanted)));
  }
}

function lackOf({ name, path, line }: Wanted, reason: string): Lack {
  return { part: "R", name, path, line, reason };
}

async function fromSources(builder: Builder, route: Route, own?: OwnR): Promise<Piece> {
  const usable = builder.seesMachine ? own?.piece : undefined;
  // Packages that are installed here would be taken for those of the date.
  const installed = usable && route.day ? { ...usable, variables: { R_LIBS_SITE: "/nonexistent" } } : usable;
  if (installed && (!route.version || minorOf(installed) === route.version)) {
    return onTop(builder, installed, route, own);
  }
  if (!installed && !builder.installer("micromamba") && !builder.installer("pixi")) {
    throw noTool(
      "R is not installed, and neither micromamba nor pixi is on the PATH.",
      `Install R. Or: ${HOW_TO_GET.conda}`,
    );
  }
  repositoriesFor(builder, route, own);
  const r = await condaR(builder, [], { ...route, day: undefined }).catch((error) => {
    const { message } = failureIn(error);
    if (!installed) throw error;
    return combined(installed, { notes: [`R ${installed.packages.R} stands in for R ${route.version}. ${message}`] });
  });
  return onTop(builder, r, route, own);
}

function repositoriesFor(builder: Builder, { day }: Route, own?: OwnR): string[] {
  const repositories = rRepositories(builder.options.caller, own?.repositories ?? [], day);
  if (repositories.length > 0) return repositories;
  throw noTool(
    "Your mirror of CRAN keeps no dated snapshots.",
    "Set R's option `repos` to one whose address ends in /latest.",
  );
}

async function onTop(builder: Builder, r: Piece, route: Route, own?: OwnR): Promise<Piece> {
  const release = route.packages.some(({ name }) => ON_BIOCONDUCTOR.has(name)) &&
    (BIOCONDUCTOR[minorOf(r)] ?? "release");
  const repositories = [
    ...repositoriesFor(builder, route, own),
    ...release
      ? ["bioc", "data/annotation"].map((part) => `${bioconductorMirror(own?.bioconductor ?? "")}/${release}/${part}`)
      : [],
  ];
  const args = route.packages.map(({ name, spec }) => spec ? `${name}@${spec}` : name).sort();
  const mayLack = route.loosens ? "1" : "";
  const recipe = { r: identityOf(r), args, repositories, mayLack };
  const { source, target, value } = await builder.layer(
    recipe,
    `${listOf(route.packages.map(({ name }) => name))} from CRAN`,
    async (layer) => {
      const output = await builder.run(layer, {
        script: 'printf %s "$INSTALL" >/tmp/install.R; Rscript --vanilla /tmp/install.R "$@"',
        args,
        over: r,
        variables: { INSTALL, REPOSITORIES: repositories.join(" "), MAY_LACK: mayLack },
        registries: repositories,
        explain(output) {
          const [absent, unbuilt] = [reported(output, "absent"), reported(output, "failed")];
          if (unbuilt.length > 0 || absent.length === 0) return failed(listOf(unbuilt) || "R's packages", unbuilt);
          // The package may come from another repository, or be archived since.
          return notFound(
            args.filter((arg) => absent.includes(arg.split("@")[0]!)).map((arg) => arg.replace("@", " ")),
            "CRAN",
            absent,
            "unknown",
          );
        },
      });
      return {
        installed: reported(output, "installed").map((each) => each.split("@")),
        absent: reported(output, "absent"),
      };
    },
  );
  const lacks = route.packages.filter(({ name }) => value.absent.includes(name))
    .map((wanted) => lackOf(wanted, `CRAN does not have ${wanted.name} for R ${r.packages.R}.`));
  return withLibrary(r, { source, target }, { packages: Object.fromEntries(value.installed), lacks });
}

/** A library depends on its R, and on the packages that were there already. */
function identityOf({ path, packages, variables }: Piece): unknown {
  return [path, packages.R, variables.R_LIBS?.split(":").map((folder) => [folder, Number(infoOf(folder)?.mtime)])];
}

function withLibrary(r: Piece, library: Piece["mounts"][number], more: Partial<Piece> = {}): Piece {
  const R_LIBS = [library.target, r.variables.R_LIBS].filter(Boolean).join(":");
  return combined({ ...more, mounts: [library], variables: { R_LIBS } }, r);
}

function reported(output: string, word: string): string[] {
  return new RegExp(`^reprojury: ${word} (.*)`, "m").exec(output)?.[1]?.trim().split(" ") ?? [];
}

/** A compendium that its own scripts load with `library()`. */
export async function installCompendium(builder: Builder, r: Piece): Promise<Piece> {
  const { folder, digest } = builder.options.package;
  const { source, target } = await builder.layer(
    { compendium: digest, r: identityOf(r) },
    "the package's own library",
    (layer) =>
      builder.run(layer, {
        script:
          "cp -R /source .source; chmod -R u+w .source; R --vanilla CMD INSTALL --no-docs --library=. .source; rm -rf .source",
        over: combined(r, { mounts: [{ source: folder, target: "/source" }] }),
        explain: () => failed("The package's own library"),
      }).then(() => true),
  );
  return withLibrary(r, { source, target });
}
