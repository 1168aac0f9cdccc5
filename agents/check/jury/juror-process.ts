import type { Scope } from "../../../core/model/criterion.ts";
import type { Excerpt } from "../../../core/model/finding.ts";
import type { JuryMemory } from "../../../core/model/jury.ts";
import type { Question, Reply } from "../../../core/ollama/chat.ts";
import { OllamaFault } from "../../../core/ollama/fault.ts";
import type { OllamaHost } from "../../../core/ollama/host.ts";
import type { ModelTraits } from "../../../core/ollama/models.ts";
import type { InstalledModel } from "../../../core/ollama/names.ts";
import { unlessAborted } from "../../../core/system/timeouts.ts";
import { type AgentProcess, startAgent } from "../../../core/sandbox/agent-process.ts";
import { grantOnly, type Grants } from "../../../core/sandbox/grants.ts";
import { type Trace, within } from "../../../core/system/trace.ts";
import type { BallotOrder, Deliberation } from "./deliberate.ts";
import type { Attempt, JurorCalls, SupervisorCalls } from "./juror.ts";

/** A server lists its models at once even while it is busy. */
const LOOKUP_SECONDS = 10;
/** Ctrl-C reaches the juror's process too, which may end before our own handler has run. */
const INTERRUPT_GRACE_MS = 100;

/** What a juror may call on during one ballot. */
export interface Aids {
  search?(query: string, scope: Scope, trace?: Trace): Promise<Excerpt[]>;
  /** Without it, the ballot is neither reused nor kept. */
  memory?: JuryMemory;
}

export class Interrupted extends Error {
  override name = "Interrupted";
}

export function jurorGrants(host: OllamaHost): Grants {
  return grantOnly({ net: [`${host.hostname}:${host.port}`] });
}

/** The supervisor's end of the juror's process. Calls throw an `OllamaFault`, or `Interrupted` on the signal. */
export class JurorProcess implements AsyncDisposable {
  readonly host: OllamaHost;
  #agent: AgentProcess<JurorCalls>;
  #seconds: number;
  #signal: AbortSignal | undefined;
  #trace: Trace | undefined;
  #aids: Aids = {};
  #ballot: { scope: Scope; trace?: Trace } = { scope: "artifact" };
  #searchesLeft = 0;

  constructor(host: OllamaHost, options: { timeoutSeconds: number; signal?: AbortSignal; trace?: Trace }) {
    this.host = host;
    this.#seconds = options.timeoutSeconds;
    this.#signal = options.signal;
    this.#trace = options.trace;
    const handlers: SupervisorCalls = {
      search: async ({ query }) =>
        this.#searchesLeft-- > 0 ? await this.#aids.search?.(query, this.#ballot.scope, this.#ballot.trace) ?? [] : [],
      recall: ({ key }) => this.#aids.memory?.recall("ballot", key),
      remember: ({ key, value }) => this.#aids.memory?.remember("ballot", key, value),
    };
    this.#agent = startAgent(new URL("./juror.ts", import.meta.url), {
      name: "juror",
      grants: jurorGrants(host),
      handlers,
    });
  }

  list(): Promise<InstalledModel[]> {
    return this.#await(() => this.#agent.call("list", this.#wait(LOOKUP_SECONDS)));
  }

  traits(model: string): Promise<ModelTraits> {
    return this.#await(() => this.#agent.call("traits", { ...this.#wait(), model }));
  }

  /** A question that is no ballot. */
  ask(model: string, question: Question, trace: Trace | undefined = this.#trace): Promise<Reply> {
    return within(trace, `chat ${model}`, { kind: "model", model }, async (span) => {
      const reply = await this.#await(() => this.#agent.call("ask", { ...this.#wait(), model, question }));
      span?.note({ prompt_tokens: reply.promptTokens, reply_tokens: reply.replyTokens });
      return reply;
    });
  }

  embed(model: string, texts: string[], trace: Trace | undefined = this.#trace): Promise<number[][]> {
    const call = () => this.#agent.call("embed", { ...this.#wait(), model, texts });
    return within(trace, `embeddings ${model}`, { kind: "model", model, texts: texts.length }, () => this.#await(call));
  }

  /** Tries again after an error at the server, which restarts a model that crashed on the next call. */
  async vote(order: BallotOrder, aids: Aids = {}): Promise<Deliberation> {
    const { dossier: { criterion }, juror: { name: model }, seed } = order;
    const once = (): Promise<Deliberation> =>
      within(this.#trace, `ballot on ${criterion.id}`, { subtopic: criterion.subtopic, model, seed }, async (trace) => {
        this.#aids = aids;
        this.#ballot = { scope: criterion.scope, trace };
        this.#searchesLeft = order.settings.searches;
        const deliberation = await this.#await(() => this.#agent.call("vote", { ...this.#wait(), order }));
        for (const { started_at: start, seconds, reused, prompt_tokens, reply_tokens } of deliberation.calls) {
          const attributes = { model, seed, reused, ...!reused && { prompt_tokens, reply_tokens } };
          trace?.record(`chat ${model}`, {
            kind: "model",
            start,
            end: start + (reused ? 0 : 1000 * seconds),
            attributes,
          });
        }
        trace?.note({ vote: deliberation.ballot.vote });
        return deliberation;
      });
    try {
      return await once();
    } catch (error) {
      if (error instanceof OllamaFault && error.kind === "server-error") return await once();
      throw error;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#agent[Symbol.asyncDispose]();
  }

  #wait(atMost = Infinity): { host: OllamaHost; seconds: number } {
    return { host: this.host, seconds: Math.min(this.#seconds, atMost) };
  }

  async #await<T>(call: () => Promise<Attempt<T>>): Promise<T> {
    const signal = this.#signal;
    const attempt = await unlessAborted(signal, call).catch(async (error) => {
      if (signal && !signal.aborted) await new Promise((resolve) => setTimeout(resolve, INTERRUPT_GRACE_MS));
      throw signal?.aborted ? new Interrupted() : error;
    });
    if ("fault" in attempt) throw new OllamaFault(attempt.fault, attempt.message);
    return attempt.value;
  }
}
