import { bareCommand } from "./shell-words.ts";
import { baseName, extensionOf } from "../../../core/package/names.ts";
import { LANGUAGE_BY_ENDING } from "../roles.ts";

/** What a command line does. */
export interface Invocation {
  kind: "run" | "test" | "build" | "install" | "cd" | "other";
  program: string;
  /** The file that it runs, or the folder that `cd` enters, as written. */
  script?: string;
  /** `python -m package.module` */
  module?: string;
  /** The goals of `make` and its kin. */
  goals?: string[];
  arguments: string[];
}

const INTERPRETER =
  /^(?:i?python[\d.]*|py|pypy3?|rscript|r|julia|(?:ba|z|k)?sh|source|\.|node|deno|bun|tsx|ts-node|perl|ruby|matlab|octave|x?stata[\w-]*|sas|sbatch|qsub|bsub|torchrun|accelerate|deepspeed|horovodrun|mpirun|mpiexec|jupyter[\w-]*|papermill|quarto|streamlit|nextflow|coqc|agda|racket|runghc|do|run|include|\$\{?\(?\w*(?:python|rscript|stata|julia|matlab)\w*\)?\}?)(?:\.exe)?$/i;
const INSTALLER =
  /^(?:pip\d?(?:\.\d+)?|conda|mamba|micromamba|apt(?:-get)?|brew|yum|dnf|pacman|apk|virtualenv|pyenv|poetry|pipenv|uv|opam|rustup|gem|ssc|net|git|wget|curl|unzip|tar|module)$/;
const BUILD_TOOL = /^(?:mvnw?|gradlew?|sbt|ant|cargo|go|npm|yarn|pnpm|dotnet|stack|cabal|dune|lake|bazel)$/;
const TASK_RUNNER = /^(?:g?make|snakemake|just|dvc|doit|scons|rake)$/;
const SCRIPT_IN_TEXT = /[\w./\\*$-]{1,200}\.(?:r|rmd|qmd|jl|m|do|py|sh|ipynb)\b(?!\()/i;

export function isScriptName(name: string): boolean {
  const ending = extensionOf(name);
  return LANGUAGE_BY_ENDING.has(ending) || ending === "ipynb";
}

export function interpret(words: readonly string[]): Invocation {
  const [first = "", ...rest] = bareCommand(words);
  const program = baseName(first.replaceAll("\\", "/"));
  const as = (kind: Invocation["kind"], details: Partial<Invocation> = {}): Invocation => ({
    kind,
    program,
    arguments: rest,
    ...details,
  });
  const operands = rest.filter((word) => !word.startsWith("-"));
  if (/^(?:cd|pushd|popd)$/.test(program)) return as("cd", { script: rest[0] === "-" ? "-" : operands[0] });
  if (/^(?:py\.?test|tox|nox|nosetests|ctest|jest|mocha)$/.test(program)) return as("test");
  if (INSTALLER.test(program)) return as("install");
  if (BUILD_TOOL.test(program)) {
    const goals = operands.join(" ");
    return as(
      /\b(?:test|check|verify)\b/.test(goals) ? "test" : /\b(?:run|exec|start|bench)/.test(goals) ? "run" : "build",
    );
  }
  if (TASK_RUNNER.test(program)) {
    const goals = operands.filter((word) => !/=|^\d+$/.test(word));
    if (goals.some((goal) => /^(?:tests?|check)$/.test(goal))) return as("test", { goals });
    return as(
      goals.length > 0 && goals.every((goal) => /^(?:install|clean|setup|deps)$/.test(goal)) ? "build" : "run",
      { goals },
    );
  }
  if (/^(?:docker|docker-compose|podman|singularity|apptainer|vagrant)$/.test(program)) {
    const inner = rest.findIndex((word) => INTERPRETER.test(word) && word !== "run" && word !== ".");
    const script = inner < 0 ? rest.find((word) => /\.(?:sh|py|R)$/.test(word)) : interpret(rest.slice(inner)).script;
    return as(operands.some((word) => /^(?:run|up|exec)$/.test(word)) ? "run" : "build", { script });
  }
  if (/^(?:cmake|ninja|gcc|g\+\+|clang\+*|javac|nvcc|gfortran|configure)$/.test(program)) return as("build");
  if (program === "java") return as(operands.length > 0 ? "run" : "other");
  if (INTERPRETER.test(program)) return interpreted(program, rest, as);
  const sourced = /^(?:source|include|run|(?:rmarkdown::)?render|(?:knitr::)?knit)\(/.test(first)
    ? SCRIPT_IN_TEXT.exec(words.join(" "))?.[0]
    : undefined;
  if (sourced) return as("run", { script: sourced, arguments: [] });
  if (/^(?:targets::)?tar_make\(/.test(first)) return as("run", { script: "_targets.R", arguments: [] });
  if (/^\.{1,2}[/\\]/.test(first) || (isScriptName(first) && /^[\w./\\$*{}-]+$/.test(first))) {
    return as(isSetup(first) ? "install" : "run", { script: first });
  }
  return as("other");
}

function interpreted(
  program: string,
  rest: string[],
  as: (kind: Invocation["kind"], details?: Partial<Invocation>) => Invocation,
): Invocation {
  const module = /^py/.test(program) && rest.includes("-m") ? rest[rest.indexOf("-m") + 1] : undefined;
  if (module && /^(?:pip|venv|virtualenv|ensurepip|ipykernel|spacy|nltk\..*|build)$/.test(module)) return as("install");
  if (module && /^(?:pytest|unittest|nose)$/.test(module)) return as("test");
  const at = rest.findIndex((word) => !word.startsWith("-") && isScriptName(word) && !/[( ].*[( ]|\(/.test(word));
  const moduleFirst = module !== undefined && !/^torch\./.test(module) && (at < 0 || at > rest.indexOf("-m"));
  if (moduleFirst) return as("run", { module, arguments: rest.slice(rest.indexOf("-m") + 2) });
  const script = rest[at] ?? SCRIPT_IN_TEXT.exec(rest.join(" "))?.[0];
  if (script === undefined) {
    return as(
      /\btest\(|testthat/.test(rest.join(" "))
        ? "test"
        : /tar_make|-batch|^render/.test(rest.join(" "))
        ? "run"
        : "other",
    );
  }
  return as(isSetup(script) ? "install" : "run", { script, arguments: at < 0 ? [] : rest.slice(at + 1) });
}

/** Scripts that prepare a machine, by their name. */
export function isSetup(script: string): boolean {
  return /(?:^|[\d_.-])(?:setup|install|requirements?|dependencies|deps|configure|activate|bootstrap[_-]env|create[_-]env\w*|libraries|packages)(?:[_.-]|$)/i
    .test(baseName(script));
}

const RUNNERS: Record<string, string> = {
  py: "python",
  r: "Rscript",
  jl: "julia",
  sh: "bash",
  js: "node",
  do: "stata -b do",
  ipynb: "jupyter execute",
  qmd: "quarto render",
};

/** Whether a reader can start the file, as opposed to a header, a Stata command or a program's source. */
export function isStartable(path: string): boolean {
  return Object.hasOwn(RUNNERS, extensionOf(path)) ||
    /^(?:m|rmd|sas|sps|bash|slurm|sbatch|pl|rb|nf|)$/.test(extensionOf(path));
}

/** How a reader would start a script, for suggestions. */
export function commandToRun(path: string): string {
  const quoted = /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  // These take the file inside a line of their own language.
  const call = quoted === path
    ? { m: `matlab -batch "run('${path}')"`, rmd: `Rscript -e "rmarkdown::render('${path}')"` }[extensionOf(path)]
    : undefined;
  return call ?? `${RUNNERS[extensionOf(path)] ?? "run"} ${quoted}`;
}
