/** The user's own programs that builds use. They are found by their paths, and none is started here. */
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import type { Environment } from "../../../core/sandbox/environment.ts";
import { entriesOf, findProgram, infoOf, isWithin, textStartOf, traceLinks } from "../../../core/sandbox/paths.ts";
import type { EnvironmentMount } from "./types.ts";

export const HOW_TO_GET = {
  uv: "Install it with `pipx install uv` or `brew install uv`.",
  conda: "Install micromamba or pixi, such as with `brew install micromamba` or your system's package manager.",
};

const NEWEST_FIRST = (a: string, b: string): number => b.localeCompare(a, "en", { numeric: true });

export interface Tool {
  /** Inside the sandbox. */
  path: string;
  mounts: EnvironmentMount[];
}

export class Tools {
  readonly #folders: string[];

  /** Nothing in `packageFolder` is taken for a tool, as with a shipped virtual environment that is activated. */
  constructor(readonly caller: Environment, private readonly packageFolder?: string) {
    const binsIn = (folder: string, chosen = ""): string[] =>
      [...chosen.match(/\S+/g) ?? [], ...entriesOf(folder).map(({ name }) => name).sort(NEWEST_FIRST)].map((name) =>
        join(folder, name, "bin")
      );
    this.#folders = [
      // pyenv's shims choose by files in the working folder, and work nowhere else.
      ...(caller.PATH ?? "").split(delimiter).filter(isAbsolute)
        .flatMap((folder) =>
          basename(folder) === "shims"
            ? binsIn(
              join(dirname(folder), "versions"),
              caller.PYENV_VERSION ?? textStartOf(join(dirname(folder), "version")),
            )
            : [folder]
        ),
      ...binsIn(caller.UV_PYTHON_INSTALL_DIR ?? join(caller.HOME ?? "/", ".local/share/uv/python")),
    ];
  }

  /** The real path. */
  find(name: string, folders = this.#folders): string | undefined {
    const own = this.packageFolder && traceLinks(this.packageFolder).real;
    return folders.values().flatMap((folder) => [findProgram(name, "/", folder)].filter((path) => path !== undefined))
      .map((path) => traceLinks(path).real).find((real) => !own || !isWithin(real, own));
  }

  tool(name: string): Tool | undefined {
    const path = this.find(name);
    if (!path) return undefined;
    const prefix = dirname(dirname(path));
    return {
      path,
      mounts: [...this.shown(path), ...infoOf(join(prefix, "conda-meta")) ? this.shown(join(prefix, "lib")) : []],
    };
  }

  /** The mounts that show `path` at its own place. Never the home folder. */
  shown(path: string): EnvironmentMount[] {
    const isHome = isWithin(traceLinks(this.caller.HOME ?? "/").real, path);
    return isHome || isWithin(path, "/usr") || !infoOf(path) ? [] : [{ source: path, target: path }];
  }

  /** In the order of the PATH. */
  pythons(): (Tool & { version: string })[] {
    return this.#folders.flatMap((folder) => {
      const names = entriesOf(folder).map(({ name }) => name).filter((name) =>
        /^python(?:[23](?:\.\d+)?)?$/.test(name)
      );
      return names.sort().flatMap((name) => {
        const path = this.find(name, [folder]) ?? "";
        const [version, prefix] = [/python(\d\.\d+)$/.exec(path)?.[1], dirname(dirname(path))];
        const isWhole = version && ["lib", "lib64"].some((lib) => infoOf(join(prefix, lib, `python${version}/os.py`)));
        // Only the parts that Python needs: a prefix such as ~/.local holds much else.
        const mounts = ["bin", "lib", "lib64", "include", "ssl"].flatMap((part) => this.shown(join(prefix, part)));
        return isWhole ? [{ path, version, mounts }] : [];
      });
    });
  }
}

/** For `doctor`. None of these is needed for a check. */
export function examineTools(caller: Environment): { name: string; required: false; problem?: string }[] {
  const tools = new Tools(caller);
  const hasConda = Boolean(tools.find("micromamba") ?? tools.find("pixi"));
  const finding = (
    name: string,
    isMet: boolean,
    problem: string,
  ): { name: string; required: false; problem?: string } => (
    { name, required: false, ...!isMet && { problem } }
  );
  return [
    finding(
      "python_environments",
      hasConda || Boolean(tools.find("uv")),
      `uv is not on the PATH, so \`reproduce\` cannot install Python packages. ${HOW_TO_GET.uv}`,
    ),
    finding(
      "conda_environments",
      hasConda,
      "neither micromamba nor pixi is on the PATH, so `reproduce` has only the Python, R, Julia, Octave and Make that " +
        `are installed here. ${HOW_TO_GET.conda}`,
    ),
  ];
}
