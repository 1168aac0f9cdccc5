import { sha256Hex } from "../../core/system/hash.ts";

export interface ChatBody {
  model: string;
  messages: { role: string; content: string }[];
  format: { properties: { vote: { enum: string[] } } };
  options: { seed: number; temperature: number; num_ctx: number; num_predict: number };
  [field: string]: unknown;
}

/**
 * A vote ("pass", "fail", "not-applicable") becomes a ballot that cites excerpt 1. Any other string is the model's
 * reply as it stands, an object is sent as JSON, and a `Response` replaces the server's whole answer.
 */
export type ScriptedReply = string | Record<string, unknown> | Response;

export interface ScriptedModel {
  name: string;
  digest?: string;
  context?: number;
  parameters?: number;
  capabilities?: string[];
  remote_host?: string;
}

export interface Script {
  /** Default: one model, `juror:latest`. */
  models?: (string | ScriptedModel)[];
  /** A list is used in turn, over and over. Default: always "pass". */
  reply?: ScriptedReply[] | ((chat: ChatBody, index: number) => ScriptedReply | Promise<ScriptedReply>);
  version?: string;
  /** Sees each request first, and answers it in the server's place by returning a response. */
  intercept?(request: Request, path: string): Response | undefined | Promise<Response | undefined>;
}

export interface ScriptedOllama extends AsyncDisposable {
  /** For `OLLAMA_HOST`. */
  host: string;
  chats: ChatBody[];
  /** The path of every request, in order. */
  paths: string[];
  models: ScriptedModel[];
  /** Drops every connection and stops listening, as a crash would. */
  crash(): void;
}

/** A stand-in for Ollama on a free loopback port, for votes and faults that a real model cannot be made to give. */
export function scriptedOllama(script: Script = {}): ScriptedOllama {
  const { reply = ["pass"], version = "0.24.0" } = script;
  const models = (script.models ?? ["juror:latest"]).map((name) => typeof name === "string" ? { name } : name);
  const chats: ChatBody[] = [];
  const paths: string[] = [];
  const stop = new AbortController();

  async function answer(request: Request): Promise<Response> {
    const path = new URL(request.url).pathname;
    paths.push(path);
    const intercepted = await script.intercept?.(request, path);
    if (intercepted) return intercepted;
    if (path === "/api/version") return Response.json({ version });
    if (path === "/api/tags") return Response.json({ models: models.map(tagOf) });
    const body = await request.json();
    if (path === "/api/pull") {
      models.push({ name: body.name });
      return jsonLines({ status: "pulling", digest: "sha256:0", total: 10, completed: 10 }, { status: "success" });
    }
    const model: ScriptedModel | undefined = models.find(({ name }) => name === body.model);
    if (!model) return Response.json({ error: `model '${body.model}' not found` }, { status: 404 });
    if (path === "/api/show") {
      return Response.json({
        capabilities: model.capabilities ?? ["completion"],
        model_info: {
          "general.architecture": "llama",
          "llama.context_length": model.context ?? 8192,
          "general.parameter_count": model.parameters,
        },
      });
    }
    const index = chats.push(body) - 1;
    return chatResponse(Array.isArray(reply) ? reply[index % reply.length]! : await reply(body, index));
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} }, answer);
  return {
    host: `127.0.0.1:${server.addr.port}`,
    chats,
    paths,
    models,
    crash: () => stop.abort(),
    async [Symbol.asyncDispose](): Promise<void> {
      stop.abort();
      await server.finished;
    },
  };
}

/** A loopback address at which nothing listens. */
export function closedHost(): string {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return `127.0.0.1:${listener.addr.port}`;
}

export function jsonLines(...lines: unknown[]): Response {
  return new Response(lines.map((line) => JSON.stringify(line) + "\n").join(""));
}

function tagOf({ name, digest, remote_host }: ScriptedModel): Record<string, unknown> {
  const details = { family: "llama", parameter_size: "1B", quantization_level: "Q4_K_M" };
  return { name, model: name, digest: digest ?? sha256Hex(name), size: 1e9, details, remote_host };
}

function chatResponse(reply: ScriptedReply): Response {
  if (reply instanceof Response) return reply.clone();
  const isVote = reply === "pass" || reply === "fail" || reply === "not-applicable";
  const ballot = isVote ? { reason: `Scripted to vote ${reply}.`, citations: [1], vote: reply } : reply;
  return Response.json({
    message: { role: "assistant", content: typeof ballot === "string" ? ballot : JSON.stringify(ballot) },
    done: true,
    done_reason: "stop",
    prompt_eval_count: 100,
    eval_count: 20,
  });
}
