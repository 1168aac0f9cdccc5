/** Puts all that led to a check's verdicts into one bundle. */
import type { FileDigest } from "../../core/comparison.ts";
import { sha256Hex } from "../../core/hash.ts";
import type { JuryResult } from "../../core/jury.ts";
import type { Warning } from "../../core/package/types.ts";
import type { CheckedPackage, ReportedSource } from "../../core/report.ts";
import { withoutSecrets } from "../../core/sources/redact.ts";
import type { Retrieval } from "../../core/sources/types.ts";
import { sealBundle, type SealedBundle } from "../../core/store/bundle.ts";
import type { Trace } from "../../core/trace.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";
import project from "../../package.json" with { type: "json" };
import { outlineOf } from "../planner/planning.ts";
import type { Terms } from "../planner/terms.ts";
import type { PackageIndex } from "../reader/client.ts";
import type { Examined } from "./examine.ts";
import type { Keeper } from "./keeper.ts";
import { draftCheck } from "./record.ts";
import type { CheckRequest } from "./request.ts";
import { deriveVerdicts } from "./verdicts.ts";

/** All that is known once the rules have run. */
export interface RulesStage extends Examined {
  request: CheckRequest;
  terms: Terms;
  criteriaVersion: string;
  keeper: Keeper;
  trace: Trace;
  rulesSeconds: number;
}

/** A bundle that is only to be shown passes no `files`, as a large manifest takes time to hash. */
export function seal(
  rules: RulesStage,
  jury: JuryResult | undefined,
  { files }: Pick<PackageIndex, "files"> = rules.index,
): SealedBundle {
  const { request, plan, findings, survey, gathered, reader, keeper, trace, rulesSeconds } = rules;
  const { profile, criteria } = plan;
  const polls = jury?.polls ?? [];
  const sat = polls.some(({ ballots }) => ballots.length > 0);
  const verdicts = deriveVerdicts(plan, findings, polls);
  const [checked, paper] = [describePackage(rules), gathered.paper?.outline ?? null];
  const sources = criteria.flatMap((criterion) => criterion.sources);
  const guidelines = Object.fromEntries(Object.entries(GUIDELINES).filter(([key]) => sources.includes(key)));
  const { seconds } = trace;
  return sealBundle(draftCheck(keeper.label, {
    "run.json": {
      mode: sat ? "jury" : "rules-only",
      reprojury_version: project.version,
      package: checked,
      paper,
      sources: gathered.retrievals.map(reportedSource),
      study: survey.study,
      needs: survey.needs,
      error: gathered.error ?? null,
      warnings: distinct([...rules.warnings, ...jury?.warnings ?? []]),
      since_last: gathered.error ? null : keeper.compareWithPrevious({ package: checked, paper, verdicts }),
    },
    "files.json": files,
    "paper.json": gathered.paper && {
      files: gathered.paper.paper.files.map(({ path, size, sha256 }) => ({ path, size, sha256 })),
      links: gathered.paper.links,
    },
    "criteria.json": { version: rules.criteriaVersion, criteria, guidelines },
    "plan.json": {
      profile,
      only: request.only ?? null,
      criteria: criteria.map(({ id }) => id),
      outline: outlineOf(plan, survey.study, findings),
      venue_sha256: rules.terms.venue.sha256 ?? null,
    },
    "options.json": { ...recordedOptions(request), readme: rules.briefing.readme ?? null },
    "grants.json": {
      ...gathered.paper && { "paper reader": gathered.paper.grants },
      ...Object.fromEntries(gathered.retrievals.map(({ grants }, at) => [`retriever ${at + 1}`, grants])),
      reader: reader.grants,
      ...jury && { jury: jury.grants },
    },
    "findings.json": findings,
    "models.json": sat ? jury!.models : [],
    "ballots.json": polls,
    "verdicts.json": verdicts,
    "timings.json": {
      rules_seconds: rulesSeconds,
      jury_seconds: jury ? Math.round(1000 * (seconds - rulesSeconds)) / 1000 : 0,
      seconds,
    },
    "trace.json": trace.snapshot(),
  }, jury?.record ?? {}));
}

function describePackage(
  { keeper, request, index: { digest, files }, gathered: { parts, paper } }: RulesStage,
): CheckedPackage {
  const depth = (file: FileDigest): number => file.path.split("/").length;
  const readmes = files.filter((file) => /(?:^|\/)read[-_ ]?me[^/]*$/i.test(file.path));
  const main = readmes.sort((a, b) => depth(a) - depth(b))[0] ?? files[0];
  const source = keeper.isAddress ? withoutSecrets(request.source) : request.source;
  const name = parts.map(({ name }) => name).join(" + ") || (paper?.outline.name ?? source);
  const form = parts[0] && Deno.statSync(parts[0].path).isDirectory ? "folder" : "file";
  return {
    source,
    name,
    form,
    digest: digest || `sha256:${sha256Hex("")}`,
    files: files.length,
    main_file: main?.path ?? name,
  };
}

/** Without its place in the cache, which says nothing to anyone else. */
function reportedSource(retrieval: Retrieval): ReportedSource {
  const { address } = retrieval;
  return retrieval.status === "retrieved"
    ? { address, status: "retrieved", holds: retrieval.holds, ...retrieval.pin }
    : { address, status: "failed", cause: retrieval.cause, message: retrieval.message };
}

/** The host is left out: its address may hold a password, and the jury's grants name the server. */
function recordedOptions(request: CheckRequest): Record<string, unknown> {
  return {
    rules_only: request.rulesOnly ?? false,
    models: request.models ?? [],
    votes: request.votes ?? null,
    jury: request.jury ?? "open",
    trust_jury: request.trustJury ?? false,
    embeddings: request.embeddings ?? null,
    allow_remote: request.allowRemote ?? false,
    allow_cloud: request.allowCloud ?? false,
    allow_private: request.allowPrivate ?? false,
    timeout_seconds: request.timeoutSeconds ?? null,
    limits: request.limits,
    stamp: request.stamp,
  };
}

function distinct(warnings: Warning[]): Warning[] {
  return [...new Map(warnings.map((warning) => [`${warning.path}\0${warning.message}`, warning])).values()];
}
