import { baseName, extensionOf, spacedWords } from "../../../core/package/names.ts";
import type { DryRun } from "../dry-run/dry-run.ts";
import type { FileEvent } from "../dry-run/trace.ts";
import { folderOf, UNKNOWN } from "../paths.ts";
import { IMAGE_ENDINGS, traitsOf } from "../roles.ts";
import type { Entry } from "../tree.ts";
import { uniqueBy } from "../words.ts";

/** A file that the code writes, with the script that a reader would open to see how. */
export interface Output {
  write: FileEvent;
  script: Entry;
  /** It is a figure or a table for people, and no input of other code. */
  isFinal: boolean;
}

const HELPER = /\b(?:utils?|utilities|helpers?|functions?|common|lib|tools|config|setup)\b/;
const SCRATCH = /\b(?:te?mp|cache|logs?|checkpoints?|debug|intermediate|session ?info)\b/;

/** Each script's outputs once, those of the documented steps first. */
export function outputsIn({ events, inputs, runs }: DryRun): Output[] {
  const started = new Set(events.flatMap(({ kind, file }) => kind === "code" && file ? [file] : []));
  for (const { start } of runs) if (start) started.add(start);
  const startedAt = new Map(
    runs.flatMap(({ loads }) => loads).map(({ entry, line, loaded }) => [`${line} ${entry.path}`, loaded]),
  );
  const passedOn = new Set(inputs.flatMap(({ read }) => read.kind === "data" ? [read.path] : []));
  const outputs = events.filter(({ action, unreached, path, entry }) =>
    action === "write" && !unreached && extensionOf(path).replace(UNKNOWN, "") !== "" && entry.role !== "aside"
  ).map((write): Output => {
    // A shell only redirects what the script on its line prints.
    const printer = write.entry.ending === "sh" && startedAt.get(`${write.line} ${write.entry.path}`);
    // A driver may define the function with which the scripts that it starts save their files.
    const callers = write.entry === write.script && write.origin ? [write.origin.entry] : [];
    const own = [...callers, write.entry].find((entry) => started.has(entry) && !HELPER.test(spacedWords(entry.name)));
    const script = printer || (own ?? write.script ?? write.entry);
    return { write, script, isFinal: isForPeople(write.path, passedOn.has(write.path)) };
  }).sort((a, b) => Number(!a.write.run.step?.number) - Number(!b.write.run.step?.number));
  return uniqueBy(outputs, ({ write, script }) => `${script.path}\n${write.path}`);
}

function isForPeople(path: string, isRead: boolean): boolean {
  const [ending, folder] = [extensionOf(path), traitsOf(folderOf(path))];
  if (ending === "gph" || SCRATCH.test(spacedWords(path)) || (folder.data && !folder.results)) return false;
  if (IMAGE_ENDINGS.has(ending) || /^(?:pdf|tex|html|docx?|rtf|pgf|tikz)$/.test(ending)) return true;
  const isTable = /^(?:[ct]sv|xlsx?|txt|md)$/.test(ending);
  return isTable && !isRead && (folder.results || /\b(?:results?|tables?|summary)\b/.test(spacedWords(baseName(path))));
}
