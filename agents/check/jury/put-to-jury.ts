import type { ModelOptions } from "../../../core/model/check-options.ts";
import type { Excerpt } from "../../../core/model/finding.ts";
import type { Dossier, JuryResult } from "../../../core/model/jury.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import type { Trace } from "../../../core/system/trace.ts";
import { conveneJury } from "./convene.ts";
import type { Librarian } from "./librarian/librarian.ts";
import type { FullPlan } from "../planner/planning.ts";
import type { Reader } from "../reader/client.ts";
import type { CheckStore } from "../check-store.ts";
import type { CheckRequest } from "../request.ts";

/** Of the docs or the paper, the most that are embedded. A README comes first. */
const MAX_PASSAGES = { docs: 300, paper: 600 };

export type JuryCache = Pick<CheckStore, "juryMemory" | "vectors">;

export type JuryOptions =
  & ModelOptions
  & Pick<CheckRequest, "votes" | "jury" | "trustJury" | "embeddings" | "signal" | "onProgress" | "onActivity">;

export async function putToJury(
  dossiers: Dossier[],
  { criteria, anonymous }: FullPlan,
  reader: Reader,
  cache: JuryCache,
  options: JuryOptions,
  trace: Trace,
): Promise<JuryResult> {
  const { models = [], votes, timeoutSeconds, signal, onProgress, embeddings, allowCloud = false } = options;
  let librarian: Librarian | undefined;
  const result = await conveneJury({
    dossiers,
    source: {
      passages: (prose) => reader.call("prose", { prose, most: MAX_PASSAGES[prose] }),
      judge: async (only, answers) => (await reader.call("judge", { criteria, anonymous, only, answers })).findings,
    },
    background: (dossier) => reader.call("background", dossier),
    embeddings,
    advisory: options.jury === "all",
    models,
    votes,
    trust: options.trustJury ?? false,
    host: options.host ?? Deno.env.get("OLLAMA_HOST"),
    allowRemote: options.allowRemote ?? false,
    allowCloud,
    timeoutSeconds,
    memory: cache.juryMemory,
    async search(query, scope, span): Promise<Excerpt[]> {
      const found = await librarian!.search(query, scope, span);
      options.onActivity?.({ kind: "search", query: mask(query), found });
      return found;
    },
    onBallot: (criterion, ballot) => options.onActivity?.({ kind: "ballot", criterion, ballot }),
    onReading: (poll) => options.onActivity?.({ kind: "reading", poll }),
    onProgress,
    signal,
    trace,
  }, async (process, [classifier]) => {
    const { Librarian } = await import("./librarian/librarian.ts");
    librarian = await Librarian.open({
      reader,
      process,
      classifier,
      embeddings,
      allowCloud,
      memory: cache.juryMemory,
      vectors: cache.vectors,
    });
    return librarian.embedder;
  });
  return librarian
    ? {
      ...result,
      warnings: [...result.warnings, ...librarian.warnings],
      record: { ...result.record, "retrieval.json": librarian.record },
    }
    : result;
}
