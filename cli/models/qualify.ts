import { scoreText } from "../../agents/check/jury/exam.ts";
import { questionsPassed } from "../../agents/check/jury/passages/examine.ts";
import { forScope } from "../../agents/check/jury/qualify.ts";
import { type ModelQualification, qualifyModels } from "../../agents/models/qualify.ts";
import type { Scope } from "../../core/model/criterion.ts";
import { openStore } from "../../core/store/store.ts";
import { jsonText } from "../../reports/escape.ts";
import { hostOf, type RemoteOption } from "./ollama.ts";
import { print, printLine } from "../output/print.ts";
import { StatusLine } from "../terminal/status-line.ts";
import { type StoreOption, storePath } from "../options/store.ts";

export interface QualifyOptions extends RemoteOption, StoreOption {
  scope?: Scope;
  question?: string[];
  full?: boolean;
  again?: boolean;
  allowCloud?: boolean;
  timeout?: number;
  format?: "text" | "json";
}

export async function runQualify(names: string[], options: QualifyOptions): Promise<void> {
  const { scope, full, again, allowCloud, timeout: timeoutSeconds, question: questions } = options;
  const host = hostOf(options);
  using store = openStore(storePath(options));
  using status = new StatusLine();
  const results: ModelQualification[] = [];
  const examined = qualifyModels(names, {
    ...{ host, scope, full, again, allowCloud, timeoutSeconds, questions },
    memory: store.juryMemory,
    onProgress({ model, criterion, done, total, secondsLeft }): void {
      const left = secondsLeft === null ? "" : `, up to ${Math.ceil(secondsLeft / 60)} min left`;
      status.show(`Qualifying ${model} on ${criterion}: case ${done + 1} of at most ${total}${left}`, model);
    },
  });
  for await (const result of examined) {
    status[Symbol.dispose]();
    results.push(result);
    if (options.format === "json") continue;
    if (result.asked > 0) {
      const verb = result.qualified ? "qualifies" : "does not qualify";
      printLine(`${result.model} ${verb} to judge whole criteria${forScope(result)}.`);
      printLine(`  It was ${scoreText(result)}, in ${Math.round(result.seconds)} s.`);
    }
    if (result.questions.length === 0) continue;
    const { passed, failed } = questionsPassed(result.questions);
    printLine(`${result.model} counts as a reader on ${passed.length} of ${passed.length + failed.length} questions.`);
    if (passed.length > 0 && failed.length > 0) printLine(`  It does not on ${failed.join(", ")}.`);
  }
  if (options.format === "json") print(jsonText({ schema_version: 1, models: results }));
}
