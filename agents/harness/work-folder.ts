/** For a task of version 2, an agent starts in a fresh folder that holds the task's inputs. */
import { delimiter, isAbsolute, join, resolve } from "node:path";
import type { RunAccess } from "../../core/sandbox/confinement.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import type { Agent } from "./agent.ts";
import { type RunFolder, WORK_FOLDER } from "./run-folder.ts";
import type { Task } from "./task.ts";
import { copyInputs, type TaskFiles } from "./task-files.ts";

export function layOutWork(agent: Agent, { folder, access }: RunFolder, files: TaskFiles): RunAccess {
  const work = join(folder, WORK_FOLDER);
  Deno.mkdirSync(work);
  copyInputs(files, work);
  const { command, grants, caller, confinement: { program } } = agent;
  const granted = grants.env.some((name) => name === "PYTHONPATH" || name === "*") && caller.PYTHONPATH;
  const variables = {
    ...access.variables,
    REPROJUDGE_WORK_DIR: work,
    REPROJUDGE_AGENT_DIR: agent.folder,
    // `python -m` looks for the agent in the working folder.
    ...command.includes("-m") && { PYTHONPATH: [agent.folder, granted].filter(Boolean).join(delimiter) },
  };
  /** The command was typed in the agent's own folder. An input of the same name is meant, unless it is the script. */
  const anchored = (word: string): string => {
    const [, option = "", name = ""] = /^(--?[\w-]+=)?(.*)$/s.exec(word)!;
    const path = resolve(agent.folder, name);
    if (path === program?.sources[0]) return option + path;
    const isOwn = !isAbsolute(name) && /[./]/.test(name) && infoOf(path) && !infoOf(join(work, name));
    return isOwn ? option + path : word;
  };
  return { ...access, write: [...access.write, work], variables, start: { folder: work, anchored } };
}

/** The two usual slips of an agent that was written for one folder. Ask before the working folder is removed. */
export function folderHint(agent: Agent, task: Task, runFolder: string, errorOutput: string): string | undefined {
  const [work, artifacts] = [join(runFolder, WORK_FOLDER), join(runFolder, "artifacts")];
  const misplaced = task.expected_artifacts.find((path) =>
    !infoOf(join(artifacts, path)) && infoOf(join(work, path)) &&
    !task.inputs?.some((input) => `${path}/`.startsWith(`${input}/`))
  );
  if (misplaced) return `${misplaced} is in the working folder. Write it to $REPROJUDGE_OUTPUT_DIR`;
  const lastLine = errorOutput.trimEnd().split("\n").at(-1)!.slice(0, 1000).replaceAll(`${work}/`, "");
  const own = /No such file|not found|cannot open/i.test(lastLine) && lastLine.split(/[\s'":]+/)
    .find((name) => !isAbsolute(name) && infoOf(join(agent.folder, name))?.isFile && !infoOf(join(work, name)));
  return own ? `it started among the task's inputs. Its own ${own} is at $REPROJUDGE_AGENT_DIR/${own}` : undefined;
}
