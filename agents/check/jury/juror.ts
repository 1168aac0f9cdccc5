/** The juror's process. It can reach the Ollama host and nothing else; the supervisor searches and remembers for it. */
import type { Excerpt } from "../../../core/model/finding.ts";
import { chat, type Question, type Reply } from "../../../core/ollama/chat.ts";
import { embed } from "../../../core/ollama/embed.ts";
import { type FaultKind, OllamaFault } from "../../../core/ollama/fault.ts";
import type { OllamaHost } from "../../../core/ollama/host.ts";
import { listModels, type ModelTraits, traitsOf } from "../../../core/ollama/models.ts";
import type { InstalledModel } from "../../../core/ollama/names.ts";
import { OllamaServer } from "../../../core/ollama/server.ts";
import { serveSupervisor } from "../../../core/sandbox/agent-process.ts";
import { type BallotOrder, deliberate, type Deliberation } from "./deliberate.ts";
import { DEFAULT_EMBEDDINGS } from "./defaults.ts";

/** A fault travels as a value, since the channel would keep only its message. */
export type Attempt<T> = { value: T } | { fault: FaultKind; message: string };

interface Wait {
  host: OllamaHost;
  seconds: number;
}

export type JurorCalls = {
  list(wait: Wait): Promise<Attempt<InstalledModel[]>>;
  traits(request: Wait & { model: string }): Promise<Attempt<ModelTraits>>;
  vote(request: Wait & { order: BallotOrder }): Promise<Attempt<Deliberation>>;
  ask(request: Wait & { model: string; question: Question }): Promise<Attempt<Reply>>;
  embed(request: Wait & { model: string; texts: string[] }): Promise<Attempt<number[][]>>;
};

export type SupervisorCalls = {
  search(request: { query: string }): Promise<Excerpt[]>;
  recall(request: { key: string }): unknown;
  remember(request: { key: string; value: unknown }): void;
};

async function attempt<T>(host: OllamaHost, action: (server: OllamaServer) => Promise<T>): Promise<Attempt<T>> {
  using server = new OllamaServer(host);
  try {
    return { value: await action(server) };
  } catch (error) {
    if (error instanceof OllamaFault) return { fault: error.kind, message: error.message };
    throw error;
  }
}

const calls: JurorCalls = {
  list: ({ host, seconds }) => attempt(host, (server) => listModels(server, seconds)),
  traits: ({ host, seconds, model }) => attempt(host, (server) => traitsOf(server, model, seconds)),
  ask: ({ host, seconds, model, question }) => attempt(host, (server) => chat(server, model, question, seconds)),
  // Threads on so small a model mostly wait for each other, and on a busy machine they take many times as long as one.
  embed: ({ host, seconds, model, texts }) =>
    attempt(
      host,
      (server) => embed(server, model, texts, seconds, model.startsWith(DEFAULT_EMBEDDINGS.name) ? 1 : undefined),
    ),
  vote: ({ host, seconds, order }) =>
    attempt(host, (server) =>
      deliberate(order, {
        ask: (question) => chat(server, order.juror.name, question, seconds),
        search: (query) => supervisor.call("search", { query }),
        recall: (key) => supervisor.call("recall", { key }),
        remember: (key, value) => supervisor.call("remember", { key, value }),
      })),
};

const supervisor = serveSupervisor<SupervisorCalls>(calls);
