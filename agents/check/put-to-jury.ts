import type { Excerpt } from "../../core/finding.ts";
import type { Dossier, JuryResult } from "../../core/jury.ts";
import { mask } from "../../core/masking.ts";
import type { Trace } from "../../core/trace.ts";
import { conveneJury } from "../jury/convene.ts";
import type { Librarian } from "../librarian/librarian.ts";
import type { RulesStage } from "./seal.ts";

export async function putToJury(
  dossiers: Dossier[],
  { request, reader, keeper }: RulesStage,
  trace: Trace,
): Promise<JuryResult> {
  const { models = [], votes, timeoutSeconds, signal, onProgress, embeddings, allowCloud = false } = request;
  let librarian: Librarian | undefined;
  const result = await conveneJury({
    dossiers,
    models,
    votes,
    trust: request.trustJury ?? false,
    host: request.host ?? Deno.env.get("OLLAMA_HOST"),
    allowRemote: request.allowRemote ?? false,
    allowCloud,
    timeoutSeconds,
    memory: keeper.juryMemory,
    async search(query, scope, span): Promise<Excerpt[]> {
      const found = await librarian!.search(query, scope, span);
      request.onActivity?.({ kind: "search", query: mask(query), found });
      return found;
    },
    onBallot: (criterion, ballot) => request.onActivity?.({ kind: "ballot", criterion, ballot }),
    onProgress,
    signal,
    trace,
  }, async (process, [classifier]) => {
    const { Librarian } = await import("../librarian/librarian.ts");
    librarian = await Librarian.open({
      reader,
      process,
      classifier,
      embeddings,
      allowCloud,
      memory: keeper.juryMemory,
      vectors: keeper.vectors,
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
