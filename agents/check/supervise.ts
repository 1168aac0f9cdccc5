import { basename } from "node:path";
import type { FileDigest } from "../../core/comparison.ts";
import type { Assessment } from "../../core/finding.ts";
import type { JuryResult } from "../../core/jury.ts";
import type { Warning } from "../../core/package/types.ts";
import type { CheckedPackage, CheckRun } from "../../core/report.ts";
import { Bundle, sealBundle, type SealedBundle } from "../../core/store/bundle.ts";
import { realPath } from "../../core/store/location.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";
import project from "../../package.json" with { type: "json" };
import type { CheckRequest } from "../check.ts";
import type { Catalogue, PackageIndex, Reader } from "../reader/client.ts";
import { Keeper } from "./keeper.ts";
import { type Plan, planFrom } from "./planning.ts";
import { draftCheck, readCheck } from "./record.ts";
import { deriveVerdicts, findingOn } from "./verdicts.ts";

/** A check whose reader is already at work. */
export interface StartedCheck {
  path: string;
  reader: Reader;
  catalogue: Promise<Catalogue>;
  reading: Promise<[PackageIndex, Assessment]>;
  startedAt: number;
}

/** All that is known once the rules have run. */
interface RulesStage extends StartedCheck {
  request: CheckRequest;
  plan: Plan;
  criteriaVersion: string;
  index: PackageIndex;
  assessment: Assessment;
  rulesSeconds: number;
}

/** Passes messages between the reader, the jury and the store. It never opens the package itself. */
export async function supervise(request: CheckRequest, started: StartedCheck): Promise<CheckRun> {
  const { criteria, version: criteriaVersion } = await started.catalogue;
  const plan = planFrom(criteria, request);
  using keeper = new Keeper(request.store, realPath(started.path));
  const [index, assessment] = await started.reading;
  const rules = {
    ...started,
    request,
    plan,
    criteriaVersion,
    index,
    assessment,
    rulesSeconds: secondsSince(started.startedAt),
  };
  const jury = request.rulesOnly ? undefined : await askJury(rules, keeper);
  // Its memory is then free by the time that a large manifest is sealed.
  const readerEnded = started.reader[Symbol.asyncDispose]();
  const sealed = seal(rules, jury, keeper);
  const failure = keeper.keep(sealed);
  const run = readCheck(new Bundle(sealed));
  if (failure) {
    run.report.bundle.stored = false;
    run.report.warnings.push({ code: "not-stored", message: `The evidence was not stored. ${failure}` });
  }
  await readerEnded;
  return run;
}

async function askJury(rules: RulesStage, keeper: Keeper): Promise<JuryResult | undefined> {
  const { request, plan, assessment, reader } = rules;
  const dossiers = plan.criteria
    .map((criterion) => ({ criterion, finding: findingOn(criterion.id, assessment.findings) }))
    .filter(({ finding }) => request.jury === "all" || !finding.settled);
  if (dossiers.length === 0) return undefined;
  await request.onRules?.(readCheck(new Bundle(seal(rules, undefined, keeper, { files: [] }))));
  // Not a literal, or Deno would read all of the jury's modules before a rules-only check could start.
  const { conveneJury }: typeof import("../jury/convene.ts") = await import(import.meta.resolve("../jury/convene.ts"));
  return await conveneJury({
    dossiers,
    models: request.models ?? [],
    votes: request.votes,
    trust: request.trustJury ?? false,
    host: request.host ?? Deno.env.get("OLLAMA_HOST"),
    allowRemote: request.allowRemote ?? false,
    allowCloud: request.allowCloud ?? false,
    timeoutSeconds: request.timeoutSeconds,
    memory: keeper.juryMemory,
    search: (query) => reader.call("search", { query }),
    onProgress: request.onProgress,
    signal: request.signal,
  });
}

/** A bundle that is only to be shown passes no `files`, as a large manifest takes time to hash. */
function seal(
  rules: RulesStage,
  jury: JuryResult | undefined,
  keeper: Keeper,
  { files }: Pick<PackageIndex, "files"> = rules.index,
): SealedBundle {
  const { request, plan, index, assessment, path, reader, rulesSeconds } = rules;
  const { profile, criteria } = plan;
  const polls = jury?.polls ?? [];
  const sat = polls.some(({ ballots }) => ballots.length > 0);
  const verdicts = deriveVerdicts(plan, assessment.findings, polls);
  const checked = describePackage(request.source, path, index);
  const sources = criteria.flatMap((criterion) => criterion.sources);
  const guidelines = Object.fromEntries(Object.entries(GUIDELINES).filter(([key]) => sources.includes(key)));
  const seconds = secondsSince(rules.startedAt);
  return sealBundle(draftCheck(realPath(path), {
    "run.json": {
      mode: sat ? "jury" : "rules-only",
      reprojury_version: project.version,
      package: checked,
      study: assessment.study,
      warnings: distinct([...index.warnings, ...assessment.warnings, ...jury?.warnings ?? []]),
      since_last: keeper.compareWithPrevious({ package: checked, verdicts }),
    },
    "files.json": files,
    "criteria.json": { version: rules.criteriaVersion, criteria, guidelines },
    "plan.json": { profile, only: request.only ?? null, criteria: criteria.map(({ id }) => id) },
    "options.json": recordedOptions(request),
    "grants.json": { reader: reader.grants, ...(jury && { jury: jury.grants }) },
    "findings.json": criteria.map(({ id }) => findingOn(id, assessment.findings)),
    "models.json": sat ? jury!.models : [],
    "ballots.json": polls,
    "verdicts.json": verdicts,
    "timings.json": { rules_seconds: rulesSeconds, jury_seconds: jury ? rounded(seconds - rulesSeconds) : 0, seconds },
  }, jury?.record ?? {}));
}

function describePackage(source: string, path: string, { digest, files }: PackageIndex): CheckedPackage {
  const depth = (file: FileDigest): number => file.path.split("/").length;
  const readmes = files.filter((file) => /(?:^|\/)read[-_ ]?me[^/]*$/i.test(file.path));
  const main = readmes.sort((a, b) => depth(a) - depth(b))[0] ?? files[0];
  const name = basename(path) || path;
  const form = Deno.statSync(path).isDirectory ? "folder" : "file";
  return { source, name, form, digest, files: files.length, main_file: main?.path ?? name };
}

/** The host is left out: its address may hold a password, and the jury's grants name the server. */
function recordedOptions(request: CheckRequest): Record<string, unknown> {
  return {
    rules_only: request.rulesOnly ?? false,
    models: request.models ?? [],
    votes: request.votes ?? null,
    jury: request.jury ?? "open",
    trust_jury: request.trustJury ?? false,
    allow_remote: request.allowRemote ?? false,
    allow_cloud: request.allowCloud ?? false,
    timeout_seconds: request.timeoutSeconds ?? null,
  };
}

function distinct(warnings: Warning[]): Warning[] {
  return [...new Map(warnings.map((warning) => [`${warning.path}\0${warning.message}`, warning])).values()];
}

function secondsSince(start: number): number {
  return rounded((performance.now() - start) / 1000);
}

function rounded(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}
