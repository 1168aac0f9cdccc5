import { rootDocuments } from "../../readings.ts";
import { isInPackage } from "./shipped.ts";
import { commandToRun, isSetup, isStartable } from "../code/invocation.ts";
import type { Source } from "../code/source.ts";
import type { DocumentedCommand } from "../docs/commands.ts";
import type { Docs } from "../docs/docs.ts";
import { hasFileEnding, type Mention } from "../docs/mentions.ts";
import type { Passage } from "../docs/passages.ts";
import { isAddress, stemOf } from "../paths.ts";
import type { Entry, Place, Tree } from "../tree.ts";
import { baseName, spacedWords } from "../../../core/package/names.ts";
import { anyOf, uniqueBy } from "../words.ts";
import { withChoices } from "./choices.ts";
import { consoleScriptsIn } from "./console-scripts.ts";
import { isPlaceholderName } from "./placeholders.ts";
import { followedDocs, isLeftToChoice, type Purpose, purposeIn, saysItTidies } from "./purposes.ts";
import { changesFiles, isUtility } from "./utilities.ts";

/** One thing that a reader is to run. Its place is where the docs say so, or the script if they do not. */
export interface Step extends Place {
  line: number;
  /** For a shell. It is as the docs spell it, unless they only name the script. */
  command: string;
  /** From the package's root. */
  folder: string;
  folderIs: DocumentedCommand["folderIs"];
  /** `command` and `prose` are the docs' own. `inferred` is a script whose name shows it to be the way in. */
  source: "command" | "prose" | "inferred";
  kind: "install" | "build" | "test" | "run" | "other";
  purpose: Purpose;
  /** A reviewer would surely take it, so what stops it stops the reviewer. */
  isSure: boolean;
  /** The docs offer a container or a virtual machine to work in. */
  isInImage?: boolean;
  /** An earlier command of its document starts one, so that the step may be a script of the image's own. */
  followsImage?: boolean;
  /** An earlier command of its document starts this program, which is no step and may write files. */
  followsProgram?: string;
  /** The file to start, where there is no command for a shell to follow. */
  script?: string;
  passage?: Passage;
  /** The words with which the docs introduce it. */
  introduction?: string;
  /** Its place on the route, from 1. */
  number?: number;
}

export interface StepInputs {
  tree: Tree;
  docs: Docs;
  mentions: readonly Mention[];
  commands: readonly DocumentedCommand[];
  told: readonly Mention[];
}

const MAX_STEPS = 300;
const GIVES_IMAGE = anyOf(
  /\b(?:provid\w+|prepar\w+|pre-?(?:built|configured|installed)|download|our|inside|within)\b.{0,40}\b(?:virtual machine|vms?|docker|container|ami|disk image)\b/,
  /\b(?:ssh|remote) access\b|\.ova\b|\.qcow2\b/,
);
const MASTER =
  /^(?:\d+ )?(?:master|main|run ?(?:all|me)?|make ?all|reproduce|replicate|replication|driver)\b|\bmaster$/;

/** The steps that the docs give, in their order. */
export function documentedSteps({ tree, docs, mentions, commands, told }: StepInputs): Step[] {
  const followed = followedDocs(docs, mentions);
  const typed = [...Map.groupBy(commands, ({ typed }) => typed).values()].flatMap((group) =>
    typedStep(group, tree) ?? []
  );
  const started = new Set(commands.flatMap(({ location }) => location?.files ?? []));
  // Where a command runs a script that a sentence names, the command tells from which folder, even for an absent one.
  const typedNames = new Set(commands.map(({ script }) => baseName(script ?? "")));
  const onLines = new Set(typed.map(({ entry, line }) => `${line} ${entry.path}`));
  const named = uniqueBy(told, ({ files, written }) => files[0] ?? written)
    .filter(({ files, written, entry, line }) =>
      (files.length === 1 ? isStartable(files[0]!.name) : files.length === 0 && !isPlaceholderName(written)) &&
      (files[0] ? !started.has(files[0]) : !typedNames.has(baseName(written))) &&
      !onLines.has(`${line} ${entry.path}`)
    )
    .map(namedStep);
  const images = uniqueBy(
    commands.filter((command) => followed.has(command.entry) && startsImage(command)),
    ({ entry }) => entry,
  );
  // Docs often give the image beside a native install, and a reviewer then takes the image.
  const isInImage = images.length > 0 || docs.find(GIVES_IMAGE, { within: rootDocuments(docs), most: 1 }).length > 0;
  // After a checkout or a patch, the reader has other files than the package shows.
  const changes = uniqueBy(
    commands.filter(({ words, folderIs }) =>
      folderIs !== "foreign" && /^(?:git (?:checkout|switch|apply)|patch) /.test(words.join(" "))
    ),
    ({ entry }) => entry,
  );
  const unknown = uniqueBy(commands.filter((command) => isUnknownTool(command, tree)), ({ entry }) => entry);
  const follows = (earlier: readonly Place[], step: Step): boolean =>
    earlier.some(({ entry, line }) => entry === step.entry && line! <= step.line);
  // A guide that only installs is followed first, wherever it is linked.
  const running = new Set([...typed, ...named].filter(({ kind }) => kind === "run").map(({ entry }) => entry));
  const inOrder = [...followed.keys()].sort((a, b) => Number(running.has(a)) - Number(running.has(b)));
  const ranks = new Map(inOrder.map((entry, rank) => [entry, rank]));
  const rank = ({ entry }: Step): number => ranks.get(entry) ?? ranks.size;
  const steps = [...typed, ...named].map((step): Step => {
    const doc = followed.get(step.entry);
    return {
      ...step,
      purpose: doc || step.purpose !== "route" ? step.purpose : "aside",
      isSure: step.isSure && (doc?.isNamed ?? false) && !follows(changes, step),
      isInImage,
      followsImage: follows(images, step),
      followsProgram: unknown.find(({ entry, line }) => entry === step.entry && line! < step.line)?.program,
    };
  }).sort((a, b) => rank(a) - rank(b) || a.entry.path.localeCompare(b.entry.path, "en") || a.line - b.line);
  // Docs repeat a command, and often have a copy in another format or language.
  const distinct = uniqueBy(
    steps.filter((step, index) => !setsAgain(step, steps[index - 1])),
    (step) => step.kind === "other" ? step : `${step.purpose} ${step.folder}\n${step.command}`,
  );
  return tree.upTo(MAX_STEPS, withChoices(distinct, tree), "how many steps are followed");
}

/** Two values for one variable, with nothing run between them, are a choice, and a reviewer takes the first. */
function setsAgain({ command }: Step, before: Step | undefined): boolean {
  const [setting] = /^(?:export )?\w+=(?=\S*$)/.exec(command) ?? [];
  return setting !== undefined && !command.includes("$") && before?.command.startsWith(setting) === true;
}

/** A line that is shaped like a command on a file, and not like output, a setting or a list of files. */
function isUnknownTool({ kind, program, words }: DocumentedCommand, tree: Tree): boolean {
  const args = words.slice(1);
  return kind === "other" && program !== "export" && /^[a-z][\w+-]{0,24}$/.test(program) && !isUtility(program) &&
    !tree.has(words[0]!) &&
    !/^(?:[=:(]|<-|-+$)/.test(args[0] ?? "") && args.some(hasFileEnding) &&
    (args.length <= 4 || args.some((word) => /^(?:--?[a-z]|>)/i.test(word)));
}

function startsImage({ program, words }: DocumentedCommand): boolean {
  return /^(?:docker|podman|singularity|apptainer|vagrant)/.test(program) &&
    words.some((word) => /^(?:run|exec|up|shell|ssh|pull|load)$/.test(word));
}

function typedStep(group: DocumentedCommand[], tree: Tree): Step | undefined {
  const command = group.find(({ kind }) => kind === "run") ?? group[0]!;
  const { entry, passage, folder, folderIs, program, words, script, typed, goals } = command;
  const isInstalled = command.kind === "other" && consoleScriptsIn(tree).has(words[0]!) &&
    !/^[=:(]/.test(words[1] ?? "");
  const kind = isInstalled ? "run" : command.kind === "cd" ? "other" : command.kind;
  const setsVariable = /^(?:export |[A-Z_][A-Z_\d]*=\S)/.test(typed.text) && !/^\w+=\w+, /.test(typed.text) &&
    !words[0]!.endsWith(",");
  const actsOnFiles = changesFiles(program) || (isUtility(program) && words.some((word) => /^(?:>>?|-o)$/.test(word)));
  // Most other lines of code blocks are output, settings or another language.
  if ((kind === "other" && !setsVariable && !(actsOnFiles && words.length > 1)) || command.clonesPackage) {
    return undefined;
  }
  // "clang 12.0.1" names a version.
  if (words.length === 2 && /^v?\d+\.\d[\d.]*$/.test(words[1]!)) return undefined;
  const isConsole = script !== undefined && /^(?:[\w:]+\(|(?:do|run|include)$)/.test(words[0]!) ||
    (program === "source" && /\.r$/i.test(script ?? ""));
  // A console sources an installer from the web.
  if (isConsole && isAddress(script!)) return undefined;
  const [before = "", after = ""] = passage.text.split(typed.text, 2);
  const tidies = /^(?:rm|rmdir)$/.test(program) || (passage.kind !== "code" && saysItTidies(after)) ||
    (goals?.length && goals.every((goal) => /clean/.test(goal))) ||
    // `clean.py` and `clean.R` clean data.
    (/^clean(?: ?(?:up|all))?$/.test(spacedWords(stemOf(script ?? ""))) && !/clean\.(?:py|r|do|jl|m)$/i.test(script!));
  const isHelp = words.some((word) => /^(?:-h|--help|--version)$/.test(word)) && words.length <= 4;
  const isAway = folderIs === "foreign" && !isInPackage(folder);
  return {
    entry,
    line: group[0]!.line!,
    command: isConsole ? commandToRun(script!) : typed.text,
    folder,
    folderIs: isConsole && folderIs === "stated" ? "assumed" : folderIs,
    source: "command",
    kind,
    purpose: isAway ? "elsewhere" : tidies ? "clean-up" : isHelp ? "aside" : purposeIn(passage, before.slice(-200)),
    // A tool's output and its usage line start with its name too.
    isSure: folderIs !== "foreign" && !isInstalled && !isLeftToChoice(passage, before),
    // A sentence that gives no arguments often goes on to explain them.
    script: isConsole ||
        (passage.kind !== "code" && words.at(-1) === script && !/^(?:source|\.|docker|podman)$/.test(program))
      ? script
      : undefined,
    passage,
    introduction: passage.kind === "code" ? `${passage.section} ${passage.lead?.text ?? ""}` : passage.text,
  };
}

function namedStep({ entry, line, files: [file], passage, sentence, written }: Mention): Step {
  const script = file ? scriptStep(file.name, file.folder) : scriptStep(written, entry.folder);
  return {
    ...script,
    entry,
    line: line!,
    source: "prose",
    purpose: saysItTidies(sentence.split(written, 2)[1] ?? "") ? "clean-up" : purposeIn(passage, sentence),
    isSure: !isLeftToChoice(passage, sentence),
    passage,
    introduction: sentence,
  };
}

function inferredStep(entry: Entry): Step {
  return {
    ...scriptStep(entry.name, entry.folder),
    entry,
    line: 1,
    source: "inferred",
    purpose: "route",
    isSure: false,
  };
}

function scriptStep(script: string, folder: string): Pick<Step, "command" | "folder" | "folderIs" | "kind" | "script"> {
  return {
    command: commandToRun(script),
    folder,
    folderIs: "assumed",
    kind: isSetup(script) ? "install" : "run",
    script,
  };
}

export function isMaster({ name }: Entry): boolean {
  return MASTER.test(spacedWords(stemOf(name)));
}

/** Where the docs say nothing: a master script, numbered scripts in their order, or the only script. */
export function inferredSteps(entryPoints: readonly Source[]): Step[] {
  const scripts = entryPoints.map(({ entry }) => entry);
  const masters = scripts.filter((entry) => isMaster(entry) && entry.path.split("/").length <= 2);
  const [only] = masters.length === 1 ? masters : scripts.length === 1 ? scripts : [];
  if (only) return [{ ...inferredStep(only), isSure: true }];
  const numbered = scripts.filter(({ name }) => /^(?:step|s)?[_-]?\d{1,3}(?!\d)/i.test(name));
  const folders = new Set(numbered.map(({ folder }) => folder));
  const isSure = numbered.length > 1 && folders.size === 1 && !numbered[0]!.folder.includes("/");
  return (numbered.length > 1 ? numbered : masters).slice(0, MAX_STEPS)
    .sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true })).map((entry) => ({
      ...inferredStep(entry),
      isSure,
    }));
}
