import { InputError } from "../../core/errors.ts";
import type { JuryRequest, JuryResult } from "../../core/jury.ts";
import { unreachable } from "../../core/ollama/fault.ts";
import { isListening, permittedHost } from "../../core/ollama/host.ts";
import { grantOnly } from "../../core/sandbox/grants.ts";
import { refuseCloudNames } from "./panel.ts";

const MOST_VOTES = 99;

/**
 * Puts each dossier to the vote.
 *
 * A fault or an interruption ends the voting with a warning, and the ballots cast so far are returned. It throws an
 * `InputError` for a server or model that is refused, and when models were named but could cast no ballot at all.
 */
export async function conveneJury(request: JuryRequest): Promise<JuryResult> {
  const { votes = 1, timeoutSeconds = 1, models } = request;
  if (!Number.isInteger(votes) || votes < 1 || votes > MOST_VOTES) {
    throw new InputError(`The number of votes must be a whole number from 1 to ${MOST_VOTES}, not ${votes}.`);
  }
  if (!(timeoutSeconds > 0)) throw new InputError(`The timeout must be above 0 seconds, not ${timeoutSeconds}.`);
  const host = permittedHost(request.host, request.allowRemote);
  refuseCloudNames(models, request.allowCloud);

  // Most checks run without Ollama, and should not pay for the juror's process or for the jury's code.
  if (!host.local || await isListening(host)) return await (await import("./trial.ts")).holdTrial(host, request);
  if (models.length > 0) throw unreachable(host.url);
  const message = `No jury sat: Ollama is not running at ${host.url}. ` +
    "Install or start it, then run `reprojury models setup`.";
  return { polls: [], models: [], grants: grantOnly({}), warnings: [{ code: "no-jury", message }], record: {} };
}
