import type { Source } from "../code/source.ts";
import { UNKNOWN } from "../paths.ts";
import { accessesOf } from "../code/accesses.ts";
import type { Process } from "./process.ts";

/** For a language that is not evaluated: what each call seems to read or write, taken alone and in no sure order. */
export function replayOutline(source: Source, parent: Process): void {
  const { entry } = source;
  const process = parent.child({ entry, line: 1, reach: "perhaps" }, { isFolderAssumed: true });
  for (const { kind, path, line = 1 } of accessesOf(source)) {
    const use = { entry, line, reach: "perhaps", path } as const;
    if (kind === "read") process.read(use);
    else if (kind === "write") process.write(use, { makesFolders: true });
    else process.download({ ...use, path: UNKNOWN }, path);
  }
}
