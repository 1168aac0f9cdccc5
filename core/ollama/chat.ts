import type { ChatRequest } from "ollama/browser";
import { OllamaFault } from "./fault.ts";
import { notOllama, type OllamaServer } from "./server.ts";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** All that determines a reply, besides the model. */
export interface Question {
  messages: Message[];
  format?: object;
  options: { seed: number; temperature: number; num_ctx: number; num_predict: number; [option: string]: number };
  think?: false;
  logprobs?: true;
  top_logprobs?: number;
}

export interface TokenChoice {
  token: string;
  top_logprobs?: { token: string; logprob: number }[];
}

export interface Reply {
  text: string;
  /** Includes those that the server had cached. */
  promptTokens: number;
  replyTokens: number;
  seconds: number;
  tokens: TokenChoice[];
}

/** One call of a model. A prompt that does not fit its context is an `overflow` fault, and is never cut. */
export async function chat(server: OllamaServer, model: string, question: Question, seconds: number): Promise<Reply> {
  const started = performance.now();
  // Without `truncate` and `shift`, which ollama-js forwards but does not declare, a long prompt loses its start.
  const request = { model, ...question, stream: false, truncate: false, shift: false };
  const answer = await server.call((ollama) => ollama.chat(request as ChatRequest & { stream: false }), {
    model,
    seconds,
  });
  if (typeof answer?.message?.content !== "string") throw notOllama(server.host, "no message");
  if (answer.done === false) throw new OllamaFault("server-error", `${model} stopped in the middle of a reply.`);
  const { prompt_eval_count: promptTokens = 0, eval_count: replyTokens = 0 } = answer;
  // A server that ignores those two gives itself away by a full context.
  if (promptTokens + replyTokens >= question.options.num_ctx) {
    throw new OllamaFault("overflow", `The prompt exceeds the context of ${model}.`);
  }
  return {
    text: answer.message.content,
    promptTokens,
    replyTokens,
    seconds: Math.round(performance.now() - started) / 1000,
    tokens: answer.logprobs ?? [],
  };
}
