import { isMachinePath } from "../facts/dry-run/machine-paths.ts";
import { isGenerated } from "../facts/dry-run/entry-points.ts";
import type { Edit } from "../../core/model/finding.ts";
import { type ArtifactCriterion, type Conclusion, NO_CODE, pass } from "../detector.ts";
import type { Source } from "../facts/code/source.ts";
import { editAt } from "../facts/dry-run/findings.ts";
import { stopsReviewer } from "../facts/dry-run/problems.ts";
import { isDeep } from "../facts/dry-run/purposes.ts";
import type { FileEvent } from "../facts/dry-run/trace.ts";
import type { Facts } from "../facts/facts.ts";
import { baseName } from "../../core/package/names.ts";
import { joinPath } from "../facts/paths.ts";
import { type Entry, isTest, type Place, type Tree } from "../facts/tree.ts";
import { anyOf, counted, listOf, shorten, uniqueBy } from "../facts/words.ts";
import { failWith, type PlacedDefect } from "../run-problems.ts";

export const portablePaths: ArtifactCriterion = {
  id: "portable-paths",
  topic: "Code and Environment",
  subtopic: "Reproducibility & Infrastructure",
  scope: "artifact",
  question: "Is the workflow free of locations that exist only on the authors' machines?",
  additional_information: "An absolute path into an author's home folder or drive fails on every other machine.",
  input_needed: "String literals, directory changes and settings in the workflow's active code and configuration.",
  detection_strategy:
    "Find home folders, drive letters and lab mounts outside comments, and excuse a single root setting that the " +
    "docs say to edit.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass: "Code and configuration use relative paths, arguments, environment variables, standard system or container " +
      "locations, or one root setting that the docs say to edit.",
    fail: "An active line hard-codes a home directory, drive letter, lab mount or private host, including through " +
      "setwd, cd or an argument default. Ignore comments, logs and saved outputs.",
  },
  sources: ["eurosys", "ssde"],
  rests_on: ["code", "settings"],
  exhaustive: true,
  stops_runs: true,
  fixed_by: "paths",
  detect,
  advise: ({ docs }) =>
    `Use paths relative to the package's root, or one root setting that ${docs.readmeName} tells the reader to edit.`,
};

const MACHINE_PATH = new RegExp(
  "(?<![\\w/.:$)}\\]*-])(?:" + [
    /[A-Za-z]:[/\\]{1,2}(?!Program Files|Windows|[nt]\b)[\p{L}\d_][\p{L}\d_ .-]+/u,
    /\/(?:home[\ds]?|Users|Volumes|media|mnt|scratch\d?|nfs|gpfs|lustre|afs|cluster|net|storage|global|glade|projects?|work|data\d|disk\d?|ssd\d?|raid|users|groups?|pic|proj)\/[\p{L}\d_][\p{L}\d_.-]*/u,
    /\/[\w-]{1,30}\/(?:home|users|scratch)\/\w+|\/data\/\w+\/\w+\/|\/content\/(?:g?drive)\/|~\/(?:Dropbox|Desktop|Documents|Downloads|Google ?Drive|OneDrive|Box|Library|Research|[Pp]rojects?|[Ww]ork\w*|[Gg]it\w*)\b/,
    /~\/(?!(?:mini|ana)conda|bin\/|venv|go\/)\w[\w-]+\/\w/,
  ].map(({ source }) => source).join("|") + ")(?:[^\"'`,;:)\\s]| (?![/~-])){0,200}",
  "gu",
);
const STANDARD_OR_PLACEHOLDER =
  /^\/home\/(?:jovyan|rstudio|ubuntu|vagrant|user|name|runner|docker|app|linuxbrew|ec2-user)\b|path.to|your|user_?name|xxx|\.\.\.|</i;
const SAYS_TO_EDIT = anyOf(
  /\b(?:chang|edit|set|adjust|modif|updat|replac|specif|adapt|defin|point|configur)\w*\b.{0,100}\b(?:paths?|director(?:y|ies)|folders?|setwd|globals?|root|locations?)\b/,
  /\b(?:paths?|director(?:y|ies))\b.{0,80}\b(?:chang|edit|adjust|modifi|updat|replac|adapt)\w+/,
);
/** Lines that print a path, test for it or mount Colab's drive, and so work without it. */
const HARMLESS =
  /^\s*(?:print|echo|cat|disp|di|display|message|logg\w+\.\w+|raise|help\s*=|(?:el)?if .*\b(?:exists|isdir)|drive\.mount)\b/;
/** How Python, MATLAB, R and Julia are told where to look for code. */
const EXTENDS_SEARCH_PATH = /\b(?:sys\.path|addsitedir|addpath|libPaths|lib\.loc|LOAD_PATH)\b/;
const MAX_ROOTS = 1000;

interface Offence extends Place {
  line: number;
  path: string;
  text: string;
}

function detect(facts: Facts): Conclusion {
  const { study, workflow, recipes, tree, docs, code, dryRun } = facts;
  if (!study.hasCode) return NO_CODE;
  const sources = [
    ...workflow.sources,
    ...recipes.filter(({ entry }) => /^(?:gnu)?makefile$|snakefile/i.test(entry.name) && entry.file.size < 30_000),
  ];
  const uses = dryRun.events.filter(({ isMachinePath, action }) => isMachinePath && action !== "name");
  const found = uniqueBy(
    [
      ...[...new Set([...sources, ...code.sources.filter(({ entry }) => !isTest(entry))])].filter((source) =>
        !isGenerated(source)
      ).flatMap(inCode),
      ...inSettings(tree),
      ...uses.flatMap((use) => inUse(use, tree)),
    ],
    ({ entry, line }) => `${line} ${entry.path}`,
  ).filter(({ path }) => !dryRun.isInImage(path));
  const { true: offences = [], false: others = [] } = Object.groupBy(
    found,
    ({ entry }) => `${workflow.has(entry) || entry.role !== "code"}` as const,
  );
  const [[first], [outside]] = [offences, others];
  const minor = problemsOf(others, uses, facts).map((problem) => ({ ...problem, minor: true }));
  if (outside && !first) {
    return pass({
      problems: minor,
      doubts: ["a reader may run this file all the same"],
      headline: "hard-codes a path, but the docs do not ask to run this file",
      reason:
        `The documented workflow has no machine-specific path. ${outside.entry.path}, which it does not reach, has ${
          shorten(outside.path)
        }.`,
      suggestion: `In ${outside.entry.path}, use a path relative to the package's root.`,
      places: [outside],
    });
  }
  if (!first) {
    return pass({
      headline: "no machine-specific paths",
      reason: `Searched ${
        counted(sources.length, "workflow file")
      } and the configuration for home folders, drive letters and lab mounts, and found none.`,
      places: [],
    });
  }
  const files = [...new Set(offences.map(({ entry }) => entry))];
  // The README may speak for any file, and another document for the files that it names or lies beside.
  const instructions = docs.find(SAYS_TO_EDIT).filter(({ entry, passage }) =>
    entry === docs.readme || files.some(({ name, folder }) => folder === entry.folder || passage.text.includes(name))
  );
  const isRootSetting = ({ text }: Offence): boolean =>
    /^\s*(?:cap\w* )?(?:setwd|cd|os\.chdir|global|gl|local)\b|^[^(]*(?:=|<-)\s*(?:Path\()?r?["'/]/.test(text);
  if (
    instructions[0] && files.length === 1 && offences.every(isRootSetting) && offences.at(-1)!.line - first.line < 20
  ) {
    return pass({
      problems: minor,
      doubts: ["the docs may mean another setting"],
      headline: "is a root setting that the docs say to edit",
      reason: `The only machine-specific ${offences.length === 1 ? "path is a setting" : "paths are settings"} in ${
        listOf(files.map(({ path }) => path))
      }, and ${instructions[0].entry.path} says to edit such a setting.`,
      places: [...offences.slice(0, 3), instructions[0]],
    });
  }
  // Where the docs say to edit paths, a reviewer does so and goes on.
  const problems = problemsOf(offences, uses, facts).map((problem) => ({
    ...problem,
    blocks: problem.blocks && instructions.length === 0,
  }));
  return failWith([...problems, ...minor], {
    doubts: [instructions.length > 0 && files.length <= 3 && "the docs say to edit paths"],
    reason: `${counted(offences.length, "active line")} in ${listOf(files.map(({ path }) => path), 3)} hard-code${
      offences.length === 1 ? "s" : ""
    } a location such as ${shorten(first.path)}.`,
  });
}

/** Paths that a run uses come first, and then each file's first, as one edit often mends a file's others. */
function problemsOf(offences: readonly Offence[], uses: readonly FileEvent[], { tree, dryRun }: Facts): PlacedDefect[] {
  const byStart = Map.groupBy(uses, ({ spelled }) => startOf(spelled));
  const editFor = editsFor(offences, uses, tree);
  const madeFolders = new Set(
    uses.filter(({ action }) => action === "make-folder").map(({ spelled }) => startOf(spelled)),
  );
  // A guide that the README does not point to is followed all the same, if no other says what to run.
  const hasSureRun = dryRun.steps.some(({ kind, isSure, number }) => kind === "run" && isSure && number);
  const isOnOnlyRoute = ({ reach, run: { step } }: FileEvent): boolean =>
    !hasSureRun && reach === "always" && step?.purpose === "route" && step.source !== "inferred" &&
    step.entry.folder !== "" && !isDeep(step.entry);
  const seen = new Map<Entry, number>();
  const ranked = offences.map((offence) => {
    const { entry, line, path } = offence;
    const own = byStart.get(startOf(path))?.slice(0, MAX_ROOTS).filter((use) =>
      joinPath(use.spelled).startsWith(joinPath(path).split(/[$%{]/, 1)[0]!) &&
      (use.origin
        ? use.origin.entry === entry
        : use.run.start === entry || use.run.loads.some(({ loaded }) =>
          loaded === entry
        ))
    ) ?? [];
    const stopping = own.find((use) => (stopsReviewer(use, use.run) || isOnOnlyRoute(use)) && !use.run.step!.isInImage);
    // The docs may have the reader make such a folder, or work in a machine that has it.
    const isExplained = dryRun.explanations.passagesNaming(baseName(startOf(path))).some(({ text }) =>
      joinPath(text).includes(startOf(path))
    );
    // Outside a named person's home, a script may well make the folder that it uses, or mount a disk there.
    const mayBeMade = !/^(?:\/home|\/Users|[a-z]:)/i.test(path) &&
      (madeFolders.has(startOf(path)) || /^\/(?:mnt|media|data)\/[^/]*\/?$/.test(path));
    const edit = editFor(offence);
    seen.set(entry, (seen.get(entry) ?? 0) + 1);
    const problem: PlacedDefect = {
      kind: "machine-path",
      subject: path,
      place: { entry, line },
      message: `hard-codes ${shorten(path, 200)}, a path on the authors' machine`,
      fix: edit
        ? "Use a path relative to the folder that this line runs in."
        : "Use a path relative to the package's root, or take it from one root setting that the README says to edit.",
      certain: entry.role === "code" && !path.startsWith("~") || own.some(({ action }) => action !== "make-folder"),
      blocks: stopping !== undefined && !isExplained &&
        !mayBeMade,
      step: (stopping ?? own[0])?.run.step?.number,
      edit,
    };
    return {
      problem,
      rank: (problem.blocks ? 0 : own.length > 0 ? 2 : 4) + Number(seen.get(entry)! > 1),
      order: own[0]?.order ?? 0,
    };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.order - b.order).map(({ problem }) => problem);
}

/** The first two folders, which tell whose path it is. */
function startOf(path: string): string {
  return joinPath(path).split("/", 2).join("/");
}

/** Any absolute path that a run opens is one, whatever its top folder is called. */
function inUse(use: FileEvent, tree: Tree): Offence[] {
  const { entry, line = 1 } = use.origin ?? use;
  const text = tree.lines(entry)[line - 1] ?? "";
  const start = /^[^/\\]*[/\\]+[^/\\]+[/\\]/.exec(use.spelled)?.[0];
  const at = start && entry.role !== "doc" ? text.indexOf(start) : -1;
  // After other text, it is only the end of a path.
  if (
    at < 0 || /[\w)}\]$']$/.test(text.slice(0, at).replace(/(?<!\w)[rf]?["']$/, "")) ||
    /[+,/] *["']$/.test(text.slice(0, at))
  ) return [];
  return [{ entry, line, path: /^[^"'`,;)]*/.exec(text.slice(at))![0].trim(), text }];
}

/** A whole string that is a deep absolute path, on a line that calls it one or looks for code there. */
function settingIn(text: string, line: string): RegExpExecArray | undefined {
  const match = /^(?:\/[\w.-]+){3,20}\/?$/.exec(text);
  const isNamed = (/(?:dir|path|root|folder)\w{0,20}["'\] ]{0,4}(?:=|<-|:|, default=)/i.test(line) ||
    EXTENDS_SEARCH_PATH.test(line)) &&
    !/url|route|endpoint|\/(?:api|v\d)\//i.test(line);
  return match && isNamed && isMachinePath(text) ? match : undefined;
}

function machinePathIn(text: string): RegExpExecArray | undefined {
  return text.includes("/") || text.includes("\\")
    ? [...text.matchAll(MACHINE_PATH)].find(([path]) => !STANDARD_OR_PLACEHOLDER.test(path))
    : undefined;
}

function inCode({ entry, language, strings, commands, assignments, lines }: Source): Offence[] {
  const active = language === "shell" || language === "Stata"
    ? [...commands, ...assignments]
    : [...strings, ...commands];
  // Co-authors often keep their own roots under a test of the user's name, which no one else passes.
  const isForOneUser = (line: number): boolean =>
    lines.slice(Math.max(0, line - 5), line).some((text) =>
      /\bif\b.{0,300}(?:c\((?:user|host)name\)|Sys\.info|getuser|getlogin|gethostname)/.test(text)
    );
  const found = new Map<number, Offence>();
  for (const { text, line: start } of active) {
    const match = machinePathIn(text) ?? settingIn(text, lines[start - 1] ?? "");
    if (!match || /\bdocker\b/.test(text)) continue;
    const line = start +
      Math.max(
        0,
        lines.slice(start - 1, start + 30).findIndex((each) =>
          each.replaceAll("\\\\", "\\").includes(match[0].slice(0, 12))
        ),
      );
    if (!HARMLESS.test(lines[line - 1] ?? "") && !isForOneUser(line)) {
      found.set(line, { entry, line, path: match[0].trim(), text: lines[line - 1] ?? "" });
    }
  }
  return [...found.values()].sort((a, b) => a.line - b.line);
}

function inSettings(tree: Tree): Offence[] {
  const files = tree.settings(/\.(?:ya?ml|json|toml|cfg|ini|conf|properties|gin)$/i).filter((
    { traits, name, folder },
  ) =>
    !traits.hidden && !traits.results && !/^\.|compose|lock|appveyor|azure-pipelines/i.test(name) &&
    !/\b(?:wandb|logs?|runs)\b/.test(folder)
  );
  return files.slice(0, 200).flatMap((entry) =>
    tree.lines(entry).slice(0, 2000).flatMap((text, index) => {
      // Conda writes its own location into an export, and ignores it when it reads one.
      const match = /^\s*(?:#|;|prefix:)/.test(text)
        ? null
        : machinePathIn(text.slice(0, 1000).replace(/\s#.*/, "").replace("file://", " "));
      return match ? [{ entry, line: index + 1, path: match[0].trim(), text }] : [];
    })
  );
}

/** Where the path's tail is a file or folder of the package, the fix is that tail. */
function tailOf(path: string, tree: Tree): string | undefined {
  const steps = joinPath(path).split("/");
  return steps.map((_, index) => steps.slice(index).join("/")).find((candidate) => tree.has(candidate));
}

function endedAlike(relative: string, path: string): string {
  return relative + (/[/\\]$/.test(path) ? "/" : "");
}

/** Where the package lay, if a run finds a shipped file under this path, or by the next one after entering it. */
function rootShownBy({ action, spelled, file, order, run }: FileEvent): string | undefined {
  const path = joinPath(spelled);
  if (file) return file.folder && path.endsWith(`/${file.path}`) ? path.slice(0, -file.path.length) : undefined;
  const next = action === "enter" &&
    run.events.find((event) => event.order > order && (event.action === "enter" || event.file));
  return next && next.file?.path === joinPath(next.spelled) ? `${path}/` : undefined;
}

/** A path with a known tail shows where the package lay, which corrects the other paths under that root too. */
function editsFor(
  offences: readonly Offence[],
  uses: readonly FileEvent[],
  tree: Tree,
): (offence: Offence) => Edit | undefined {
  const roots = new Set([
    ...offences.slice(0, MAX_ROOTS).flatMap(({ path }) => {
      const tail = tailOf(path, tree);
      return tail && tail !== joinPath(path) ? [joinPath(path).slice(0, -tail.length)] : [];
    }),
    ...uses.slice(0, MAX_ROOTS).flatMap((use) => rootShownBy(use) ?? []),
  ]);
  return (offence) => {
    const { path, text } = offence;
    const root = roots.values().find((root) => `${joinPath(path)}/`.startsWith(root));
    const written = [path, path.replaceAll("\\", "\\\\")].find((form) => text.includes(form));
    return root && written
      ? editAt(offence, written, endedAlike(joinPath(path).slice(root.length) || ".", path), tree)
      : undefined;
  };
}
