import type { ModelOptions } from "../../../core/model/check-options.ts";
import type { Excerpt } from "../../../core/model/finding.ts";
import type { Dossier, JuryResult } from "../../../core/model/jury.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import type { Trace } from "../../../core/system/trace.ts";
import { conveneJury } from "./convene.ts";
import type { Librarian } from "./librarian/librarian.ts";
import type { Reader } from "../reader/client.ts";
import type { CheckStore } from "../check-store.ts";
import type { CheckRequest } from "../request.ts";

export type JuryCache = Pick<CheckStore, "juryMemory" | "vectors">;

export type JuryOptions =
  & ModelOptions
  & Pick<CheckRequest, "votes" | "trustJury" | "embeddings" | "signal" | "onProgress" | "onActivity">;

export async function putToJury(
  dossiers: Dossier[],
  reader: Reader,
  cache: JuryCache,
  options: JuryOptions,
  trace: Trace,
): Promise<JuryResult> {
  const { models = [], votes, timeoutSeconds, signal, onProgress, embeddings, allowCloud = false } = options;
  let librarian: Librarian | undefined;
  const result = await conveneJury({
    dossiers,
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
  });
  return librarian
    ? {
      ...result,
      warnings: [...result.warnings, ...librarian.warnings],
      record: { ...result.record, "retrieval.json": librarian.record },
    }
    : result;
}
