import type { Edit } from "../../core/finding.ts";
import { type ArtifactCriterion, type Conclusion, fail, NO_CODE, pass, type Repair } from "../detector.ts";
import type { Source } from "../facts/code/source.ts";
import type { Facts } from "../facts/facts.ts";
import { joinPath } from "../facts/paths.ts";
import { isTest, type Place, type Tree } from "../facts/tree.ts";
import { anyOf, counted, listOf, shorten } from "../facts/words.ts";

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
const MOST_ROOTS = 1000;

interface Offence extends Place {
  line: number;
  path: string;
  text: string;
}

function detect({ study, workflow, recipes, tree, docs, code }: Facts): Conclusion {
  if (!study.hasCode) return NO_CODE;
  const sources = [
    ...workflow.sources,
    ...recipes.filter(({ entry }) => /^(?:gnu)?makefile$|snakefile/i.test(entry.name) && entry.file.size < 30_000),
  ];
  const offences = [...sources.flatMap(inCode), ...inSettings(tree)];
  const [first] = offences;
  const [outside] = first
    ? []
    : code.sources.filter(({ entry }) => !workflow.has(entry) && !isTest(entry)).flatMap(inCode);
  if (outside) {
    return pass({
      settled: false,
      blocks: true,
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
      settled: true,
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
      settled: false,
      headline: "is a root setting that the docs say to edit",
      reason: `The only machine-specific ${offences.length === 1 ? "path is a setting" : "paths are settings"} in ${
        listOf(files.map(({ path }) => path))
      }, and ${instructions[0].entry.path} says to edit such a setting.`,
      places: [...offences.slice(0, 3), instructions[0]],
    });
  }
  const edit = editFor(first, tree);
  return fail({
    // A folder under `~` may be one that the docs have the reader make.
    settled: offences.some(({ entry, path }) => entry.role === "code" && !path.startsWith("~")) &&
      (instructions.length === 0 || files.length > 3),
    blocks: true,
    headline: `uses a path that exists only on your machine${
      offences.length > 1 ? ` (and ${offences.length - 1} more)` : ""
    }`,
    reason: `${counted(offences.length, "active line")} in ${listOf(files.map(({ path }) => path), 3)} hard-code${
      offences.length === 1 ? "s" : ""
    } a location such as ${shorten(first.path)}.`,
    suggestion: edit && offences.length === 1
      ? `In ${first.entry.path}, use the path from the package's root.`
      : `In ${
        listOf(files.map(({ path }) => path), 3)
      }, use paths relative to the package's root, or take them from one root setting that ${docs.readmeName} says to edit.`,
    edit,
    repairs: () => repairsFor(offences, tree),
    places: offences.map((offence) => ({ ...offence, note: `hard-codes ${shorten(offence.path)}` })),
  });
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
    const match = machinePathIn(text);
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
  const files = tree.settings(/\.(?:ya?ml|json|toml|cfg|ini|conf|properties|gin)$|^requirements\.txt$/i).filter((
    { traits, name, folder },
  ) =>
    !traits.hidden && !traits.results && !/^\.|compose|lock/i.test(name) && !/\b(?:wandb|logs?|runs)\b/.test(folder)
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

function editFor({ path, text }: Offence, tree: Tree): Edit | undefined {
  const tail = tailOf(path, tree);
  const written = [path, path.replaceAll("\\", "\\\\")].find((form) => text.includes(form));
  if (!tail || !written || text.length > 200) return undefined;
  return { before: text.trim(), after: text.trim().replace(written, () => endedAlike(tail, path)) };
}

/** A path with a known tail shows where the package lay, which mends the other paths under that root too. */
function repairsFor(offences: readonly Offence[], tree: Tree): Repair[] {
  const roots = offences.slice(0, MOST_ROOTS).flatMap(({ path }) => {
    const tail = tailOf(path, tree);
    return tail && tail !== joinPath(path) ? [joinPath(path).slice(0, -tail.length)] : [];
  });
  return offences.flatMap(({ entry, line, path }) => {
    const root = roots.find((root) => `${joinPath(path)}/`.startsWith(root));
    return root ? [{ entry, line, from: path, to: endedAlike(joinPath(path).slice(root.length) || ".", path) }] : [];
  });
}
