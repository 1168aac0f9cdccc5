/** Has a model read the clauses of feedback that the rules could not. It sees the user's words, and none of the package. */
import type { ModelOptions } from "../../../core/model/check-options.ts";
import type { Criterion } from "../../../core/model/criterion.ts";
import { InputError } from "../../../core/system/errors.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import { OllamaFault } from "../../../core/ollama/fault.ts";
import { permittedHost } from "../../../core/ollama/host.ts";
import type { Trace } from "../../../core/system/trace.ts";
import { DEFAULT_SETTINGS, DEFAULT_TIMEOUT_SECONDS } from "../jury/defaults.ts";
import { questionTo } from "../jury/deliberate.ts";
import { JurorProcess } from "../jury/juror-process.ts";
import { choosePanel, refuseCloudNames } from "../jury/panel.ts";
import type { Wish } from "./feedback.ts";
import { mayAskForWaiver } from "./withholding.ts";

const ACTIONS = ["skip", "waive", "include"] as const;
const MAX_CRITERIA = 4;

/** Empty if the model finds no wish in the clause. Throws `InputError` if the model cannot be asked. */
export async function wishesByModel(
  clause: string,
  criteria: readonly Criterion[],
  { models = [], allowCloud = false, seed, ...options }: ModelOptions & { seed?: number },
  trace: Trace,
): Promise<Wish[]> {
  refuseCloudNames(models, allowCloud);
  const host = permittedHost(options.host ?? Deno.env.get("OLLAMA_HOST"), options.allowRemote ?? false);
  await using process = new JurorProcess(host, {
    timeoutSeconds: options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
    trace,
  });
  const ids = criteria.map(({ id }) => id);
  try {
    const juror = (await choosePanel(process, models.slice(0, 1), allowCloud))[0]!;
    const { text } = await process.ask(
      juror.name,
      questionTo(juror, {
        messages: [{ role: "system", content: instructions(ids) }, { role: "user", content: mask(clause) }],
        format: {
          type: "object",
          properties: {
            action: { type: "string", enum: [...ACTIONS, "none"] },
            criteria: { type: "array", items: { type: "string", enum: ids }, maxItems: MAX_CRITERIA },
          },
          required: ["action", "criteria"],
        },
      }, { seed: seed ?? 1, temperature: seed === undefined ? 0 : DEFAULT_SETTINGS.temperature, replyTokens: 80 }),
    );
    return wishesInReply(text, ids, clause);
  } catch (error) {
    throw error instanceof OllamaFault ? new InputError(error.message, { cause: error }) : error;
  }
}

function instructions(ids: string[]): string {
  return `A research package is to be checked on these criteria: ${ids.join(", ")}.\n` +
    "The user says what to change. Answer in JSON with the action, and only the criteria that the user means.\n" +
    "skip: they do not apply, or the user does not want them checked.\n" +
    "waive: they apply, but the authors give a reason why they cannot meet them.\n" +
    "include: the user wants them checked.\n" +
    "none: the user asks for none of these.";
}

function wishesInReply(reply: string, known: string[], reason: string): Wish[] {
  try {
    const answer = JSON.parse(reply) as { action: string; criteria: string[] };
    const [action, ids] = [
      ACTIONS.find((name) => name === answer.action),
      known.filter((id) => answer.criteria.includes(id)),
    ];
    if (action === "waive" && !mayAskForWaiver(reason.toLowerCase())) return [];
    return action && ids.length > 0 ? [{ action, ids, reason }] : [];
  } catch {
    return [];
  }
}
