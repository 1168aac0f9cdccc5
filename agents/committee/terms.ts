import { canonicalJson, sha256Hex } from "../../core/system/hash.ts";
import { noChoices } from "../../core/model/plan.ts";
import { permittedHost } from "../../core/ollama/host.ts";
import { CRITERIA_VERSION } from "../../criteria/catalogue.ts";
import project from "../../package.json" with { type: "json" };
import { whyNoDefaultJury } from "../check/jury/convene.ts";
import { JurorProcess } from "../check/jury/juror-process.ts";
import { choosePanel, refuseCloudNames } from "../check/jury/panel.ts";
import { permitsModels, termsOf } from "../check/planner/terms.ts";
import { FOR_COMMITTEES, type Permissions, type Terms } from "./order.ts";

/** The rules of this release. A worker with others would not give the chair's results. */
export const RULES_VERSION = `${project.version} (criteria ${CRITERIA_VERSION})`;

const LOOKUP_SECONDS = 10;

export interface SettledTerms {
  terms: Terms;
  profileName: string;
  /** Of all that bears on a verdict, besides the submission. */
  digest: string;
  notice?: string;
}

/**
 * Refuses a bad option once, and not for each submission. `local` are this machine's permissions if its Ollama is to be
 * asked; workers have their own.
 */
export async function settleBatchTerms(given: Terms, local: Permissions | undefined): Promise<SettledTerms> {
  const { profile, only, packs = [], anonymous = false, models = [], votes, jury, trustJury, embeddings } = given;
  const settled = await termsOf({ ...noChoices(), profile, packs, anonymous }, { only });
  let rulesOnly = !permitsModels(settled.venue, given);
  let [jurors, notice]: [string[], string | undefined] = [[], undefined];
  if (!rulesOnly && local) {
    const host = permittedHost(Deno.env.get("OLLAMA_HOST"), local.allowRemote ?? false);
    refuseCloudNames(models, local.allowCloud ?? false);
    const absence = models.length === 0 && host.local ? await whyNoDefaultJury(host) : undefined;
    [rulesOnly, notice] = [absence !== undefined, absence && `No jury sits: ${absence}`];
    if (!rulesOnly) {
      await using process = new JurorProcess(host, { timeoutSeconds: LOOKUP_SECONDS });
      jurors = (await choosePanel(process, models, local.allowCloud ?? false)).map(({ digest }) => digest);
    }
  }
  const terms = {
    profile,
    only,
    packs,
    anonymous,
    rulesOnly,
    ...!rulesOnly && { models, votes, jury, trustJury, embeddings },
  };
  const { profile: { name: profileName }, sha256: venue } = settled.venue;
  const digest = sha256Hex(
    canonicalJson([
      RULES_VERSION,
      { ...terms, ...FOR_COMMITTEES, profile: venue ?? profileName },
      jurors,
      local?.limits ?? null,
    ]),
  );
  return { terms, profileName, digest, notice };
}
