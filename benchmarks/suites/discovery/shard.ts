import { join } from "node:path";
import * as z from "zod";
import { loadRegistry } from "../../../agents/harness/registry.ts";
import type { Task } from "../../../agents/harness/task.ts";
import { canonicalJson, sha256Hex } from "../../../core/system/hash.ts";
import { list, openFields, parseWith, text } from "../../../core/schema/fields.ts";
import { readJsonFile } from "../../../core/schema/json-file.ts";

/** Where an answer was confirmed: at `commit`, `file` holds `names_paper_as`. */
const EVIDENCE = openFields({ paper: text(500), commit: text(500), file: text(500), names_paper_as: text(500) });
const MANIFEST = openFields({ shard_sha256: z.unknown().optional(), evidence: list(EVIDENCE, 10_000) });

export type Evidence = z.infer<typeof EVIDENCE>;

export interface ShardEntry extends Evidence {
  /** `owner/name` */
  repository: string;
  task_sha256: string;
}

export interface Shard {
  entries: ShardEntry[];
  /** Over every task's fingerprint and evidence. */
  sha256: string;
  problems: string[];
}

const MIN_PAPERS = 15;
const PINNED_PAPER = /^\d{4}\.\d{4,5}v[1-9]\d*$/;
const REPOSITORY = /^https:\/\/github\.com\/([\w-]+\/[\w.-]+)(?<!\.git)$/;

/** Reads a shard, and lists all that is wrong with it. */
export function loadShard(folder: string): Shard {
  const { tasks, problems } = loadRegistry(join(folder, "tasks"));
  const manifest = readJsonFile(join(folder, "manifest.json"), 1024 * 1024, (value) => parseWith(MANIFEST, value));
  const entries = tasks.flatMap(({ task, sha256 }): ShardEntry[] => {
    const evidence = manifest.evidence.find(({ paper }) => paper === task.paper);
    const repository = repositoryOf(task);
    problems.push(...faultsOf(task, repository, evidence).map((fault) => `${task.task_id}: ${fault}`));
    return evidence && repository ? [{ ...evidence, repository, task_sha256: sha256 }] : [];
  });
  for (const { paper } of manifest.evidence) {
    if (!tasks.some(({ task }) => task.paper === paper)) problems.push(`${paper} is in the manifest, but has no task`);
  }
  const names = entries.flatMap(({ paper, repository }) => [paper.replace(/v\d+$/, ""), repository.toLowerCase()]);
  problems.push(...names.filter((name, index) => names.indexOf(name) < index).map((name) => `${name} occurs twice`));
  if (entries.length < MIN_PAPERS) problems.push(`there are ${entries.length} papers, and ${MIN_PAPERS} are needed`);
  const sha256 = sha256Hex(canonicalJson(entries));
  if (sha256 !== manifest.shard_sha256) {
    problems.push(`the shard changed; if that is meant, set shard_sha256 to ${sha256}`);
  }
  return { entries, sha256, problems };
}

function repositoryOf({ checks: [check, ...more], expected_artifacts }: Task): string | undefined {
  if (more.length > 0 || expected_artifacts.join() !== "discovery.json") return undefined;
  if (check?.type !== "json_equals" || check.json_path !== "repository_url") return undefined;
  return typeof check.expected === "string" ? REPOSITORY.exec(check.expected)?.[1] : undefined;
}

function faultsOf(task: Task, repository: string | undefined, evidence: Evidence | undefined): string[] {
  const visible = [task.title, task.instructions, ...task.tags, ...Object.values(task.metadata)].join().toLowerCase();
  return [
    !PINNED_PAPER.test(task.paper) && "paper must be an arXiv id with its revision",
    task.metadata.evidence_url !== `https://arxiv.org/abs/${task.paper}` && "evidence_url must name that revision",
    !repository && "its one check must compare repository_url in discovery.json with a plain GitHub address",
    repository && visible.includes(repository.toLowerCase()) && "the request gives the answer away",
    !/^[0-9a-f]{40}$/.test(evidence?.commit ?? "") && "the manifest must give the full commit that confirms it",
  ].filter((fault) => typeof fault === "string");
}
