import { notOllama, type OllamaServer } from "./server.ts";

/** A vector of length 1 for each text. The server cuts a text that exceeds the model's context. */
export async function embed(
  server: OllamaServer,
  model: string,
  input: string[],
  seconds: number,
  threads?: number,
): Promise<number[][]> {
  const options = threads === undefined ? undefined : { num_thread: threads };
  const answer = await server.call((ollama) => ollama.embed({ model, input, options }), { model, seconds });
  if (answer?.embeddings?.length !== input.length) throw notOllama(server.host, "no vector for each text");
  return answer.embeddings;
}
