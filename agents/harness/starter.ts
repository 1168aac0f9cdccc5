import { dirname, join } from "node:path";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { entriesOf } from "../../core/sandbox/paths.ts";

/** The name that ReproJudge's users have in their command lines. */
export const STARTER_TASK = "tasks/hello-reprojudge.json";

/** Each file of a new benchmark, and the example that it is a copy of. */
const FILES = {
  [STARTER_TASK]: "starter-task.json",
  "agent.py": "agent.py",
  "agent.ts": "agent.ts",
  "README.md": "starter-readme.md",
};

/** Fills a new or empty folder, and returns the files' names. */
export function writeStarter(folder: string): string[] {
  if (entriesOf(folder).length > 0) {
    throw new InputError(`${folder} is not empty, so nothing was written. Name a new folder.`);
  }
  for (const [name, example] of Object.entries(FILES)) {
    const content = Deno.readFileSync(new URL(`../../examples/agents/${example}`, import.meta.url));
    try {
      Deno.mkdirSync(dirname(join(folder, name)), { recursive: true });
      Deno.writeFileSync(join(folder, name), content, { createNew: true });
    } catch (error) {
      throw new InputError(`Cannot write to ${folder}: ${causeOf(error)}. Name another folder.`, { cause: error });
    }
  }
  return Object.keys(FILES);
}
