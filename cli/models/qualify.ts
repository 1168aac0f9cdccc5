import { scoreText } from "../../agents/check/jury/exam.ts";
import { forScope, type Qualification } from "../../agents/check/jury/qualify.ts";
import { qualifyModels } from "../../agents/models/qualify.ts";
import type { Scope } from "../../core/model/criterion.ts";
import { openStore } from "../../core/store/store.ts";
import { jsonText } from "../../reports/escape.ts";
import { hostOf, type RemoteOption } from "./ollama.ts";
import { print, printLine } from "../output/print.ts";
import { StatusLine } from "../terminal/status-line.ts";
import { type StoreOption, storePath } from "../options/store.ts";

export interface QualifyOptions extends RemoteOption, StoreOption {
  scope?: Scope;
  full?: boolean;
  again?: boolean;
  allowCloud?: boolean;
  timeout?: number;
  format?: "text" | "json";
}

export async function runQualify(names: string[], options: QualifyOptions): Promise<void> {
  const { scope, full, again, allowCloud, timeout: timeoutSeconds } = options;
  const host = hostOf(options);
  using store = openStore(storePath(options));
  using status = new StatusLine();
  const results: Qualification[] = [];
  const examined = qualifyModels(names, {
    ...{ host, scope, full, again, allowCloud, timeoutSeconds },
    memory: store.juryMemory,
    onProgress({ model, done, total, secondsLeft }): void {
      const left = secondsLeft === null ? "" : `, up to ${Math.ceil(secondsLeft / 60)} min left`;
      status.show(`Qualifying ${model}: case ${done + 1} of at most ${total}${left}`, model);
    },
  });
  for await (const result of examined) {
    status[Symbol.dispose]();
    results.push(result);
    if (options.format === "json") continue;
    const [verb, effect] = result.qualified
      ? ["qualifies", "its ballots count"]
      : ["does not qualify", "it only advises"];
    printLine(`${result.model} ${verb}${forScope(result)}: ${effect}.`);
    printLine(`  It was ${scoreText(result)}, in ${Math.round(result.seconds)} s.`);
  }
  if (options.format === "json") print(jsonText({ schema_version: 1, models: results }));
}
