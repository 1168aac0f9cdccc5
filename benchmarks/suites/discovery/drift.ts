import { messageOf } from "../../../core/system/errors.ts";
import type { ShardEntry } from "./shard.ts";

export interface Services {
  github: string;
  arxiv: string;
  githubToken?: string;
  /** Between papers. arXiv asks for three seconds. */
  pauseMs: number;
}

export interface DriftFinding {
  paper: string;
  /** A service that does not answer says nothing about the shard, and is `unchecked`. */
  state: "current" | "drifted" | "unchecked";
  reasons: string[];
}

export const LIVE_SERVICES: Services = { github: "https://api.github.com", arxiv: "https://arxiv.org", pauseMs: 3000 };
const REQUEST_TIMEOUT_MS = 30_000;

/** Asks whether each repository still has its name and its evidence, and whether arXiv has the pinned revision. */
export async function* findDrift(entries: readonly ShardEntry[], services: Services): AsyncGenerator<DriftFinding> {
  for (const [index, entry] of entries.entries()) {
    if (index > 0) await new Promise((resolve) => setTimeout(resolve, services.pauseMs));
    const answers = await Promise.allSettled(
      [nameDrift, evidenceDrift, revisionDrift].map((ask) => ask(entry, services)),
    );
    const drifts = answers.flatMap((answer) => answer.status === "fulfilled" && answer.value || []);
    const faults = answers.flatMap((answer) => answer.status === "rejected" ? messageOf(answer.reason) : []);
    const state = drifts.length > 0 ? "drifted" : faults.length > 0 ? "unchecked" : "current";
    yield { paper: entry.paper, state, reasons: [...drifts, ...faults] };
  }
}

async function nameDrift({ repository }: ShardEntry, services: Services): Promise<string | undefined> {
  // GitHub redirects an old name, and then answers with the new one.
  const body = await askGitHub(repository, "application/vnd.github+json", services);
  if (body === undefined) return `${repository} is gone or private`;
  const name: unknown = JSON.parse(body).full_name;
  if (typeof name !== "string") throw new Error("GitHub's answer has no full_name");
  if (name !== repository) return `${repository} is now ${JSON.stringify(name)}`;
}

async function evidenceDrift(entry: ShardEntry, services: Services): Promise<string | undefined> {
  const { repository, file, commit, names_paper_as } = entry;
  const text = await askGitHub(
    `${repository}/contents/${file}?ref=${commit}`,
    "application/vnd.github.raw+json",
    services,
  );
  if (!text?.includes(names_paper_as)) return `${file} at ${commit.slice(0, 12)} is gone, or does not name the paper`;
}

async function revisionDrift({ paper }: ShardEntry, { arxiv }: Services): Promise<string | undefined> {
  if (await textAt(`${arxiv}/abs/${paper}`) === undefined) return `arXiv has no ${paper}`;
}

function askGitHub(path: string, accept: string, { github, githubToken }: Services): Promise<string | undefined> {
  return textAt(`${github}/repos/${path}`, { accept, ...githubToken && { authorization: `Bearer ${githubToken}` } });
}

/** Undefined for what is not there. Throws for any other failure, a rate limit included. */
async function textAt(url: string, headers: Record<string, string> = {}): Promise<string | undefined> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
  const text = await response.text();
  if (response.ok) return text;
  if (response.status === 404 || response.status === 410) return undefined;
  throw new Error(`${new URL(url).host} answered ${response.status}`);
}
