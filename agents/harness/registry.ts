import { dirname, join, posix } from "node:path";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { compareText } from "../../core/system/hash.ts";
import { infoOf, textStartOf, upwardsFrom } from "../../core/sandbox/paths.ts";
import { isRunFolder } from "./results.ts";
import { loadTask, type TaskFile } from "./task.ts";

export interface Registry {
  /** In the order of their ids. */
  tasks: TaskFile[];
  /** One for each file that is not a usable task. */
  problems: string[];
  /** Every file that was tried. A malformed task still holds answers, and is hidden like the rest. */
  paths: string[];
  /** Those that hold tasks of version 2, usable or not. */
  folders?: string[];
}

const MAX_TASKS = 10_000;

/** Reads every `.json` file under `folder` as a task. A bad one costs only itself. */
export function loadRegistry(folder: string): Registry {
  const info = infoOf(folder);
  if (!info) throw new InputError(`${folder} does not exist. Name a folder of task files.`);
  if (!info.isDirectory) throw new InputError(`${folder} is not a folder. For one task, use \`run\` or \`validate\`.`);
  const problems: string[] = [];
  const paths = taskPaths(folder, problems);
  if (paths.length === 0) throw new InputError(`${folder} holds no .json file. \`reprojury init\` writes an example.`);
  if (paths.length > MAX_TASKS) throw new InputError(`${folder} holds more than ${MAX_TASKS} tasks. Split it.`);
  const loaded = new Map(paths.map((path) => [path, taskOrProblem(path)]));
  // A malformed task of version 2 has data beside it too.
  const withData = new Set(
    [...loaded].filter(([path, file]) => typeof file === "string" ? isVersion2(textStartOf(path)) : file.files)
      .map(([path]) => dirname(path)),
  );
  const tasks = new Map<string, TaskFile>();
  for (const [path, file] of loaded) {
    if (typeof file !== "string") {
      const first = tasks.get(file.task.task_id);
      if (first) problems.push(`${path}: task_id "${file.task.task_id}" is already that of ${first.path}.`);
      else tasks.set(file.task.task_id, file);
    } else if (upwardsFrom(dirname(path)).some((above) => withData.has(above)) && !mayBeTask(textStartOf(path))) {
      loaded.delete(path);
    } else problems.push(file);
  }
  const sorted = [...tasks.values()].sort((a, b) => compareText(a.task.task_id, b.task.task_id));
  return { tasks: sorted, problems, paths: [...loaded.keys()], folders: [...withData] };
}

function taskOrProblem(path: string): TaskFile | string {
  try {
    return loadTask(path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

/** By its words, so that a malformed task counts too. */
export function isVersion2(text: string): boolean {
  return /"schema_version"\s*:\s*2\b/.test(text) && mayBeTask(text);
}

function mayBeTask(text: string): boolean {
  return text.includes('"expected_artifacts"') || (text.includes('"task_id"') && text.includes('"checks"'));
}

type Selectable = { task: { task_id: string; tags: string[] } };

/** The tasks that have one of the `tags`, if any are given, and one of the `ids`, in which `*` stands for any text. */
export function selectTasks<Item extends Selectable>(
  tasks: readonly Item[],
  tags: readonly string[],
  ids: readonly string[],
): Item[] {
  const hasTag = ({ task }: Item, tag: string): boolean => task.tags.includes(tag);
  const hasId = ({ task }: Item, id: string): boolean => posix.matchesGlob(task.task_id, id);
  const unknownTag = tags.find((tag) => !tasks.some((file) => hasTag(file, tag)));
  if (unknownTag !== undefined) {
    const known = [...new Set(tasks.flatMap(({ task }) => task.tags))].sort().join(", ");
    throw new InputError(
      `No task has the tag "${unknownTag}". ${known ? `The tags are: ${known}.` : "None has a tag."}`,
    );
  }
  const unknownId = ids.find((id) => !tasks.some((file) => hasId(file, id)));
  if (unknownId !== undefined) throw new InputError(`No task has the id "${unknownId}". \`registry\` lists them.`);
  const selected = tasks.filter((file) =>
    (tags.length === 0 || tags.some((tag) => hasTag(file, tag))) &&
    (ids.length === 0 || ids.some((id) => hasId(file, id)))
  );
  if (selected.length === 0 && tasks.length > 0) {
    throw new InputError("No task has both one of the tags and one of the ids.");
  }
  return selected;
}

/** Leaves out runs, and what editors and macOS put beside a file under a name that starts with a dot. */
function taskPaths(folder: string, problems: string[]): string[] {
  let entries: Deno.DirEntry[];
  try {
    entries = [...Deno.readDirSync(folder)];
  } catch (error) {
    problems.push(`${folder}: ${causeOf(error)}.`);
    return [];
  }
  if (isRunFolder(entries)) return [];
  return entries.filter(({ name }) => !name.startsWith(".")).sort((a, b) => compareText(a.name, b.name))
    .flatMap(({ name, isDirectory }) => {
      const path = join(folder, name);
      return isDirectory ? taskPaths(path, problems) : /\.json$/i.test(name) ? path : [];
    });
}
