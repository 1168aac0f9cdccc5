/** An item of the to-do list as a person would write it: like problems share a line, which still names every place. */
import type { Edit } from "../core/model/finding.ts";
import { baseName } from "../core/package/names.ts";
import { listOf } from "../core/system/words.ts";
import { gistPhrase, listed, type Phrase, sentences } from "./phrases.ts";
import type { Task } from "./triage.ts";
import { problemGist } from "./wording.ts";

export interface Line {
  text: Phrase;
  inDoubt: boolean;
  /** Empty where the item's fix covers it. */
  fix: string;
  edit?: Edit;
  /** Only where it is one problem. */
  id?: string;
}

export interface Item {
  lines: [Line, ...Line[]];
  /** What all its lines share. */
  fix: string;
}

const SUBJECT = "\0";
/** More would not read as one sentence. */
const MAX_NAME_CHARACTERS = 300;
const MAX_GROUPS_OF_FILES = 3;

/** `tasks` are of one criterion and kind. With `eachAlone`, every problem has its own line. */
export function itemOf(tasks: readonly Task[], eachAlone = false): Item {
  // A defect in code has its first clause for a subject, such as "uses plt".
  const kind = tasks.map((task) =>
    task.message.startsWith(`${task.subject},`) ? { ...task, subject: task.subject.replace(/^\w+ (?=\S+$)/, "") } : task
  );
  const groups = [...Map.groupBy(kind, (task) => eachAlone ? task : likenessOf(task)).values()];
  const lines = groups.flatMap(readable).map((alike) => alike[1] ? joined(alike) : alone(alike[0]!)) as Item["lines"];
  const fix = lines[1] ? sharedFix(kind) : lines[0].fix;
  return { lines: fix ? lines.map((line) => ({ ...line, fix: "" })) as Item["lines"] : lines, fix };
}

/** Tasks that would make too long a line are parted by what they are about. */
function readable(tasks: Task[]): Task[][] {
  if (tasks[0]!.kind === "machine-path") return [tasks];
  const groups = bySubjects(tasks);
  const length = [...new Set(tasks.map(({ subject }) => subject))].join().length;
  const isLong = length > MAX_NAME_CHARACTERS ||
    (tasks[0]!.kind.startsWith("missing-") && groups.length > MAX_GROUPS_OF_FILES);
  return isLong ? groups : [tasks];
}

/** By file, with the files that have the same subjects together. */
function bySubjects(tasks: readonly Task[]): Task[][] {
  const files = [...Map.groupBy(tasks, ({ path }) => path).values()];
  const keyOf = (some: Task[]): string => JSON.stringify([...new Set(some.map(({ subject }) => subject))].sort());
  return [...Map.groupBy(files, keyOf).values()].map((alike) => alike.flat());
}

function alone(task: Task): Line {
  const { inDoubt, fix, edit, id } = task;
  return { text: gistPhrase(problemGist(task)), inDoubt, fix, edit, id };
}

function likenessOf(task: Task): unknown {
  if (task.path === null || task.page !== undefined) return task;
  if (task.kind === "machine-path") return stepsOf(task.subject).slice(0, 3).join("/");
  return JSON.stringify([formOf(task), fixFormOf(task), task.inDoubt]);
}

/** The message with a gap for its subject, if a list of subjects would read as well there. */
function formOf({ message, subject }: Task): string {
  const [start, end, again] = subject ? message.split(` ${subject}`) : [];
  return again === undefined && end !== undefined && /^(?:$|, which |, whose | with (?:no|backslashes))/.test(end) &&
      !/[:(]|\bthe \w+$/.test(start!)
    ? `${start} ${SUBJECT}${end}`
    : message;
}

function fixFormOf({ fix, subject, path, message }: Task): string {
  const meant = / \(([^\s(]{1,300}) does\)$/.exec(message)?.[1];
  const general = fix.replace(`In ${path},`, "In each file,")
    .replace(/(?<=change it to )\S+/, (name) => meant && name.endsWith(meant) ? "the name in brackets" : name);
  const words = general.split(/[.,]?(?: |$)/);
  const name = [subject, baseName(subject)].find((name) => name && words.includes(name));
  // A command is given as it would be typed.
  const isTyped = general.split("`").some((part, at) => at % 2 === 1 && part.includes(name!));
  return name && !isTyped ? general.replaceAll(` ${name}`, ` ${SUBJECT}`) : general;
}

function sharedFix(tasks: readonly Task[]): string {
  const { fix } = tasks[0]!;
  if (tasks.every((task) => task.fix === fix)) return fix;
  const [form, other] = new Set(tasks.map(fixFormOf));
  if (other !== undefined) return "";
  const [isOneFile, isOneSubject] = (["path", "subject"] as const).map((key) =>
    tasks.every((task) => task[key] === tasks[0]![key])
  );
  return form!.replaceAll(SUBJECT, () => isOneSubject ? tasks[0]!.subject : "each one")
    .replace("In each file,", (words) => isOneFile ? `In ${tasks[0]!.path},` : words);
}

function joined(tasks: Task[]): Line {
  const [first, ...others] = tasks as [Task, ...Task[]];
  const inDoubt = tasks.every((task) => task.inDoubt);
  if (first.kind === "machine-path") return { ...pathsUnderOneRoot(tasks), inDoubt };
  const line = { inDoubt, fix: sharedFix(tasks), edit: first.edit };
  if (others.every(({ message }) => message === first.message)) {
    return { ...line, text: [...gistPhrase(problemGist(first)), ". The same goes for ", ...placesOf(others)] };
  }
  const [start, end] = formOf(first).split(SUBJECT) as [string, string];
  const rest = end.replace(/(?<=which )(?:is|does|has)\b/g, (verb) => ({ is: "are", does: "do" })[verb] ?? "have")
    .replace("whose version is", "whose versions are");
  const files = bySubjects(tasks);
  if (others.every(({ path }) => path === first.path)) {
    return { ...line, text: [...placesOf(tasks), ` ${start}`, ...subjectsOf(tasks), rest] };
  }
  const byFile = files.map((some): Phrase => [...subjectsOf(some), " (", ...placesOf(some), ")"]);
  const list = files.some((some) => some[1])
    ? byFile.flatMap((phrase, at) => [at === 0 ? "" : "; ", ...phrase])
    : listed(byFile);
  return { ...line, text: [`The package ${start}`, ...list, rest] };
}

function pathsUnderOneRoot(tasks: Task[]): Omit<Line, "inDoubt"> {
  const paths = tasks.map(({ subject }) => subject);
  const isOne = new Set(paths).size === 1;
  const lacked = [...new Set(tasks.flatMap(({ lacks = [] }) => lacks))];
  const text = sentences(
    [
      `${tasks.length} lines hard-code ${isOne ? "" : "paths under "}`,
      { code: isOne ? paths[0]! : commonFolder(paths) || stepsOf(paths[0]!).slice(0, 3).join("/") },
      `, ${isOne ? "a path" : "a folder"} on the authors' machine: `,
      ...placesOf(tasks),
      lacked[0] ? "." : "",
    ],
    lacked[0] && ["The package lacks what is read there: ", ...namesOf(lacked)],
  );
  const [fullest] = tasks.toSorted((a, b) =>
    (b.lacks?.length ?? 0) - (a.lacks?.length ?? 0) || b.fix.length - a.fix.length
  );
  return { text, fix: fullest!.fix, edit: tasks.find(({ edit }) => edit)?.edit };
}

function stepsOf(path: string): string[] {
  return path.split(/[/\\]+/);
}

/** With its closing slash, as the first path spells it. */
function commonFolder(paths: readonly string[]): string {
  const closed = paths.map((path) => path.replace(/(?<![/\\])$/, "/"));
  const folders = [...closed[0]!.matchAll(/[/\\]+/g)].map(({ index, 0: slash }) =>
    closed[0]!.slice(0, index + slash.length)
  );
  return folders.findLast((folder) => /\w/.test(folder) && closed.every((path) => path.startsWith(folder))) ?? "";
}

function subjectsOf(tasks: readonly Task[]): Phrase {
  return namesOf([...new Set(tasks.map(({ subject }) => subject.replace(/^\*\/?(?=\w)/, "")))]);
}

/** Many files of one folder give it once. */
function namesOf(names: readonly string[]): Phrase {
  const folder = names[1] ? commonFolder(names) : "";
  return folder && names.every((name) => name.length > folder.length)
    ? [listOf(names.map((name) => name.slice(folder.length)), Infinity), " in ", { code: folder }]
    : [listOf(names, Infinity)];
}

/** "`a.py:3, 7-9` and `b.py:2`" */
function placesOf(tasks: readonly Task[]): Phrase {
  const files = [...Map.groupBy(tasks, ({ path }) => path!)];
  const inFolders = Map.groupBy(files, ([path]) => files.length > 3 ? path.slice(0, path.lastIndexOf("/") + 1) : "");
  return [...inFolders].flatMap(([folder, some], at): Phrase => {
    const shared = some[1] ? folder : "";
    const places = some.map(([path, tasks]): Phrase => [{ code: path.slice(shared.length) + linesOf(tasks) }]);
    return [at === 0 ? "" : "; ", ...listed(places), ...shared ? [" in ", { code: shared }] : []];
  });
}

function linesOf(tasks: readonly Task[]): string {
  const lines = [...new Set(tasks.flatMap(({ line }) => line ?? []))].sort((a, b) => a - b);
  const runs = [...Map.groupBy(lines, (line, at) => line - at).values()];
  return lines[0] ? `:${runs.map((run) => run[2] ? `${run[0]}-${run.at(-1)}` : run.join(", ")).join(", ")}` : "";
}
