/** Puts all that led to a check's verdicts into one bundle. */
import type { FileDigest } from "../../core/model/comparison.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import type { Finding } from "../../core/model/finding.ts";
import type { JuryResult } from "../../core/model/jury.ts";
import type { Warning } from "../../core/package/types.ts";
import { problemsOf } from "../../core/model/problem.ts";
import { withProblemIds } from "../../core/model/step.ts";
import type { CheckedPackage, CheckRun, ReportedSource, ReportedVerdict } from "../../core/model/report.ts";
import type { Grants } from "../../core/sandbox/grants.ts";
import { mask } from "../../core/sensitive/masking.ts";
import { printable, withoutSecrets } from "../../core/sources/redact.ts";
import type { Retrieval } from "../../core/sources/types.ts";
import { Bundle, sealBundle, type SealedBundle } from "../../core/store/bundle.ts";
import type { Trace } from "../../core/system/trace.ts";
import { unusedWaivers } from "../../core/model/waivers.ts";
import { CRITERIA_VERSION } from "../../criteria/catalogue.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";
import project from "../../package.json" with { type: "json" };
import { type FullPlan, outlineOf } from "./planner/planning.ts";
import type { Venue } from "./planner/terms.ts";
import type { Judgement } from "./reader/client.ts";
import type { CheckStore } from "./check-store.ts";
import type { Gathered } from "./gather.ts";
import type { Located } from "./locate.ts";
import { type CheckEntries, draftCheck, readCheck } from "./record.ts";
import type { CheckRequest } from "./request.ts";
import { type Surveyed, warningsOf } from "./rules.ts";
import { deriveVerdicts } from "./verdicts.ts";

/** How a check was asked for, as its bundle records it. */
interface Settings {
  source: string;
  only: string[] | null;
  options: Record<string, unknown>;
  venueSha256: string | null;
  readerGrants: Grants;
}

/** What the stages up to the jury have given. */
export interface RulesResult {
  settings: Settings;
  gathered: Gathered;
  surveyed: Surveyed;
  plan: FullPlan;
  judged: Judgement;
  seconds: number;
}

export function settingsOf(source: Located, request: CheckRequest, venue: Venue, readerGrants: Grants): Settings {
  return {
    source: source.address === undefined ? request.source : withoutSecrets(request.source),
    only: request.only ?? null,
    options: recordedOptions(request),
    venueSha256: venue.sha256 ?? null,
    readerGrants,
  };
}

/** The report as it would be without a jury. */
export function preview(rules: RulesResult, trace: Trace): CheckRun {
  const verdicts = deriveVerdicts(rules.plan, rules.judged.findings, []);
  // A large manifest takes time to hash, and is not shown.
  const entries = { ...entriesOf(rules, undefined, verdicts, trace), "files.json": [] };
  return readCheck(new Bundle(sealBundle(draftCheck(rules.settings.source, entries, {}))));
}

export function seal(
  rules: RulesResult,
  jury: JuryResult | undefined,
  verdicts: ReportedVerdict[],
  store: CheckStore,
  trace: Trace,
): SealedBundle {
  const entries = entriesOf(rules, jury, verdicts, trace);
  const run = entries["run.json"];
  if (!run.error) {
    const { profile, criteria } = rules.plan;
    const problems = problemsOf({ verdicts, findings: rules.judged.findings, criteria, required: profile.required });
    const [plan, { unread }] = [entries["plan.json"].outline!, rules.judged];
    run.since_last = store.compareWithPrevious({ ...run, ...run.inventory, plan, unread, verdicts, problems });
  }
  return sealBundle(draftCheck(store.label, entries, jury?.record ?? {}));
}

function entriesOf(
  { settings, gathered, surveyed, plan, judged: { findings, unread }, seconds: rulesSeconds }: RulesResult,
  jury: JuryResult | undefined,
  verdicts: ReportedVerdict[],
  trace: Trace,
): CheckEntries {
  const { profile, criteria } = plan;
  const polls = jury?.polls ?? [];
  const sat = [...polls, ...jury?.readings?.polls ?? []].some(({ ballots }) => ballots.length > 0);
  const sources = criteria.flatMap((criterion) => criterion.sources);
  const guidelines = Object.fromEntries(Object.entries(GUIDELINES).filter(([key]) => sources.includes(key)));
  const { seconds } = trace;
  return {
    "run.json": {
      mode: sat ? "jury" : "rules-only",
      reprojury_version: project.version,
      package: describePackage(settings.source, surveyed, gathered),
      paper: gathered.paper?.outline ?? null,
      sources: gathered.retrievals.map(reportedSource),
      study: surveyed.study,
      needs: surveyed.needs,
      steps: withProblemIds(surveyed.steps, findings),
      inventory: surveyed.inventory,
      error: gathered.error ?? null,
      warnings: distinct([
        ...warningsOf(gathered, surveyed, plan),
        ...unusedWaivers(plan.waivers, findings),
        ...jury?.warnings ?? [],
      ]),
      unread,
      since_last: null,
    },
    "files.json": surveyed.index.files,
    "paper.json": gathered.paper && {
      files: gathered.paper.paper.files.map(({ path, size, sha256 }) => ({ path, size, sha256 })),
      links: gathered.paper.links.map((link) => (
        { ...link, url: mask(withoutSecrets(link.url)), context: printable(link.context, []) }
      )),
    },
    "criteria.json": { version: CRITERIA_VERSION, criteria, guidelines },
    "plan.json": {
      profile,
      only: settings.only,
      criteria: criteria.map(({ id }) => id),
      outline: outlineOf(plan, surveyed.study, findings),
      venue_sha256: settings.venueSha256,
    },
    "options.json": { ...settings.options, readme: surveyed.readme ?? null },
    "grants.json": {
      ...gathered.paper && { "paper reader": gathered.paper.grants },
      ...Object.fromEntries(gathered.retrievals.map(({ grants }, at) => [`retriever ${at + 1}`, grants])),
      reader: settings.readerGrants,
      ...jury && { jury: jury.grants },
    },
    "findings.json": findings.map(withoutCandidates),
    "models.json": sat ? jury!.models : [],
    "ballots.json": polls,
    "readings.json": jury?.readings &&
      { ...jury.readings, first_findings: jury.readings.first_findings.map(withoutCandidates) },
    "verdicts.json": verdicts,
    "timings.json": {
      rules_seconds: rulesSeconds,
      jury_seconds: jury ? Math.round(1000 * (seconds - rulesSeconds)) / 1000 : 0,
      seconds,
    },
    "trace.json": trace.snapshot(),
  };
}

/** A bundle keeps a passage only if it was voted on. */
function withoutCandidates(finding: Finding): Finding {
  const questions = finding.questions?.map((question) => ({ ...question, candidates: [] }));
  return questions ? { ...finding, questions } : finding;
}

function describePackage(
  source: string,
  { index: { digest, files } }: Surveyed,
  { parts, paper }: Gathered,
): CheckedPackage {
  const depth = (file: FileDigest): number => file.path.split("/").length;
  const readmes = files.filter((file) => /(?:^|\/)read[-_ ]?me[^/]*$/i.test(file.path));
  const main = readmes.sort((a, b) => depth(a) - depth(b))[0] ?? files[0];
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
