/** Scripts often install or activate their environment themselves. It is there already, so those commands pass offline. */
import { dirname, join } from "node:path";
import { shellWord } from "../../../core/system/shell-word.ts";
import { type Builder, combined, type Piece } from "./builder.ts";

/** Text by path. Those in `bin` are programs. */
export type Files = Record<string, string>;

const SKIPPED = "skipped, as reprojury has built the environment";
const MANAGER = `#!/bin/sh
case $1 in
  run)
    shift
    while [ $# -gt 0 ]; do
      case $1 in -n | --name | -p | --prefix | --python | --with | --project | --extra | --group) shift 2 ;; -*) shift ;; *) break ;; esac
    done
    case $1 in *.py) exec python "$@" ;; *) exec "$@" ;; esac ;;
  shell.* | shell | info) ;;
  *) echo "\${0##*/} $1: ${SKIPPED}" >&2 ;;
esac
`;
const PIP = `import sys
if sys.argv[1:2] in (["list"], ["freeze"]) and sys.version_info >= (3, 8):
    from importlib.metadata import distributions
    print("\\n".join(sorted("%s==%s" % (each.metadata["Name"], each.version) for each in distributions())))
else:
    sys.stderr.write("pip: ${SKIPPED}\\n")
`;
const R_PROFILE = `local({
  skip <- function(...) invisible(message("Install ${SKIPPED}"))
  replace <- function(package, names) {
    patch <- function(...) for (name in names) {
      space <- asNamespace(package)
      if (!exists(name, space, inherits = FALSE)) next
      unlockBinding(name, space)
      assign(name, skip, space)
    }
    if (isNamespaceLoaded(package)) patch() else setHook(packageEvent(package, "onLoad"), patch)
  }
  replace("utils", c("install.packages", "update.packages"))
  replace("renv", c("restore", "install", "activate", "init"))
  replace("BiocManager", "install")
  for (package in c("remotes", "devtools")) replace(package, c("install_github", "install_version", "install_deps"))
})
`;

export function pythonStandIns(executable: string): Files {
  const python = `#!/bin/sh\nexec ${shellWord(executable)} "$@"\n`;
  const pip = '#!/bin/sh\nexec python -m pip "$@"\n';
  return {
    ...Object.fromEntries(["uv", "poetry", "pipenv", "pdm", "pixi"].map((name) => [`bin/${name}`, MANAGER])),
    "bin/python": python,
    "bin/python3": python,
    "bin/pip": pip,
    "bin/pip3": pip,
    "python/pip/__init__.py": "",
    "python/pip/__main__.py": PIP,
  };
}

/** A layer with `more` and with what every environment gets. */
export async function standIns(builder: Builder, more: Files, built: Piece): Promise<Piece> {
  const files: Files = {
    ...Object.fromEntries(["conda", "mamba", "micromamba"].map((name) => [`bin/${name}`, MANAGER])),
    // For `source activate NAME`.
    "bin/activate": "",
    "Rprofile": R_PROFILE,
    ...more,
  };
  const { source, target } = await builder.layer({ files }, undefined, (layer) => {
    for (const [path, text] of Object.entries(files)) {
      Deno.mkdirSync(dirname(join(layer.source, path)), { recursive: true });
      Deno.writeTextFileSync(join(layer.source, path), text, { mode: path.startsWith("bin/") ? 0o755 : 0o644 });
    }
    return true;
  });
  const variables = {
    ...built.packages.python &&
      { PYTHONPATH: [`${target}/python`, built.variables.PYTHONPATH].filter(Boolean).join(":") },
    ...more["bin/jupyter"] && { JUPYTER_PATH: `${target}/jupyter`, JUPYTER_PREFER_ENV_PATH: "0" },
    ...built.packages.R &&
      { R_PROFILE: `${target}/Rprofile`, RENV_CONFIG_AUTOLOADER_ENABLED: "FALSE", RENV_ACTIVATE_PROJECT: "FALSE" },
  };
  return combined({ mounts: [{ source, target }], path: [`${target}/bin`], variables }, built);
}
