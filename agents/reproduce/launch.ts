/** Starts one step in the sandbox. */
import { dirname, join, posix } from "node:path";
import type { Bounds } from "../../core/sandbox/bounds.ts";
import { type Sandbox, SANDBOX_PATH, type SandboxOutcome } from "../../core/sandbox/sandbox.ts";
import { PACKAGE_FOLDER, type Workspace } from "../../core/sandbox/workspace.ts";
import { shellWord } from "../../core/system/shell-word.ts";
import type { BuiltEnvironment } from "./build/types.ts";
import interpreter from "./helpers/interpreter.sh" with { type: "text" };
import notebook from "./helpers/notebook.py" with { type: "text" };
import profile from "./helpers/profile.R" with { type: "text" };
import backend from "./helpers/reprojury_backend.py" with { type: "text" };
import setUp from "./helpers/set-up.sh" with { type: "text" };
import customize from "./helpers/sitecustomize.py" with { type: "text" };
import step from "./helpers/step.sh" with { type: "text" };
import trap from "./helpers/trap.sh" with { type: "text" };
import type { PlannedStep } from "./steps/types.ts";

const HELPERS = "/opt/reprojury";
const FILES = {
  "step.sh": step,
  "trap.sh": trap,
  "notebook.py": notebook,
  "profile.R": profile,
  "python/reprojury_backend.py": backend,
  "python/sitecustomize.py": customize,
  ...Object.fromEntries(
    ["sudo", "virtualenv", "apt", "apt-get", "brew", "module"].map((name) => [`bin/${name}`, setUp]),
  ),
  ...Object.fromEntries(
    ["python", "python2", "python3", "Rscript", "julia", "octave"].map((name) => [`bin/${name}`, interpreter]),
  ),
};
// deno-lint-ignore no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;?]{0,40}[a-z]/gi;

export interface Confinement {
  sandbox: Sandbox;
  bounds: Partial<Bounds>;
  hosts: readonly string[];
  /** The folder that `writeHelpers` filled. */
  helpers: string;
  signal?: AbortSignal;
}

export interface Ran extends Omit<SandboxOutcome, "stdout" | "stderr"> {
  /** Both streams, in the order in which they came. Not masked. */
  log: string;
}

export function writeHelpers(folder: string): string {
  for (const [name, text] of Object.entries(FILES)) {
    Deno.mkdirSync(dirname(join(folder, name)), { recursive: true });
    Deno.writeTextFileSync(join(folder, name), text, { mode: 0o755 });
  }
  return folder;
}

export async function launch(
  step: PlannedStep,
  workspace: Workspace,
  environment: BuiltEnvironment,
  { sandbox, bounds, hosts, helpers, signal }: Confinement,
  onLine?: (line: string) => void,
): Promise<Ran> {
  const { notebookPython, variables } = environment;
  const own = step.notebook && notebookPython
    ? [notebookPython, "-I", `${HELPERS}/notebook.py`, posix.join(PACKAGE_FOLDER, step.notebook.path)].map(shellWord)
      .join(
        " ",
      )
    : undefined;
  const { stdout, stderr, ...outcome } = await (environment.sandbox ?? sandbox).run({
    command: ["bash", `${HELPERS}/step.sh`, [...step.settings, own ?? step.command].join("\n")],
    folder: posix.join(PACKAGE_FOLDER, own ? step.notebook!.folder : step.folder),
    variables: {
      ...variables,
      PATH: [`${HELPERS}/bin`, ...environment.path, SANDBOX_PATH].join(":"),
      PYTHONUNBUFFERED: "1",
      PYTHONDONTWRITEBYTECODE: "1",
      R_PROFILE: `${HELPERS}/profile.R`,
      REPROJURY_R_PROFILE: variables.R_PROFILE ?? "",
      REPROJURY_R_LACKS: environment.lacks.filter(({ part }) => part === "R").map(({ name }) => name).join(" "),
      REPROJURY_AS_RSTUDIO: /^(?:prose|inferred)$/.test(step.source) ? "1" : "",
    },
    mounts: [...workspace.mounts, ...environment.mounts, { source: helpers, target: HELPERS }],
    hosts,
    bounds,
    signal,
    onOutput: onLine &&
      ((chunk) => onLine(plain(new TextDecoder().decode(chunk.subarray(-500))).trimEnd().split("\n").at(-1)!)),
  });
  const log = [stdout, stderr].map(({ content, truncated, tail }) =>
    new TextDecoder().decode(content) + (truncated ? `\n[The middle of this log is left out.]\n${tail}` : "")
  );
  return { ...outcome, log: plain(log.join("")) };
}

/** As a terminal would leave it: no colours, and only the last state of a progress bar. */
export function plain(text: string): string {
  return text.replace(TERMINAL_CODE, "").split("\n").map((line) => line.split("\r").findLast(Boolean) ?? "").join("\n");
}
