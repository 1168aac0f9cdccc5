import { DEFAULT_SETTINGS, DEFAULT_TIMEOUT_SECONDS } from "../../agents/jury/defaults.ts";
import type { Juror } from "../../agents/jury/deliberate.ts";
import { scoreText } from "../../agents/jury/exam.ts";
import { JurorProcess } from "../../agents/jury/juror-process.ts";
import { choosePanel, refuseCloudNames } from "../../agents/jury/panel.ts";
import { type Examination, forScope, type Qualification, qualify } from "../../agents/jury/qualify.ts";
import type { Scope } from "../../core/criterion.ts";
import { InputError } from "../../core/errors.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import { openStore } from "../../core/store/store.ts";
import { jsonText } from "../../reports/escape.ts";
import { hostOf, type RemoteOption } from "../ollama.ts";
import { print, printLine } from "../output.ts";
import { StatusLine } from "../status-line.ts";
import { type StoreOption, storePath } from "../store-option.ts";

export interface QualifyOptions extends RemoteOption, StoreOption {
  scope?: Scope;
  full?: boolean;
  again?: boolean;
  allowCloud?: boolean;
  timeout?: number;
  format?: "text" | "json";
}

export async function runQualify(names: string[], options: QualifyOptions): Promise<void> {
  const { scope, full, again, allowCloud = false, timeout = DEFAULT_TIMEOUT_SECONDS } = options;
  const host = hostOf(options);
  refuseCloudNames(names, allowCloud);
  await using process = new JurorProcess(host, { timeoutSeconds: timeout });
  const panel = await choosePanel(process, names, allowCloud);
  if (panel.length === 0) {
    throw new InputError("The default jury is not installed. Run `reprojury models setup`, or name a model.");
  }
  using store = openStore(storePath(options));
  const results: Qualification[] = [];
  for (const juror of panel) {
    const result = await examine(process, juror, {
      settings: DEFAULT_SETTINGS,
      memory: store.juryMemory,
      scope,
      full,
      again,
    });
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

async function examine(process: JurorProcess, juror: Juror, examination: Examination): Promise<Qualification> {
  using status = new StatusLine();
  try {
    return await qualify(process, juror, {
      ...examination,
      onProgress({ model, done, total, secondsLeft }): void {
        const left = secondsLeft === null ? "" : `, up to ${Math.ceil(secondsLeft / 60)} min left`;
        status.show(`Qualifying ${model}: case ${done + 1} of at most ${total}${left}`, model);
      },
    });
  } catch (error) {
    if (!(error instanceof OllamaFault)) throw error;
    throw new InputError(`${error.message} The answers so far are kept.`);
  }
}
