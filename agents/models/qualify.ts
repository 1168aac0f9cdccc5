import { InputError } from "../../core/system/errors.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import type { OllamaHost } from "../../core/ollama/host.ts";
import { DEFAULT_SETTINGS, DEFAULT_TIMEOUT_SECONDS } from "../check/jury/defaults.ts";
import { JurorProcess } from "../check/jury/juror-process.ts";
import { choosePanel, refuseCloudNames } from "../check/jury/panel.ts";
import { type Examination, type Qualification, qualify } from "../check/jury/qualify.ts";

export interface QualifyRequest extends Omit<Examination, "settings"> {
  host: OllamaHost;
  allowCloud?: boolean;
  timeoutSeconds?: number;
}

/** Examines the named models, or else the default jury, one after another. */
export async function* qualifyModels(names: string[], request: QualifyRequest): AsyncGenerator<Qualification> {
  const { host, allowCloud = false, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, ...examination } = request;
  refuseCloudNames(names, allowCloud);
  await using process = new JurorProcess(host, { timeoutSeconds });
  const panel = await choosePanel(process, names, allowCloud);
  if (panel.length === 0) {
    throw new InputError("The default jury is not installed. Run `reprojury models setup`, or name a model.");
  }
  for (const juror of panel) {
    yield await qualify(process, juror, { ...examination, settings: DEFAULT_SETTINGS }).catch((error: unknown) => {
      throw error instanceof OllamaFault ? new InputError(`${error.message} The answers so far are kept.`) : error;
    });
  }
}
