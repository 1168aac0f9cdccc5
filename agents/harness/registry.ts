import { join } from "node:path";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { compareText } from "../../core/system/hash.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { isRunFolder } from "./results.ts";
import { loadTask, type TaskFile } from "./task.ts";

export interface Registry {
  /** In the order of their ids. */
  tasks: TaskFile[];
  /** One for each file that is not a usable task. */
  problems: string[];
  /** Every file that was tried. A malformed task still holds answers, and is hidden like the rest. */
  paths: string[];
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
  const tasks = new Map<string, TaskFile>();
  for (const path of paths) {
    try {
      const file = loadTask(path);
      const first = tasks.get(file.task.task_id);
      if (first) problems.push(`${path}: task_id "${file.task.task_id}" is already that of ${first.path}.`);
      else tasks.set(file.task.task_id, file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  return { tasks: [...tasks.values()].sort((a, b) => compareText(a.task.task_id, b.task.task_id)), problems, paths };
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
