/** Python's packages: by uv in a virtual environment, or by pip beside conda's packages and for an old Python. */
import { join } from "node:path";
import { satisfies, valid, validRange } from "@renovatebot/pep440";
import { infoOf } from "../../../core/sandbox/paths.ts";
import { listOf } from "../../../core/system/words.ts";
import { normalName } from "../../../criteria/facts/dependencies/declared.ts";
import { NEWEST_PYTHON, OLDEST_PYTHON } from "../../../criteria/facts/environment/known-pins.ts";
import { type Builder, combined, DOWNLOADS, type Piece } from "./builder.ts";
import { versionOn } from "./calendar.ts";
import { condaPrefix } from "./conda.ts";
import { BuildError, failed, failureIn, noTool, pythonFailure } from "./failures.ts";
import { pypiName } from "./names.ts";
import type { Plan } from "./plan.ts";
import { pythonIndexes } from "./registries.ts";
import { type Route, unpinned } from "./routes.ts";
import { HOW_TO_GET, type Tool } from "./tools.ts";
import type { Wanted } from "./types.ts";

export interface Python extends Piece {
  executable: string;
  /** Such as `3.9`. */
  version: string;
  /** conda has put packages beside it, whose code runs whenever it starts. */
  hasPackages?: boolean;
}

export interface Install {
  packages: readonly Wanted[];
  constraints?: readonly Wanted[];
  day?: string;
  /** Into a plain folder, which is on no path. */
  isApart?: boolean;
}

const PYTHONS = ["2.7", ...Array.from({ length: 16 }, (_, at) => `3.${at + 5}`)];
const MAX_LOOSENINGS = 30;
/** These take very long to compile, and old releases fail with today's compilers. */
const WHEELS_ONLY =
  "numpy,scipy,pandas,matplotlib,scikit-learn,scikit-image,statsmodels,pyarrow,torch,llvmlite,grpcio,h5py,opencv-python";
const rank = (version: string): number => PYTHONS.indexOf(version);
const pinIn = ({ spec }: Wanted): string | undefined =>
  /^(?:\[.*\])?===?(\d[\w.]*?)(?:\.\*)?(?:;|$)/.exec(spec ?? "")?.[1];

export async function buildPython(
  builder: Builder,
  route: Route,
  plan: Plan,
): Promise<{ base: Python; built: Python }> {
  let base = await interpreterFor(builder, route, plan);
  let { packages, constraints = [] } = route;
  const changes: Piece = combined();
  for (let tries = 0;; tries++) {
    try {
      const built = await install(builder, base, { packages, constraints, day: route.day });
      const loosened = [...route.packages, ...route.constraints ?? []].filter((wanted) =>
        wanted.path && ![...packages, ...constraints].includes(wanted) && built.packages[wanted.name]
      ).map(({ name }) => `${name} ${built.packages[name]}`);
      if (loosened.length > 0) changes.notes.push(`In place of pins that could not be met: ${listOf(loosened, 12)}.`);
      return { base, built: { ...built, ...combined(built, changes) } };
    } catch (error) {
      const failure = failureIn(error);
      const needed = /Python ?>= ?(3\.\d+)/.exec(failure.log ?? "")?.[1];
      if (tries >= MAX_LOOSENINGS) throw error;
      if (needed && !route.version && !base.hasPackages && rank(needed) > rank(base.version)) {
        base = await interpreter(builder, [needed]);
        if (base.version === needed) continue;
      }
      const isNamed = ({ name }: Wanted): boolean => failure.names?.includes(name) ?? false;
      const isPinned = (wanted: Wanted): boolean => isNamed(wanted) && unpinned(wanted).spec !== wanted.spec;
      const isSpare = (wanted: Wanted): boolean =>
        isNamed(wanted) && wanted.path !== undefined &&
        !plan.imports.some(({ name }) => pypiName(name) === wanted.name);
      const isRepeated = (wanted: Wanted): boolean =>
        isPinned(wanted) && packages.findLast((each) => each.name === wanted.name && isPinned(each)) !== wanted;
      if (route.loosens && packages.some(isRepeated)) packages = packages.filter((wanted) => !isRepeated(wanted));
      else if (route.loosens && [...packages, ...constraints].some(isPinned)) {
        packages = packages.map((wanted) => isPinned(wanted) ? unpinned(wanted) : wanted);
        constraints = constraints.filter((wanted) => !isNamed(wanted));
      } else if (route.loosens && packages.some(isSpare) && failure.kind !== "conflict") {
        changes.lacks.push(
          ...packages.filter(isSpare).map(({ name, path, line }) => ({
            part: "Python" as const,
            name,
            path,
            line,
            reason: failure.message,
          })),
        );
        packages = packages.filter((wanted) => !isSpare(wanted));
      } else {
        // With a Python of our choosing, a pin that does not suit it proves nothing.
        const isOurs = /Python/.test(failure.message) && failure.kind === "conflict" && base.version !== route.version;
        throw isOurs ? new BuildError({ ...failure, fault: "unknown" }) : error;
      }
    }
  }
}

async function interpreterFor(builder: Builder, route: Route, plan: Plan): Promise<Python> {
  const [suited, usual] = suitedPythons(route, plan);
  const extra = route.conda.filter(({ name }) => name !== "python" && name !== "pip");
  if (extra.length === 0) return interpreter(builder, suited, usual, route.version !== undefined);
  const has = (name: string): boolean => route.conda.some((each) => each.name === name);
  const added = [{ name: "python", spec: route.version && `=${route.version}` }, { name: "pip" }].filter(({ name }) =>
    !has(name)
  );
  const prefix = await condaPrefix(builder, [...route.conda, ...added], route.day);
  return {
    ...prefix,
    executable: `${prefix.prefix}/bin/python`,
    version: /^\d+\.\d+/.exec(prefix.packages.python!)![0],
    hasPackages: true,
  };
}

/** The versions that would do, and the one to fetch if none of them is installed. */
function suitedPythons(
  { version, pythons, packages, constraints = [], name }: Route,
  { dating, software }: Plan,
): [string[], string] {
  if (version) return [[version], version];
  let suited = PYTHONS;
  const keep = (fits: (version: string) => boolean): void => void (suited.some(fits) && (suited = suited.filter(fits)));
  if (pythons && validRange(pythons)) keep((each) => [0, 99].some((patch) => satisfies(`${each}.${patch}`, pythons)));
  const pins = new Map(
    [...packages, ...constraints].map((wanted) => [wanted.name, pinIn(wanted) ?? ""] as const).filter(([, pin]) =>
      valid(pin)
    ),
  );
  const applying = (table: readonly string[][]): number[] =>
    table.filter(([name, range]) => pins.has(name!) && satisfies(pins.get(name!)!, range!)).map(([, , python]) =>
      rank(python!)
    );
  keep((each) => applying(OLDEST_PYTHON).every((oldest) => rank(each) >= oldest));
  keep((each) => applying(NEWEST_PYTHON).every((newest) => rank(each) <= newest));
  const isOfItsTime = name !== "today" && name !== "installed";
  const stamped = software.stamps.versions.python;
  if (stamped && (isOfItsTime || stamped === "2.7")) keep((each) => each === stamped);
  const day = isOfItsTime && dating ? dating.day : new Date().toISOString();
  const usual = versionOn("python", day);
  // Libraries have wheels for the three or four Pythons of their time.
  if (isOfItsTime && dating) keep((each) => rank(each) <= rank(usual) && rank(each) > rank(usual) - 3);
  keep((each) => rank(each) >= rank("3.8"));
  return [suited, suited.findLast((each) => rank(each) <= rank(usual)) ?? suited[0]!];
}

/** One that is installed, else conda-forge's, else any that is installed. */
export async function interpreter(
  builder: Builder,
  suited: readonly string[],
  usual = suited[0]!,
  isAskedFor = false,
): Promise<Python> {
  const installed = builder.seesMachine ? builder.tools.pythons() : [];
  const asPython = ({ path, mounts, version }: Tool & { version: string }, notes: string[] = []): Python => (
    { ...combined({ mounts, notes, packages: { python: version } }), executable: path, version }
  );
  const fitting = installed.find(({ version }) => suited.includes(version));
  if (fitting) return asPython(fitting);
  try {
    const { mounts, prefix, packages } = await condaPrefix(builder, [
      { name: "python", spec: `=${usual}` },
      ...rank(usual) < rank("3.8") ? [{ name: "pip" }] : [],
    ]);
    return {
      ...combined({ mounts, packages: { python: packages.python! } }),
      executable: `${prefix}/bin/python`,
      version: usual,
    };
  } catch (error) {
    const { message } = failureIn(error);
    const other = installed.find(({ version }) => version[0] === usual[0]);
    if (!other) throw error;
    return asPython(
      other,
      isAskedFor ? [`Python ${other.version} stands in for the ${usual} that the package asks for. ${message}`] : [],
    );
  }
}

async function uvOf(builder: Builder): Promise<Tool> {
  const own = builder.installer("uv");
  if (own) return own;
  if (!builder.installer("micromamba") && !builder.installer("pixi")) {
    throw noTool("Python packages are installed by uv, which is not on the PATH.", HOW_TO_GET.uv);
  }
  const { prefix, mounts } = await condaPrefix(builder, [{ name: "uv" }]);
  return { path: `${prefix}/bin/uv`, mounts };
}

const BY_UV = `
  if [ "$APART" ]; then set -- --python "$PYTHON" --target lib "$@"
  else "$UV" venv --quiet --no-project --python "$PYTHON" venv; set -- --python venv "$@"; fi
  "$UV" pip install -r requirements.txt -c constraints.txt "$@"`;
const BY_PIP = `
  if [ "$APART" ]; then set -- --target lib "$@"; else set -- --user "$@"; fi
  PYTHONUSERBASE=$PWD/venv "$PYTHON" -m pip install --no-cache-dir --prefer-binary -r requirements.txt -c constraints.txt "$@"`;
/** With no `site`, so that no package's `.pth` file runs. Steps cannot write compiled modules for themselves. */
const FINISH = `
  rm -rf cache tmp
  for site in venv/lib/python3.[89]/site-packages venv/lib/python3.1[01]/site-packages; do
    # As in the environments that these Pythons make themselves. Older libraries count on it.
    for wheel in "\${PYTHON%/bin/*}"/lib/python"$VERSION"/ensurepip/_bundled/setuptools*.whl /usr/share/python-wheels/setuptools*.whl; do
      if [ -f venv/pyvenv.cfg ] && [ -d "$site" ] && [ -f "$wheel" ] && [ ! -d "$site/setuptools" ]; then "$PYTHON" -I -S -m zipfile -e "$wheel" "$site"; fi
    done
  done
  "$PYTHON" -I -S -m compileall -qq -j0 -x '/tests?/|/setuptools/|/pkg_resources/' . >/dev/null 2>&1 || true`;

/** Takes wheels alone if it can, as only then no package's code runs, and the downloads can be shared. */
export async function install(
  builder: Builder,
  base: Python,
  { packages, constraints = [], day, isApart }: Install,
): Promise<Python & { folder: string }> {
  if (packages.length === 0) return withoutPackages(builder, base);
  const lines = (list: readonly Wanted[]): string[] =>
    [...new Set(list.map(({ name, spec = "" }) => `${name}${spec}\n`))].sort();
  const files = { "requirements.txt": lines(packages), "constraints.txt": lines(constraints) };
  const indexes = pythonIndexes(builder.options.caller);
  const byPip = base.hasPackages || rank(base.version) < rank("3.8");
  const python = [base.executable, Number(infoOf(base.executable)?.mtime)];
  const names = listOf(packages.map(({ name }) => name));
  const attempt = (fromSource: boolean) =>
    builder.layer(
      { python, files, indexes, day, isApart, fromSource },
      `${names}${fromSource && !byPip ? ", partly from source" : ""}`,
      async (layer) => {
        const uv = byPip ? undefined : await uvOf(builder);
        for (const [name, text] of Object.entries(files)) {
          Deno.writeTextFileSync(join(layer.source, name), text.join(""));
        }
        Deno.mkdirSync(join(layer.source, "tmp"));
        const pinned = new Set([...packages, ...constraints].filter(pinIn).map(({ name }) => name));
        const output = await builder.run(layer, {
          script: (byPip ? BY_PIP : BY_UV) + FINISH,
          args: [
            ...builder.options.retry && !byPip ? ["--refresh"] : [],
            ...fromSource ? WHEELS_ONLY.split(",").flatMap((name) => ["--only-binary", name]) : ["--no-build"],
            ...day && !byPip
              ? [
                "--exclude-newer",
                day,
                ...[...pinned].flatMap((name) => ["--exclude-newer-package", `${name}=2100-01-01`]),
              ]
              : [],
          ],
          over: combined(base, { mounts: uv?.mounts }),
          variables: {
            ...indexVariables(indexes),
            PYTHON: base.executable,
            VERSION: base.version,
            UV: uv?.path ?? "",
            APART: isApart ? "1" : "",
            TMPDIR: `${layer.target}/tmp`,
            UV_CACHE_DIR: fromSource ? `${layer.target}/cache` : `${DOWNLOADS}/uv`,
          },
          registries: indexes,
          writes: fromSource ? "layer" : "downloads",
          explain: pythonFailure,
        });
        return installedIn(output);
      },
    );
  const { source, target, value } = await attempt(byPip).catch((error) => {
    const { kind, names = [] } = failureIn(error);
    if (byPip || kind !== "no-binary") throw error;
    return attempt(true).catch((later) => {
      // That a wheel is absent says more than that its source does not suit.
      throw failureIn(later).kind === "conflict" && !failureIn(later).names?.some((name) => names.includes(name))
        ? error
        : later;
    });
  });
  const own = { mounts: [{ source, target }], packages: value };
  if (isApart) return { ...base, ...combined(own, base), folder: `${target}/lib` };
  const variables: Record<string, string> = byPip
    ? { PYTHONUSERBASE: `${target}/venv` }
    : { VIRTUAL_ENV: `${target}/venv` };
  return {
    ...base,
    ...combined({ ...own, path: [`${target}/venv/bin`], variables }, base),
    executable: byPip ? base.executable : `${target}/venv/bin/python`,
    folder: `${target}/venv`,
  };
}

/** What the user has installed in their own Python would hide what the package fails to declare. */
async function withoutPackages(builder: Builder, base: Python): Promise<Python & { folder: string }> {
  if (base.hasPackages || base.version === "2.7") return { ...base, folder: "" };
  const { source, target } = await builder.layer(
    { bare: base.executable },
    undefined,
    (layer) =>
      builder.run(layer, {
        script: '"$1" -I -m venv --without-pip .',
        args: [base.executable],
        over: base,
        explain: () => failed("The Python environment"),
      }),
  );
  const own = { mounts: [{ source, target }], path: [`${target}/bin`] };
  return { ...base, ...combined(own, base), executable: `${target}/bin/python`, folder: target };
}

function indexVariables([main, ...others]: readonly string[]): Record<string, string> {
  return {
    UV_DEFAULT_INDEX: main!,
    PIP_INDEX_URL: main!,
    ...others.length > 0 && { UV_INDEX: others.join(" "), PIP_EXTRA_INDEX_URL: others.join(" ") },
    PIP_TRUSTED_HOST: [main!, ...others].filter((index) => index.startsWith("http:")).map((index) =>
      new URL(index).host
    ).join(" "),
    PIP_DISABLE_PIP_VERSION_CHECK: "1",
    UV_NO_CONFIG: "1",
    UV_PYTHON_DOWNLOADS: "never",
    UV_HTTP_TIMEOUT: "180",
    UV_NO_WRAP: "1",
  };
}

function installedIn(output: string): Record<string, string> {
  const byPip =
    /^Successfully installed (.*)/m.exec(output)?.[1]?.split(" ").map((each) => /^(.+)-([^-]+)$/.exec(each)) ?? [];
  const found = [...output.matchAll(/^ \+ ([\w.-]+)==(\S+)/gm), ...byPip.filter((match) => match !== null)];
  return Object.fromEntries(found.map(([, name, version]) => [normalName(name!), version!]));
}

/** The package's own library, as `pip install .` gives it, built from a copy. */
export async function installProject(builder: Builder, base: Python, folder: string): Promise<Piece> {
  const { caller, package: { folder: root, digest, target: shownAt } } = builder.options;
  const indexes = pythonIndexes(caller);
  const byPip = base.hasPackages || rank(base.version) < rank("3.8");
  const recipe = { project: folder, digest, python: base.executable, indexes };
  const { source, target, value } = await builder.layer(recipe, "the package's own library", async (layer) => {
    const uv = byPip ? undefined : await uvOf(builder);
    const output = await builder.run(layer, {
      script: `cp -R "/source/$1" source; chmod -R u+w source
        ${
        byPip ? '"$PYTHON" -m pip install' : '"$UV" pip install --no-sources --python "$PYTHON"'
      } --no-deps --target lib ./source
        rm -rf source cache; find lib -name '*.so' | sed 's/^/compiled: /'`,
      args: [folder],
      over: combined(base, { mounts: [...uv?.mounts ?? [], { source: root, target: "/source" }] }),
      // A copy has no history to take its version from.
      variables: {
        ...indexVariables(indexes),
        PYTHON: base.executable,
        UV: uv?.path ?? "",
        UV_CACHE_DIR: `${layer.target}/cache`,
        SETUPTOOLS_SCM_PRETEND_VERSION: "0",
      },
      registries: indexes,
      explain: () => failed("The package's own library"),
    });
    return { isCompiled: /^compiled: /m.test(output), packages: installedIn(output) };
  });
  // The working copy comes first, as with `-e`, so that the library finds the files beside it.
  const inPlace = value.isCompiled ? [] : [`${shownAt}/${folder}/src`, `${shownAt}/${folder}`];
  return combined({
    mounts: [{ source, target }],
    path: [`${target}/lib/bin`],
    packages: value.packages,
    variables: { PYTHONPATH: [...inPlace, `${target}/lib`].join(":") },
  });
}
