/** Tells why a step failed: where, the cause in plain words, and whose fault it is. */
import { posix } from "node:path";
import type { Diagnosis } from "../../../core/model/reproduction.ts";
import { baseName } from "../../../core/package/names.ts";
import { type Bound, boundText } from "../../../core/sandbox/bounds.ts";
import { SANDBOX_HOME } from "../../../core/sandbox/sandbox.ts";
import { PACKAGE_FOLDER } from "../../../core/sandbox/workspace.ts";
import { mask, setKnownValues } from "../../../core/sensitive/masking.ts";
import { listOf } from "../../../core/system/words.ts";
import { unquotedName } from "../../../criteria/facts/code/shell-words.ts";
import { isMachinePath, isPlaceholderPath } from "../../../criteria/facts/dry-run/machine-paths.ts";
import { fitsPattern, folderOf, isAbsolute } from "../../../criteria/facts/paths.ts";
import { shorten } from "../../../criteria/facts/words.ts";
import { knownPackage } from "../build/names.ts";
import type { BuiltEnvironment } from "../build/types.ts";
import type { Ran } from "../launch.ts";
import type { Obstacle, PlannedStep } from "../steps/types.ts";
import { type Cause, causeIn, networkFailureIn } from "./causes.ts";
import { firstError, type Frame, librariesLeftOut, linesOf, type LoggedError } from "./logs.ts";
import { OBSTACLES } from "./obstacles.ts";

const EXCERPT_LINES = 12;
const MAX_ECHOES = 50;
/** A frame of a backtrace, in a package that neither comes with R nor only renders the code. */
const IN_R_LIBRARY =
  /^ {0,4}\d{1,3}\.[ │├└─]{1,200}(?!(?:base|utils|stats|knitr|rmarkdown|evaluate|xfun):)[\w.]{1,60}::/;
/** Parts of the standard library that are left out where their C library was absent. */
const BUILT_WITH_PYTHON = /^(?:_(?:sqlite3|bz2|lzma|ctypes|ssl|hashlib|curses|dbm|gdbm|uuid|zstd)|readline|zlib)$/;

/** The working copy as the step left it. Paths start at the root. */
export interface Files {
  /** The code and settings. */
  code: readonly string[];
  /** Every file. */
  all: readonly string[];
  text(path: string): string | undefined;
  isFolder(path: string): boolean;
}

export interface Failure extends Diagnosis {
  /** The step could not be tried here, so it is `not-attempted`. */
  isObstacle: boolean;
  /** Whose environment may be repaired. */
  language?: "Python" | "R";
  /** The path that was not found, as the program gave it. */
  spelled?: string;
}

interface Scene {
  step: PlannedStep;
  files: Files;
  environment: Pick<BuiltEnvironment, "lacks" | "route" | "notes">;
  error: LoggedError;
  place: Pick<Diagnosis, "path" | "line" | "cell">;
}

type Verdict = Obstacle & Partial<Failure>;

export function asDiagnosis(
  { kind, fault, message, fix, subject = null, path = null, line = null, cell, excerpt = "" }: Obstacle,
): Diagnosis {
  return { kind, fault, message, fix, subject, path, line, ...cell && { cell }, excerpt };
}

/** Undefined if the step succeeded. `ownLogs` is the text of the logs that it wrote to files. */
export function diagnose(
  ran: Pick<Ran, "exitCode" | "exceeded" | "bounds" | "refusedHosts" | "log">,
  ownLogs: readonly string[],
  { step, files, environment, secrets = [] }: Pick<Scene, "step" | "files" | "environment"> & { secrets?: string[] },
): Failure | undefined {
  setKnownValues(secrets);
  const errors = [ran.log, ...ownLogs].flatMap((log) => firstError(withoutEchoes(log, step, files)) ?? []);
  if (errors.length === 0 && ran.exitCode === 0 && !ran.exceeded) return undefined;
  const tail = linesOf(ran.log).filter((line) => line && !line.startsWith("reprojury:")).slice(-6);
  // A failed child's own error says more, even where it went to a file.
  const logged = errors.find(({ message }) => !message.startsWith("`")) ?? errors[0];
  const isOwnExit = !logged || (logged.message.startsWith("`") && logged.frames.length === 0 && ran.exitCode !== 0);
  const error = isOwnExit ? { message: exitText(ran.exitCode, tail.at(-1)), lines: tail, frames: [] } : logged;
  const scene = { step, files, environment, error, place: placeOf(error.frames, step, files) };
  const own = causeIn(error.message) ?? causeIn(wordsOf(error));
  // A download that failed without stopping the step shows later, as a file that is absent or empty.
  const found = (!own || /^(?:file|folder)$/.test(own.cause)) && networkFailureIn(linesOf(ran.log).join("\n")) || own;
  const first: Verdict = ran.exceeded
    ? overBound(ran.exceeded, `It was ended at the sandbox's limit of ${boundText(ran.exceeded, ran.bounds)}.`)
    : ran.refusedHosts.length > 0
    ? obstacle(OBSTACLES.network(ran.refusedHosts[0]!.replace(/:(?:80|443)$/, "")))
    : splitName(scene) ?? unfilled(scene, found?.cause) ?? explain(found?.cause, found?.subject, scene) ??
      emptyFolder(scene) ?? unexplained(scene, ran.exitCode);
  const verdict = withoutLibraries(librariesLeftOut(ran.log), first, scene) ?? first;
  const place = scene.place.line === null ? searched(verdict.spelled ?? found?.subject, scene) : scene.place;
  const hidden = ran.exitCode === 0 && !ran.exceeded && !verdict.isObstacle ? " The command still exited with 0." : "";
  const excerpt = ownLines(error).slice(-EXCERPT_LINES).map((line) => brief(fromPackage(line), 300)).join("\n");
  const { isObstacle = false, language, spelled } = verdict;
  return {
    ...asDiagnosis({ ...place, ...verdict, message: fromPackage(verdict.message) + hidden, excerpt }),
    isObstacle,
    language,
    spelled,
  };
}

/** An error that an absent library may have caused is not the package's. */
function withoutLibraries(names: string[], { kind }: Verdict, { error, environment }: Scene): Verdict | undefined {
  if (names.length === 0 || !/^(?:error|undefined-name|needs-one-session|changed-library)$/.test(kind)) {
    return undefined;
  }
  const reason = environment.lacks.find(({ name }) => name === names[0])?.reason ?? "";
  const said = brief(error.message, 200).replace(/\.$/, "");
  return obstacle({
    kind: "package-unavailable",
    fault: kind === "undefined-name" ? "machine" : "unknown",
    subject: names.join(", "),
    message: `It loads ${listOf(names)}, which could not be installed here, so it was run without. ` +
      `It then stopped, perhaps for that reason, with: ${said}. ${reason}`.trim(),
    fix: null,
  });
}

/** The shell runs a name that a message quotes in backticks. That fails, and does no harm. */
function withoutEchoes(log: string, step: PlannedStep, files: Files): string {
  let checked = 0;
  return log.replace(
    /^(?:(\S{1,200}\.sh): line |reprojury: exit 12[67] at (\S{1,200}):)(\d+):.*/gm,
    (said, named, recorded, line) => {
      const path = checked++ < MAX_ECHOES && placeOf([{ file: named ?? recorded, line }], step, files).path;
      return path && /^\s*echo "[^"`]*`[^"]*"\s*$/.test(files.text(path)?.split("\n")[line - 1] ?? "") ? "" : said;
    },
  );
}

/** Masked first, as a password that is cut in two is no longer known. */
function brief(text: string, length: number): string {
  return shorten(mask(text), length);
}

function fromPackage(text: string): string {
  return text.replaceAll(`${PACKAGE_FOLDER}/`, "");
}

/** Without a traceback's frames in libraries, which would crowd out the package's own. */
function ownLines({ lines }: LoggedError): string[] {
  let isInLibrary = false;
  const backtrace = lines.indexOf("Backtrace:");
  return lines.slice(0, backtrace > 0 ? backtrace : undefined).filter((line, at) => {
    if (/^ {0,2}File |^Cell In|^\w+(?:\.\w+)*(?:Error|Exception|Interrupt)\b/.test(line)) {
      isInLibrary = /File "?(?:[/~]|<frozen)/.test(fromPackage(line));
    } else if (/^[^\s-]/.test(line) && !/^\d+ /.test(line)) isInLibrary = false;
    return !isInLibrary && line !== lines[at - 1] && !/^reprojury:|^[ ^~-]*$/.test(line);
  });
}

/** Without the code that a traceback quotes, which may speak of anything. */
function wordsOf({ lines }: LoggedError): string {
  const isTraceback = lines.some((line) => /Traceback \(most recent/.test(line));
  return lines.filter((line) => !isTraceback || !/^(?: |-+>)/.test(line)).join("\n");
}

function exitText(code: number, last: string | undefined): string {
  const signal =
    { 132: "an illegal instruction", 134: "an abort", 137: "a kill signal", 139: "a segmentation fault" }[code];
  return `${signal ?? `exit code ${code}`}${last ? `, after printing: ${last}` : ""}`;
}

function obstacle(reason: Obstacle): Verdict {
  return { ...reason, isObstacle: true };
}

function overBound(bound: Bound, message: string): Verdict {
  const flag = { time: "--timeout", memory: "--max-memory", processes: "--max-processes", disk: "--max-disk" }[bound];
  return { kind: `${bound}-limit`, fault: "sandbox", message, fix: `Raise ${flag}, if this machine allows.` };
}

function ofPackage(kind: string, message: string, fix: string | null, subject?: string): Verdict {
  return { kind, fault: "package", message, fix, subject: subject ?? null };
}

/** Where the docs give no command, or only a pattern for one, the arguments were ours to get wrong. */
function unfilled({ step, error }: Scene, cause: Cause | undefined): Verdict | undefined {
  const wantsArguments = cause === "arguments" || error.lines.some((line) => /^usage:|\bargv\[\d/i.test(line));
  if (wantsArguments && /^(?:prose|inferred)$/.test(step.source)) {
    return obstacle({
      ...OBSTACLES.unfilled(),
      message: "It takes arguments, and the docs give no command with them.",
    });
  }
  return step.mayBeUnfilled && (!cause || /^(?:file|folder|arguments|command)$/.test(cause))
    ? obstacle(OBSTACLES.unfilled())
    : undefined;
}

/** The shell takes such a name for several. */
function splitName({ step, files }: Scene): Verdict | undefined {
  const name = unquotedName(step.command, step.folder, files.all);
  if (!name) return undefined;
  const message = `The command gives ${name} without quotes, so the shell splits it at its spaces.`;
  return { ...ofPackage("unquoted-name", message, "Put the name in quotes.", name), path: step.path, line: step.line };
}

/** The error names a folder with nothing in it, as Git leaves where the authors had a repository inside theirs. */
function emptyFolder({ error, files }: Scene): Verdict | undefined {
  const folder = error.message.split(/[\s'"]/).filter((word) => word.startsWith(`${PACKAGE_FOLDER}/`))
    .map((word) => fromRoot(word, ".")).find((path) =>
      path && files.isFolder(path) && !files.all.some((each) => each.startsWith(`${path}/`))
    );
  if (!folder) return undefined;
  return inSubmodule(folder, files) ??
    ofPackage(
      "empty-input",
      `It needs ${folder}/, and that folder is empty.`,
      "Ship what belongs there, or document the step that fetches it.",
      folder,
    );
}

function inSubmodule(path: string, files: Files): Verdict | undefined {
  const folder = [...(files.text(".gitmodules") ?? "").matchAll(/^[ \t]*path ?= ?(\S.*)/gm)].map(([, each]) =>
    each!.trim()
  )
    .find((each) => `${path}/`.startsWith(`${each}/`) && !files.all.some((file) => file.startsWith(`${each}/`)));
  return folder ? obstacle(OBSTACLES.submodule(folder)) : undefined;
}

/** The command names a script that is not there, and the dry run saw which one it means. */
export function misnamedScript(
  path: string,
  { command, folder, scripts: [meant] }: PlannedStep,
): { written: string; meant: string } | undefined {
  const written = command.split(" ").find((word) => fromRoot(word, folder) === path);
  const isMeant = meant && posix.extname(meant).toLowerCase() === posix.extname(path).toLowerCase() &&
    !command.split(" ").some((word) => fromRoot(word, folder) === meant);
  return written && isMeant ? { written, meant } : undefined;
}

function unexplained({ error, environment, step }: Scene, exitCode: number): Verdict {
  const isOctave = step.command.startsWith("matlab") && environment.notes.some((note) => /Octave/.test(note));
  const isCrash = exitCode > 128 || /DeadKernelError|exit code 13\d/.test(error.message);
  const message = `It stopped with ${brief(error.message, 300).replace(/\.$/, "")}.`.replace("with `", "as `");
  // That is also how a library refuses a call that another version of it takes.
  const language = /^(?:Type|Attribute|Import)Error/.test(error.message) &&
      error.lines.some((line) => line.includes("/site-packages/"))
    ? "Python"
    : error.lines.includes("Execution halted") &&
        error.lines.some((line) => IN_R_LIBRARY.test(line))
    ? "R"
    : undefined;
  if (language && /^(?:dated|today|installed)$/.test(environment.route)) {
    const why = "The package does not fix all its versions, and ours may not be the authors'.";
    return { kind: "error", fault: "unknown", message: `${message} ${why}`, fix: null, language };
  }
  return { kind: isCrash ? "crash" : "error", fault: isCrash || isOctave ? "unknown" : "package", message, fix: null };
}

function explain(cause: Cause | undefined, subject = "", scene: Scene): Verdict | undefined {
  const said = brief(scene.error.message, 200).replace(/\.$/, "");
  switch (cause) {
    case "network":
      return obstacle(OBSTACLES.network(subject || undefined));
    case "gpu":
    case "display":
    case "keyboard":
      return obstacle(OBSTACLES[cause]());
    case "licence":
      return obstacle(
        OBSTACLES.licence(
          /stata/i.test(subject) ? "Stata" : /^(?:matlab|sas)$/.test(subject) ? subject.toUpperCase() : subject,
        ),
      );
    case "font":
      return obstacle({
        ...OBSTACLES.tool("a font"),
        kind: "missing-font",
        subject: null,
        fix: "Install the font for all users.",
      });
    case "system-library":
      return obstacle(OBSTACLES.tool(subject));
    case "memory":
    case "disk":
    case "processes":
      return overBound(
        cause,
        `It wanted more ${cause === "disk" ? "disk space" : cause} than it could have here: ${said}.`,
      );
    case "command":
      return missingCommand(subject, scene);
    case "python-package":
    case "r-package":
    case "other-package":
      return missingPackage(
        subject,
        cause === "python-package" ? "Python" : cause === "r-package" ? "R" : undefined,
        scene,
      );
    case "rstudio":
      return ofPackage(
        "needs-rstudio",
        "It asks RStudio for its own place, but the docs start it without RStudio.",
        "Use paths from the package's root.",
      );
    case "read-only":
    case "folder":
    case "file":
      return missingPath(cause, subject || quotedAt(scene), scene);
    case "line-ends":
      return ofPackage(
        "windows-line-ends",
        "A script has Windows line ends, or names an interpreter that is not there.",
        "Save it with Unix line ends.",
      );
    case "not-executable":
      return ofPackage(
        "not-executable",
        `${subject} may not be started.`,
        "Mark it as executable, or start it with its interpreter.",
        subject,
      );
    case "python-2":
      return {
        ...ofPackage("python-2", `It is written for Python 2: ${said}.`, "Say that it needs Python 2, or port it."),
        language: "Python",
      };
    case "syntax":
      return scene.step.command.startsWith("matlab")
        ? undefined
        : ofPackage("syntax-error", `The code does not parse: ${said}.`, "Correct it.");
    case "changed-library":
      return changedLibrary(subject, said, scene);
    case "name":
      return scene.step.command.startsWith("matlab") ? undefined : undefinedName(subject, scene);
    case "variable":
      return /KEY|TOKEN|SECRET|PASSWORD/.test(subject)
        ? obstacle({
          kind: "needs-credential",
          fault: "sandbox",
          subject,
          message: `It needs ${subject}, and no credential enters the sandbox.`,
          fix: null,
        })
        : ofPackage(
          "unset-variable",
          `It needs the variable ${subject}, which no step sets.`,
          "Set it in the documented steps.",
          subject,
        );
    case "arguments":
      return ofPackage(
        "wrong-arguments",
        `The program refuses the command's arguments: ${said.split("error: ").at(-1)}.`,
        "Correct the command in the docs.",
      );
  }
}

function missingCommand(name: string, scene: Scene): Verdict | undefined {
  const isOwn = name.includes("/") || scene.files.all.some((path) => baseName(path) === name);
  return isOwn ? missingPath("file", name, scene) : obstacle(OBSTACLES.tool(name));
}

function missingPackage(module: string, language: Failure["language"], { files, environment, error }: Scene): Verdict {
  const name = language === "Python" ? module.split(".")[0]! : module;
  if (language === "Python" && BUILT_WITH_PYTHON.test(name)) {
    const message = `This machine's Python was built without ${name}.`;
    return obstacle({ ...OBSTACLES.tool(name), message, fix: "Put a complete Python first on the PATH." });
  }
  const plain = (text: string): string => text.toLowerCase().replace(/[-_.]/g, "");
  const lack = environment.lacks.find((lack) => plain(lack.name) === plain(name));
  if (lack || !language) {
    const message = `It needs ${name}, which could not be installed here. ${lack?.reason ?? ""}`.trim();
    return obstacle({
      kind: "package-unavailable",
      fault: lack ? "machine" : "unknown",
      subject: name,
      message,
      fix: null,
    });
  }
  const own = language === "Python" &&
    files.code.find((path) =>
      `/${path}`.endsWith(`/${name}.py`) || `/${path}`.includes(`/${name}/`) && path.endsWith(".py")
    );
  if (own) {
    const message = `It imports ${module}, which Python does not find when it is started this way.`;
    return ofPackage(
      "module-not-on-path",
      message,
      "Document a command, a folder or a PYTHONPATH with which it is found.",
      module,
    );
  }
  // The package's code never asked for it. Its library was installed without it.
  const library = /\/site-packages\/([\w-]+)/.exec(error.frames[0]?.file ?? "")?.[1];
  if (library && library !== name && !knownPackage(language, name)) {
    const message = `The library ${library} imports ${name}, which its install did not bring here.`;
    return obstacle({ kind: "package-unavailable", fault: "unknown", subject: name, message, fix: null });
  }
  // The library is there, and this part of it is not.
  if (name !== module) {
    return {
      ...ofPackage(
        "changed-library",
        `It imports ${module}, which the installed ${name} lacks.`,
        `State the version of ${name} that you used.`,
        module,
      ),
      language,
    };
  }
  return {
    ...ofPackage(
      "missing-package",
      `It needs the ${language} package ${name}, which is not among the declared dependencies.`,
      `Declare ${name}, with its version.`,
      name,
    ),
    language,
  };
}

function changedLibrary(subject: string, said: string, { files, error, environment }: Scene): Verdict | undefined {
  const [, module = ""] = /(?:module|from) '([\w.]+)'/.exec(said) ?? [];
  const [, called] = /\b(\w+)\(\) got an unexpected/.exec(said) ?? [];
  const isOwn = files.code.some((path) =>
    `/${path}`.endsWith(`/${module.replaceAll(".", "/")}.py`) ||
    (called && called !== "__init__" && files.text(path)?.includes(`def ${called}(`))
  );
  if (isOwn) return undefined;
  return {
    ...ofPackage(
      "changed-library",
      `It uses something that the installed version of a library does not have: ${said}.`,
      "State the versions that you used, in a lockfile.",
      subject || undefined,
    ),
    // The authors may have stated versions that could not be had here.
    fault: environment.route === "installed" ? "unknown" : "package",
    language: error.lines.includes("Execution halted") ? "R" : "Python",
  };
}

function undefinedName(name: string, { step, place, files }: Scene): Verdict {
  const definer = /\.r(?:md)?$/i.test(place.path ?? "") && step.source !== "command" &&
    files.code.find((path) =>
      path !== place.path && /\.r$/i.test(path) &&
      files.text(path)?.split("\n").some((line) => line.startsWith(`${name} <-`) || line.startsWith(`${name} =`))
    );
  if (!definer) {
    return ofPackage(
      "undefined-name",
      `It uses ${name}, which nothing has defined or loaded by then.`,
      "Define or load it before its first use.",
      name,
    );
  }
  return {
    kind: "needs-one-session",
    fault: "unknown",
    subject: name,
    message:
      `It uses ${name}, which ${definer} defines. The scripts may be meant to share one session, and each step has its own.`,
    fix: "Add a script that sources them in order.",
  };
}

function missingPath(
  cause: Cause,
  given: string | undefined,
  { step, files, error, place }: Scene,
): Verdict | undefined {
  if (!given) return undefined;
  const spelled = given.replace(`${SANDBOX_HOME}/`, "~/").replace(/\\+/g, "/");
  const path = fromRoot(spelled, step.notebook?.folder ?? step.folder);
  const about = (verdict: Verdict): Verdict => ({ ...verdict, spelled });
  if (
    isAbsolute(path) &&
    (isMachinePath(spelled) || /^(?:~|[a-z]:|\/(?:home|Users))\//i.test(spelled) && !spelled.startsWith("~/.") ||
      isPlaceholderPath(spelled))
  ) {
    return about(
      ofPackage(
        "machine-path",
        `It uses ${spelled}, a path on the authors' machine.`,
        "Use a path from the package's root.",
        spelled,
      ),
    );
  }
  if (cause === "read-only") {
    return {
      kind: "writes-outside",
      fault: "sandbox",
      subject: spelled,
      message: `It writes to ${spelled}, outside the package, which the sandbox does not allow.`,
      fix: null,
    };
  }
  if (error.lines.some((line) => /_execute_child/.test(line)) && !spelled.includes("/")) {
    return obstacle(OBSTACLES.tool(spelled));
  }
  if (isAbsolute(path)) {
    return about({
      kind: "missing-file",
      fault: "unknown",
      subject: path,
      message: `It needs ${path}, which is outside the package, and not in the sandbox.`,
      fix: null,
    });
  }
  const submodule = inSubmodule(path, files);
  if (submodule) return submodule;
  const meant = misnamedScript(path, step)?.meant;
  if (meant) {
    const verdict = ofPackage(
      "missing-file",
      `The docs say to run ${path}, which is not there. There is a ${meant}.`,
      "Correct the name in the docs.",
      path,
    );
    return about({ ...verdict, path: step.path, line: step.line });
  }
  const read = step.reads.find((read) => read.path === path) ??
    step.reads.find((read) => read.path.length > 5 && fitsPattern(path, read.path));
  const code = files.text(place.path ?? "")?.split("\n")[(place.line ?? 0) - 1] ?? "";
  const isWrite = cause === "folder"
    ? /directory: '|find directory/.test(error.message)
    : step.writes.some((write) => write.path === path) ||
      (!read &&
        (step.writes.some((write) => write.path !== "*" && fitsPattern(path, write.path)) ||
          WRITES.test([code, ...error.lines].join("\n"))));
  const folder = cause === "folder" ? path : folderOf(path);
  if (isWrite && !files.isFolder(folder)) {
    return about(
      ofPackage(
        "output-folder",
        `It writes into ${folder}/, a folder that is not shipped and that nothing makes.`,
        "Make the folder in the code, before it is written to.",
        folder,
      ),
    );
  }
  if (read?.status === "restricted" || read?.status === "linked") {
    return about(obstacle(OBSTACLES.data(path, read.status === "restricted")));
  }
  const twin = files.all.find((each) => each !== path && each.toLowerCase() === path.toLowerCase());
  if (twin) {
    return about(
      ofPackage(
        "wrong-case",
        `It needs ${path}, and the file is spelled ${twin}. Linux tells the two apart.`,
        `Spell it ${twin}.`,
        path,
      ),
    );
  }
  const namesake = files.all.find((each) => each !== path && baseName(each) === baseName(path));
  if (step.isInImage && !namesake && !read?.maker) {
    const message =
      `It needs ${path}, which is not in the package. The container or virtual machine of the docs may hold it.`;
    return about(obstacle({ kind: "needs-image", fault: "unknown", subject: path, message, fix: null }));
  }
  const hint = read?.maker
    ? ` ${read.maker} writes it, but does not run before this step.`
    : namesake
    ? ` There is a ${namesake}.`
    : "";
  const fix = read?.maker
    ? `Document that ${read.maker} runs first.`
    : namesake
    ? "Correct the path, or say which folder to start in."
    : "Ship it, or say where it comes from.";
  return about(ofPackage("missing-file", `It needs ${path}, which is not there.${hint}`, fix, path));
}

const WRITES =
  /\b(?:save\w*|write\w*|to_(?:csv|excel|latex|pickle|json|parquet)|ggsave|sink|pdf|png|mkdir|export|create|for writing)\b|["'][wa]b?\+?["']/;

/** A path inside the sandbox, from the package's root if it lies in the package. */
export function fromRoot(spelled: string, folder: string): string {
  if (isAbsolute(spelled) && !spelled.startsWith(posix.dirname(PACKAGE_FOLDER))) return spelled;
  return posix.relative(PACKAGE_FOLDER, posix.resolve(PACKAGE_FOLDER, folder, spelled));
}

/** The innermost frame in the package's own code. */
function placeOf(frames: readonly Frame[], step: PlannedStep, files: Files): Scene["place"] {
  for (const { file, line, cell } of frames) {
    const exact = fromRoot(file, step.folder);
    const fits = (path: string): boolean =>
      file === ".ipynb"
        ? path.endsWith(file)
        : !isAbsolute(file) && `/${path}`.endsWith(`/${file.replace(/^\.\//, "")}`);
    const path = files.all.includes(exact) ? exact : [...step.scripts, ...files.code].find(fits);
    if (path) return { path, line, cell };
  }
  return { path: step.scripts[0] ?? null, line: null };
}

/** Where a log names no line: the command that Stata echoed, or else the first line that holds the subject. */
function searched(subject: string | undefined, { place, error, step, files }: Scene): Scene["place"] {
  const wanted = error.lines[0]?.startsWith(". ") ? error.lines[0].slice(2).trim() : subject;
  for (const path of wanted && !place.cell ? [place.path ?? [], step.scripts].flat() : []) {
    const index = files.text(path)?.split("\n").findIndex((line) =>
      line.includes(wanted!) && !/^\s*[#%*]/.test(line)
    ) ?? -1;
    if (index >= 0 && !path.endsWith(".ipynb")) return { path, line: index + 1 };
  }
  return place;
}

/** R does not say which folder it could not change to. */
function quotedAt({ error, place, files }: Scene): string | undefined {
  const lines = files.text(place.path ?? "")?.split("\n") ?? [];
  const texts = [
    error.lines[0] ?? "",
    lines[(place.line ?? 0) - 1] ?? "",
    ...lines.filter((line) => /^[^#]{0,80}["'](?:[~/]|[A-Z]:)/.test(line)),
  ];
  return texts.map((text) => /["']([^"']+)["']/.exec(text)?.[1]).find(Boolean);
}
