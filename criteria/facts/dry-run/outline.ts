import type { Source } from "../code/source.ts";
import { UNKNOWN } from "../paths.ts";
import { accessesOf } from "../code/accesses.ts";
import { argumentsOf, stringValue } from "../code/values.ts";
import { runFile } from "./launch.ts";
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
  for (const { path, line } of scriptsRunBy(source, process)) {
    runFile(path, {}, process, { entry, line, reach: "perhaps" });
  }
}

function* scriptsRunBy(source: Source, process: Process): Generator<{ path: string; line: number }> {
  const sources = source.language === "R" && source.lines.some((line) => /\b(?:tar_)?source\b|load_all/.test(line));
  for (
    const call of sources
      ? source.calls.filter(({ method }) => /^(?:files|dir|dir_ls|tar_source|load_all|sourceDirectory)$/.test(method))
      : []
  ) {
    const folder = stringValue(source, argumentsOf(call)[0]?.text ?? '"R"', call.line);
    for (const path of process.list(`${folder}/*.R`)) yield { path, line: call.line };
  }
  for (const call of source.calls) {
    const [first] = /^(?:source|sys\.source|includet?|(?:rmarkdown::)?render)$/.test(call.name) &&
        /^(?:R|Julia)$/.test(source.language)
      ? argumentsOf(call)
      : [];
    if (first) yield { path: stringValue(source, first.text, call.line), line: call.line };
  }
  for (const { words: [name, file], line } of source.language === "Stata" ? source.commands : []) {
    if (!file || !/^(?:do|run|include)$/.test(name!)) continue;
    const path = stringValue(source, file, line);
    yield { path: /\.\w+$|\*$/.test(path) ? path : `${path}.do`, line };
  }
}
