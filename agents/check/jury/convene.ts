import { InputError } from "../../../core/system/errors.ts";
import { type JuryRequest, type JuryResult, MAX_VOTES } from "../../../core/model/jury.ts";
import { glanceAtModels } from "../../../core/ollama/glance.ts";
import { type OllamaHost, permittedHost } from "../../../core/ollama/host.ts";
import { fullName } from "../../../core/ollama/names.ts";
import { grantOnly } from "../../../core/sandbox/grants.ts";
import { DEFAULT_JURY } from "./defaults.ts";
import { NO_DEFAULT_JURY, refuseCloudNames } from "./panel.ts";
import type { OnPanel } from "./trial.ts";

/**
 * Puts each dossier to the vote.
 *
 * A fault or an interruption ends the voting with a warning, and the ballots cast so far are returned. It throws an
 * `InputError` for a server or model that is refused, and when models were named but could cast no ballot at all.
 */
export async function conveneJury(request: JuryRequest, onPanel?: OnPanel): Promise<JuryResult> {
  const { votes = 1, timeoutSeconds = 1, models } = request;
  if (!Number.isInteger(votes) || votes < 1 || votes > MAX_VOTES) {
    throw new InputError(`The number of votes must be a whole number from 1 to ${MAX_VOTES}, not ${votes}.`);
  }
  if (!(timeoutSeconds > 0)) throw new InputError(`The timeout must be above 0 seconds, not ${timeoutSeconds}.`);
  const host = permittedHost(request.host, request.allowRemote);
  refuseCloudNames(models, request.allowCloud);

  // Most checks have no jury, and should not pay for the juror's process or for loading the jury's code.
  const absence = models.length === 0 && host.local ? await whyNoDefaultJury(host) : undefined;
  if (absence === undefined) return await (await import("./trial.ts")).holdTrial(host, request, onPanel);
  const warnings = [{ code: "no-jury", message: `No jury sat: ${absence}` }];
  return { polls: [], models: [], grants: grantOnly({}), warnings, record: {} };
}

export async function whyNoDefaultJury(host: OllamaHost): Promise<string | undefined> {
  const names = await glanceAtModels(host);
  if (names === undefined) {
    return `Ollama is not answering at ${host.url}. Install or start it, then run \`reprojury models setup\`.`;
  }
  return DEFAULT_JURY.some(({ name }) => names.includes(fullName(name))) ? undefined : NO_DEFAULT_JURY;
}
