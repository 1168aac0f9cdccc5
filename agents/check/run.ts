/** A check, from its source to its stored evidence. The supervisor runs it, and never opens the package itself. */
import type { CheckRun } from "../../core/model/report.ts";
import { Trace } from "../../core/system/trace.ts";
import { planFor } from "./planner/planning.ts";
import { permitsModels, termsFor } from "./planner/terms.ts";
import { startReader } from "./reader/client.ts";
import { CheckStore } from "./check-store.ts";
import { gather } from "./gather.ts";
import { askJury, dossiersOf, findingsAfter } from "./jury/ask.ts";
import { locate } from "./locate.ts";
import type { CheckRequest } from "./request.ts";
import { fixesFor, isUnchanged, judge, survey } from "./rules.ts";
import { preview, seal, settingsOf } from "./seal.ts";
import { deriveVerdicts } from "./verdicts.ts";

/**
 * Throws `InputError` for a source or an option that cannot be used. Given `earlier`, which is what `contentOf` said of
 * an earlier check, it returns null if the content is still the same.
 */
export async function runCheck(request: CheckRequest): Promise<CheckRun>;
export async function runCheck(request: CheckRequest, earlier: string | undefined): Promise<CheckRun | null>;
export async function runCheck(request: CheckRequest, earlier?: string): Promise<CheckRun | null> {
  const trace = Trace.start("check");
  const source = locate(request.source, request.from);
  using store = new CheckStore(source, request);
  const terms = await termsFor(request, (plan) => store.recallPlan(plan).choices);
  const mayAskJury = permitsModels(terms.venue, request);

  const gathered = await gather(source, request, trace);
  await using reader = startReader(gathered.parts, request.limits);
  if (earlier !== undefined && await isUnchanged(reader, gathered, earlier, request.signal)) return null;
  const surveyed = await survey(reader, gathered, terms.venue, { ...request, only: terms.only }, trace);
  const plan = await trace.span("plan", {}, () => planFor(terms, { ...gathered, ...surveyed }));
  const judged = await judge(reader, plan, trace, request.signal);
  const settings = settingsOf(source, request, terms.venue, reader.grants);
  const rules = { settings, gathered, surveyed, plan, judged, seconds: trace.seconds };

  const dossiers = mayAskJury ? dossiersOf(plan, judged.findings, request.jury) : [];
  if (dossiers.length > 0) await request.beforeJury?.(preview(rules, trace));
  const jury = await askJury(dossiers, plan, reader, store, request, trace);
  const findings = findingsAfter(jury, judged.findings);
  const verdicts = deriveVerdicts(plan, findings, jury?.polls ?? [], jury?.readings);
  const fixes = request.fixes ? await fixesFor(reader, verdicts) : undefined;

  // The reader's memory is then freed while a large manifest is sealed.
  reader[Symbol.asyncDispose]();
  return {
    ...store.keepCheck(seal({ ...rules, judged: { ...judged, findings } }, jury, verdicts, store, trace)),
    fixes,
  };
}
