import { type Code, placeInCode } from "../code/code.ts";
import type { Assignment, Call, Source } from "../code/source.ts";
import type { Place } from "../tree.ts";
import { wordSet } from "../../../core/package/names.ts";
import { anyOf } from "../words.ts";
import { namesModel } from "./model-names.ts";

/** A place where code prompts a language model, or sets one up to be prompted. */
export interface ModelCall extends Place {
  /** Where the model runs, if the call tells. An OpenAI client may talk to any server. */
  runs?: "locally";
  /** False where the model only scores text. */
  generates: boolean;
  /** The arguments of a request, which hold its settings. */
  request?: string;
}

/** Looked up first, since a package has tens of thousands of calls and a pattern would be slow on them. */
const METHODS = wordSet(`
  create acreate parse stream complete generate_content generate_content_async generateContent chat generate completion
  acompletion batch_completion chat_completion text_generation create_chat_completion create_completion createChatCompletion
  invoke_model converse generateText streamText from_pretrained pipeline apply_chat_template LLM SamplingParams Llama
  GPT4All GenerativeModel LM OpenAI ChatOpenAI AzureChatOpenAI ChatAnthropic ChatOllama Ollama OllamaLLM ChatGroq
  ChatGoogleGenerativeAI ChatVertexAI ChatMistralAI ChatBedrock ChatDeepSeek ChatTogether HuggingFaceEndpoint LlamaCpp
  init_chat_model chat_openai chat_anthropic chat_claude chat_ollama chat_google_gemini query OpenAIServerModel
  LiteLLMModel`);
const REQUEST = anyOf(
  /(?:completions?|responses)\.(?:a?create|parse|stream)$|\.chat\.(?:complete|stream)$|\.generate_?content(?:_async)?$|^litellm\./,
  /(?:^|[.:])(?:(?:create_?)?chat_?completion|create_completion|text_generation|(?:generate|stream)Text)$/,
  /(?:^|\.)(?:Azure)?Chat(?:OpenAI|Anthropic|Groq|GoogleGenerativeAI|VertexAI|MistralAI|Bedrock|DeepSeek|Together)$/,
  /^(?:langchain|llama_index)[\w.]*\.(?:OpenAI|HuggingFaceEndpoint|init_chat_model)$|^dspy\.(?:LM|OpenAI)$|^smolagents\b.*Model$/,
  /(?:^|:)chat_(?:openai|anthropic|claude|google_gemini)$/,
);
/** Twilio creates messages too, and a game may converse. */
const REQUEST_IF_NAMING_MODEL = /\.(?:messages\.(?:create|stream)|chat|invoke_model|converse)$/;
const LOCAL_REQUEST = anyOf(
  /^r?ollama\b.*(?:chat|generate|query)$|(?:^|[.:])(?:Chat_?Ollama|Ollama(?:LLM)?|LlamaCpp)$|^mlx_lm\.generate$/,
  /^vllm\b.*SamplingParams$/,
);
const LOCAL_SETUP = /^vllm\b.*LLM$|^llama_cpp\b.*Llama$|\bGPT4All$|\.apply_chat_template$/;
const LOADS_DECODER = /(?:ForCausalLM|FastLanguageModel)\.from_pretrained$/;
const ENDPOINT = anyOf(
  /\/chat\/completions\b|\/v1\/(?:completions|responses)\b|api\.anthropic\.com|:(?:stream)?generateContent\b/,
  /:11434\/api\/(?:generate|chat)\b/,
);
const SERVES = /^(?:ollama run|vllm serve|\S*llama-(?:cli|server)|python3? -m vllm\b|lm[_-]eval\b)/;
/** Libraries that do nothing but drive a model. `openai` is not one: it also embeds and transcribes. */
const FRAMEWORK =
  /^(?:anthropic|@anthropic-ai\/|litellm|autogen|crewai|dspy|langgraph|pydantic_ai|smolagents|sglang|lmql|ellmer|groq|inspect_ai|dev\.langchain4j|com\.theokanning\.openai)\b/;

/** Requests first, at most a few a file. Encoders such as BERT are not prompted, and give none. */
export function modelCallsIn({ sources }: Code): ModelCall[] {
  const own = sources.filter(({ entry }) => !entry.traits.tests || sources.length < 20);
  const calls = own.flatMap((source) => callsIn(source).slice(0, 6));
  return [...calls, ...decodersIn(own)].sort((a, b) =>
    Number(b.request !== undefined) - Number(a.request !== undefined)
  );
}

function callsIn(source: Source): ModelCall[] {
  const found: ModelCall[] = [];
  const add = (at: { line: number }, details: Partial<ModelCall> = {}): void =>
    void found.push({ ...placeInCode(source, at), generates: true, ...details });
  for (const call of source.calls) {
    if (!METHODS.has(call.method)) continue;
    const name = call.name.replace(/\s+/g, "");
    if (LOCAL_REQUEST.test(name)) add(call, { runs: "locally", request: call.text });
    else if (LOCAL_SETUP.test(name) || isTextPipeline(call)) add(call, { runs: "locally" });
    else if (isRequest(name, call)) add(call, { request: call.text });
    else if (/(?:genai|generativeai|generative_models)\.GenerativeModel$/.test(name)) add(call);
  }
  if (found.length > 0) return found;
  const endpoint = source.strings.find(({ text }) => text.length < 200 && text.includes("/") && ENDPOINT.test(text)) ??
    source.commands.find(({ words, text }) => words[0] === "curl" && ENDPOINT.test(text));
  const served = source.commands.find(({ words }) => SERVES.test(words.slice(0, 3).join(" ")));
  const framework = source.imports.find(({ module }) => FRAMEWORK.test(module));
  if (endpoint) add(endpoint, endpoint.text.includes(":11434") ? { runs: "locally" } : {});
  else if (served) add(served, { runs: "locally" });
  else if (framework) add(framework);
  else for (const name of modelBesidePrompt(source)) add(name);
  return found;
}

/** A client that is not known here still needs a model's name and a prompt. */
function modelBesidePrompt({ assignments }: Source): Assignment[] {
  const model = assignments.find(({ name, text }) =>
    text.length < 100 && /model|engine/i.test(name) && namesModel(text)
  );
  return model && assignments.some(({ name }) => /prompt/i.test(name)) ? [model] : [];
}

function isRequest(name: string, { text }: Call): boolean {
  if (REQUEST_IF_NAMING_MODEL.test(name)) return /\bmodel(?:Id)?\s?[=:]/.test(text) && !/embed/i.test(text);
  return REQUEST.test(name) && (!name.includes("responses.") || /\bmodel\b|\*\*/.test(text)) &&
    !/^litellm\.\w*embed/.test(name);
}

function isTextPipeline({ method, text }: Call): boolean {
  return method === "pipeline" && /["']text-generation["']/.test(text);
}

/** A decoder that is only trained, or measured for perplexity, is not prompted. */
function decodersIn(sources: readonly Source[]): ModelCall[] {
  const python = sources.filter(({ language }) => language === "Python");
  const placesOf = (fits: (call: Call) => boolean): (Place & { request: string })[] =>
    python.flatMap((source) =>
      source.calls.filter(fits).slice(0, 2).map((call) => ({ ...placeInCode(source, call), request: call.text }))
    );
  const [load] = placesOf(({ method, name }) => method === "from_pretrained" && LOADS_DECODER.test(name));
  if (!load) return [];
  const requests = placesOf(({ method, name }) => method === "generate" && /model|llm/i.test(name));
  if (requests.length > 0) return requests.map((place) => ({ ...place, runs: "locally", generates: true }));
  const isPrompted = python.some(({ assignments }) => assignments.some(({ name }) => /prompt/i.test(name)));
  return isPrompted ? [{ entry: load.entry, line: load.line, runs: "locally", generates: false }] : [];
}
