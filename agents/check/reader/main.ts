import "./stray-failures.ts";
import type { Criterion } from "../../../core/model/criterion.ts";
import type { Finding } from "../../../core/model/finding.ts";
import { hasKnownValues, secretValuesIn, setKnownValues } from "../../../core/sensitive/masking.ts";
import { mergeParts, type Part } from "../../../core/package/merge.ts";
import type { Role } from "../../../core/package/names.ts";
import { openPackage } from "../../../core/package/open.ts";
import type { Package } from "../../../core/package/types.ts";
import { outlineOf } from "../../../core/paper/excerpt.ts";
import type { Paper } from "../../../core/paper/types.ts";
import { serveSupervisor } from "../../../core/sandbox/agent-process.ts";
import { now } from "../../../core/system/trace.ts";
import type { Examination, Judging } from "../../../criteria/assess.ts";
import type { PackageIndex, ReaderCalls, Survey, Timing } from "./client.ts";
import type { Search } from "./search.ts";

let opening: Promise<Package | undefined> | undefined;
let examination: Examination | undefined;
let searching: Promise<Search> | undefined;
let roles: Record<string, Role> = {};

/** The arguments are the limits, and then each source's path and name. Without any, only a paper is judged. */
async function open(): Promise<Package | undefined> {
  const parts: Part[] = [];
  for (let at = 1; at < Deno.args.length; at += 2) {
    const [path, name] = Deno.args.slice(at) as [string, string];
    parts.push({ name, pkg: await openPackage(path, { name, limits: JSON.parse(Deno.args[0]!) }) });
  }
  return parts.length > 0 ? mergeParts(parts) : undefined;
}

function opened(): Promise<Package | undefined> {
  return opening ??= open();
}

function search(): Promise<Search> {
  return searching ??= import("./search.ts").then(async ({ Search }) =>
    new Search({ pkg: await opened(), paper: examination?.submission.paper }, roles)
  );
}

const calls: ReaderCalls = {
  async survey(briefing) {
    const start = now();
    // The rules load while another thread reads the package's PDFs.
    const [pkg, { Examination }] = await Promise.all([opened(), import("../../../criteria/assess.ts")]);
    const indexed = now();
    setKnownValues(secretValuesIn(briefing.paper?.blocks ?? []));
    examination = await Examination.of({ ...briefing, pkg });
    searching = undefined;
    const { study, needs, steps, inventory, readmeCandidates, warnings, waivers } = examination;
    return {
      index: indexOf(pkg),
      maskedPaper: await maskedAgain(briefing.paper),
      study,
      needs,
      steps,
      inventory,
      readmeCandidates,
      warnings,
      waivers: waivers.criteria,
      waivedPaths: waivers.paths,
      timings: [
        { name: "index the package", start, end: indexed, attributes: { files: pkg?.files.length ?? 0 } },
        { name: "gather facts", start: indexed, end: now(), attributes: {} },
      ] as Timing[],
    };
  },
  async judge({ criteria: planned, anonymous, only, answers }) {
    const criteria = planned.filter(({ id }) => only?.includes(id) ?? true);
    const findings = new Map<Criterion, Finding>();
    const timings: Timing[] = [];
    const judging = { anonymous, answers, judged: planned.map(({ id }) => id) };
    for (const [subtopic, group] of Map.groupBy(criteria, ({ subtopic }) => subtopic)) {
      const start = now();
      for (const criterion of group) findings.set(criterion, await findingOn(criterion, judging));
      const open = group.filter((criterion) => !findings.get(criterion)!.settled).length;
      timings.push({ name: `evaluate ${subtopic}`, start, end: now(), attributes: { criteria: group.length, open } });
    }
    return { findings: criteria.map((criterion) => findings.get(criterion)!), unread: examination!.unread, timings };
  },
  background: (dossier) => examination!.background(dossier),
  prose: ({ prose, most }) => examination!.passages(prose).slice(0, most),
  index: async () => indexOf(await opened()),
  fixes: (owed) => examination!.fixes(owed),
  search: async ({ query, scope = "artifact", nearest }) => (await search()).find(scope, query, nearest),
  passages: async ({ scope, most }) => (await search()).texts(scope, most),
  unknownFiles: async () => (await search()).unknownFiles(),
  classify(corrected) {
    [roles, searching] = [corrected, undefined];
  },
};

/** The paper's reader did not know the credentials that the package holds. */
async function maskedAgain(paper: Paper | undefined): Promise<Survey["maskedPaper"]> {
  if (!paper || !hasKnownValues()) return undefined;
  const { linksOf } = await import("../../../core/paper/links/links.ts");
  return { outline: outlineOf(paper), links: linksOf(paper) };
}

function indexOf(pkg: Package | undefined): PackageIndex {
  const { digest = "", files = [], warnings = [] } = pkg ?? {};
  return { digest, files: files.map(({ path, size, sha256 }) => ({ path, size, sha256 })), warnings: [...warnings] };
}

/** Where a venue's own criterion stays open, a search for its question gives the jury something to read. */
async function findingOn(criterion: Criterion, judging: Judging): Promise<Finding> {
  const finding = examination!.judge(criterion, judging);
  if (finding.settled || examination!.isOurs(criterion)) return finding;
  const query = `${criterion.question} ${criterion.success_failure_conditions.pass}`;
  const found = (await search()).find(criterion.scope, query);
  return { ...finding, excerpts: [...finding.excerpts.filter(({ quote }) => quote), ...found] };
}

serveSupervisor(calls);
