import "./stray-failures.ts";
import type { Criterion } from "../../core/criterion.ts";
import type { Finding } from "../../core/finding.ts";
import { mergeParts, type Part } from "../../core/package/merge.ts";
import { type Role, roleOf } from "../../core/package/names.ts";
import { openPackage } from "../../core/package/open.ts";
import type { Package } from "../../core/package/types.ts";
import { serveSupervisor } from "../../core/sandbox/agent-process.ts";
import type { Examination } from "../../criteria/assess.ts";
import type { ReaderCalls, Survey } from "./client.ts";
import type { Shelves } from "./shelves.ts";

let opening: Promise<Package | undefined> | undefined;
let examination: Examination | undefined;
let shelving: Promise<Shelves> | undefined;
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

function shelves(): Promise<Shelves> {
  return shelving ??= import("./shelves.ts").then(async (module) =>
    new module.Shelves({ pkg: await opened(), paper: examination?.submission.paper }, roles)
  );
}

const calls: ReaderCalls = {
  async catalogue() {
    const { ALL_CRITERIA, CRITERIA_VERSION } = await import("../../criteria/catalogue.ts");
    return { version: CRITERIA_VERSION, criteria: ALL_CRITERIA };
  },
  async index() {
    const { digest = "", files = [], warnings = [] } = await opened() ?? {};
    return { digest, files: files.map(({ path, size, sha256 }) => ({ path, size, sha256 })), warnings: [...warnings] };
  },
  async survey(briefing) {
    const { Examination } = await import("../../criteria/assess.ts");
    examination = await Examination.of({ ...briefing, pkg: await opened() });
    shelving = undefined;
    return surveyOf(examination);
  },
  waivePaths(allowed) {
    examination!.waivesPaths = allowed;
    return surveyOf(examination!);
  },
  async judge({ criteria, anonymous }) {
    const { ALL_CRITERIA } = await import("../../criteria/catalogue.ts");
    return await Promise.all(
      criteria.map(async (criterion) =>
        typeof criterion === "string"
          ? examination!.judge(ALL_CRITERIA.find(({ id }) => id === criterion)!, { anonymous })
          : await judgeForVenue(criterion)
      ),
    );
  },
  async fixes(failed) {
    const { fixesFor } = await import("../../criteria/fixes/fixes.ts");
    return examination?.facts
      ? fixesFor(failed, examination.facts)
      : { patch: "", changes: [], byHand: [], drafts: {} };
  },
  async assess({ only }) {
    const { assess } = await import("../../criteria/assess.ts");
    return await assess(await opened(), { only });
  },
  search: async ({ query, scope = "artifact", nearest }) => (await shelves()).search(scope, query, nearest),
  passages: async ({ scope, most }) => (await shelves()).texts(scope, most),
  unknownFiles: async () => (await shelves()).unknownFiles(),
  classify(corrected) {
    [roles, shelving] = [corrected, undefined];
  },
  async countCharacters() {
    const pkg = (await opened())!;
    return pkg.files.filter(({ path, setAside }) => !setAside && roleOf(path) !== "data")
      .reduce((count, file) => count + (pkg.text(file)?.lines.join("\n").length ?? 0), 0);
  },
};

function surveyOf({ study, needs, readmeCandidates, warnings, waivers }: Examination): Survey {
  return { study, needs, readmeCandidates, warnings, waivers: waivers.criteria, waivedPaths: waivers.paths };
}

/** Where a venue's criterion stays open, a search for its question gives the jury something to read. */
async function judgeForVenue(criterion: Criterion): Promise<Finding> {
  const { withDetector } = await import("../../criteria/venue-rule.ts");
  const finding = examination!.judge(withDetector(criterion));
  if (finding.settled) return finding;
  const found = (await shelves()).search(
    criterion.scope,
    `${criterion.question} ${criterion.success_failure_conditions.pass}`,
  );
  return { ...finding, excerpts: [...finding.excerpts.filter(({ quote }) => quote), ...found] };
}

serveSupervisor(calls);
