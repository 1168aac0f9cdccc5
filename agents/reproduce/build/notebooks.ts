/** A kernel and a runner for notebooks. Neither changes a version that the authors' code sees. */
import { shellWord } from "../../../core/system/shell-word.ts";
import { type Builder, combined, type Piece } from "./builder.ts";
import { failureIn } from "./failures.ts";
import { install, interpreter, type Python } from "./python.ts";
import type { Files } from "./stand-ins.ts";

const RUNNER_PYTHONS = ["3.12", "3.9", "3.10", "3.11", "3.13", "3.14"];
/** Notebooks name the kernel of their author's machine. */
const LAUNCHER = `import runpy, sys
from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel
find = KernelSpecManager.get_kernel_spec
def find_or_ours(self, name):
    try:
        return find(self, name)
    except NoSuchKernel:
        if name.startswith("julia"):
            raise
        return find(self, "ir" if name.lower().startswith("ir") or name.lower().endswith("-r") else "python3")
KernelSpecManager.get_kernel_spec = find_or_ours
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
`;

/** `python` is absent where only R's notebooks run. */
export async function notebookSupport(
  builder: Builder,
  python: { base: Python; built: Python } | undefined,
  day: string | undefined,
): Promise<{ piece: Partial<Piece>; files: Files; notebookPython: string }> {
  const runner = await install(builder, await interpreter(builder, RUNNER_PYTHONS), {
    packages: [{ name: "nbconvert" }],
  });
  const kernel = python && !python.built.packages.ipykernel ? await kernelFor(builder, python, day) : undefined;
  const start = `import runpy, sys; sys.path += ${
    JSON.stringify(kernel ? [kernel.folder] : [])
  }; runpy.run_module("ipykernel_launcher", run_name="__main__")`;
  const spec = (language: string, argv: string[]): string =>
    JSON.stringify({ language, display_name: language, argv: [...argv, "{connection_file}"] });
  const command = (name: string): string =>
    `#!/bin/sh\nexec ${runner.executable} -I -c ${shellWord(LAUNCHER)} ${runner.folder}/bin/jupyter-${name} "$@"\n`;
  return {
    piece: combined({ mounts: [...runner.mounts, ...kernel?.mounts ?? []] }),
    notebookPython: runner.executable,
    files: {
      "bin/jupyter": '#!/bin/sh\ncommand=$1; shift; exec "jupyter-$command" "$@"\n',
      "bin/jupyter-nbconvert": command("nbconvert"),
      "bin/jupyter-execute": command("execute"),
      "jupyter/kernels/ir/kernel.json": spec("R", ["R", "--slave", "-e", "IRkernel::main()", "--args"]),
      ...python &&
        { "jupyter/kernels/python3/kernel.json": spec("python", [python.built.executable, "-c", start, "-f"]) },
    },
  };
}

/** It comes last on the kernel's path, so where the authors have a library too, theirs is the one in use. */
async function kernelFor(
  builder: Builder,
  { base, built }: { base: Python; built: Python },
  day?: string,
): Promise<Python & { folder: string }> {
  const kernel = { packages: [{ name: "ipykernel" }], isApart: true };
  const constraints = Object.entries(built.packages).filter(([name]) => !base.packages[name]).map((
    [name, version],
  ) => ({ name, spec: `==${version}` }));
  return await install(builder, base, { ...kernel, constraints, day }).catch((error) => {
    if (failureIn(error).fault === "machine") throw error;
    return install(builder, base, kernel);
  });
}
