import type { CheckOptions } from "../../core/check-options.ts";
import { contentOf } from "../../core/comparison.ts";
import { InputError } from "../../core/errors.ts";
import type { JuryResult } from "../../core/jury.ts";
import { unlessAborted } from "../../core/patience.ts";
import { type CheckRun, failuresAt } from "../../core/report.ts";
import { Bundle } from "../../core/store/bundle.ts";
import type { Trace } from "../../core/trace.ts";
import { settleTerms, type Terms } from "../planner/terms.ts";
import { examine, readSubmission } from "./examine.ts";
import { Keeper } from "./keeper.ts";
import type { Reading } from "./reading.ts";
import { readCheck } from "./record.ts";
import { type CheckRequest, Unchanged } from "./request.ts";
import { type RulesStage, seal } from "./seal.ts";
import { deriveVerdicts } from "./verdicts.ts";

/** Passes messages between the readers, the retriever, the jury and the store. It never opens the package itself. */
export async function supervise(request: CheckRequest, reading: Reading, trace: Trace): Promise<CheckRun> {
  const { criteria, version: criteriaVersion } = await reading.catalogue;
  using keeper = new Keeper(request, reading.source);
  const terms = await settleTerms(criteria, request, (plan) => keeper.recallPlan(plan).choices);
  const mayAskModels = permitsModels(terms, request);
  const examined = await unlessAborted(request.signal, async () => {
    const read = await readSubmission(reading, request);
    const { index, gathered: { paper, error, retrievals } } = read;
    if (!error && request.unlessContentIs === contentOf(index.digest, paper?.outline, retrievals)) {
      throw new Unchanged();
    }
    return await examine(read, terms, trace);
  });

  const rules = { ...examined, request, terms, criteriaVersion, keeper, trace, rulesSeconds: trace.seconds };
  const jury = mayAskModels ? await askJury(rules) : undefined;
  if (request.onFixes) {
    const failures = failuresAt("suggested", deriveVerdicts(examined.plan, examined.findings, jury?.polls ?? []));
    request.onFixes(await examined.reader.call("fixes", failures.map(({ criterion }) => criterion)));
  }
  // Its memory is then free by the time that a large manifest is sealed.
  const readerEnded = examined.reader[Symbol.asyncDispose]();
  const sealed = seal(rules, jury);
  const failure = keeper.keep(sealed);
  const run = readCheck(new Bundle(sealed));
  if (failure) {
    run.report.bundle.stored = false;
    run.report.warnings.push({ code: "not-stored", message: `The evidence was not stored. ${failure}` });
  }
  await readerEnded;
  return run;
}

/** Throws `InputError` where the user asks for a model that the venue forbids. */
export function permitsModels({ venue }: Terms, request: CheckOptions): boolean {
  const { rulesOnly, models, votes, jury, trustJury, embeddings } = request;
  if (!venue.models && !rulesOnly && (models?.length || votes || jury || trustJury || embeddings)) {
    throw new InputError(`${venue.profile.name} forbids models. Leave out the options for the jury, such as --model.`);
  }
  return venue.models && !rulesOnly;
}

async function askJury(rules: RulesStage): Promise<JuryResult | undefined> {
  const { request, plan, findings, trace } = rules;
  const dossiers = plan.criteria.map((criterion, at) => ({ criterion, finding: findings[at]! }))
    // What could not be read or reached, no jury can see either.
    .filter(({ finding: { settled, lean } }) => !settled || (request.jury === "all" && lean !== "undecided"));
  if (dossiers.length === 0) return undefined;
  await request.onRules?.(readCheck(new Bundle(seal(rules, undefined, { files: [] }))));
  // Not a literal, or Deno would read all of the jury's modules before a rules-only check could start.
  const { putToJury }: typeof import("./put-to-jury.ts") = await import(import.meta.resolve("./put-to-jury.ts"));
  return await trace.span("jury", { dossiers: dossiers.length }, (span) => putToJury(dossiers, rules, span));
}
