import { placeInCode } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import type { Facts } from "../facts.ts";
import { FIRST_HITS, isDenied, type Sign } from "./sign.ts";

/** By how a client's module, an endpoint or a key's name spells them. */
const SERVICES: readonly (readonly [string, RegExp])[] = [
  ["OpenRouter", /openrouter/i],
  ["DeepSeek", /api\.deepseek|deepseek.api/i],
  ["Together", /api\.together|^together$|together.(?:ai.)?api/i],
  ["Anthropic", /anthropic/i],
  ["Gemini", /google\.gen(?:erative)?ai|google_genai|generativelanguage|vertexai|gemini.api/i],
  ["Mistral", /^mistralai$|api\.mistral|mistral.api/i],
  ["Cohere", /^cohere\b|cohere.api/i],
  ["OpenAI", /openai/i],
];
const KEY = /\b(?:openai|anthropic|gemini|openrouter|deepseek|together|mistral|cohere)[ _]api[ _](?:key|token)\b/i;
const LOCAL_SERVER = /^https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b.*\/v1\b/;

/** Hosted language models that the code calls, or whose key the docs ask for. */
export function paidServices({ code, docs, study }: Facts): Sign[] {
  const callers = new Set(
    study.callsModel.filter(({ runs }) => runs !== "locally").map(({ entry }) => code.of(entry)!),
  );
  const called = [...callers].flatMap(servicesOf);
  if (called.length > 0 || !study.hasCode) return called;
  return docs.find(KEY, { code: true, ...FIRST_HITS }).filter((hit) =>
    !isDenied(hit) && !/=\W?(?:empty|none|dummy)/i.test(hit.sentence)
  )
    .flatMap((hit) => named(hit.match[0]).map((text) => ({ text, place: hit })));
}

/** OpenAI's client talks to any server, so an endpoint tells more than an import. */
function servicesOf(source: Source): Sign[] {
  const endpoints = source.strings.filter(({ text }) => text.length < 200 && /^https?:/.test(text));
  const reached = endpoints.filter(({ text }) => /api|\/v1/.test(text))
    .flatMap((endpoint) =>
      named(endpoint.text.split("/")[2] ?? "").map((text) => ({ text, place: placeInCode(source, endpoint) }))
    );
  const isRedirected = reached.length > 0 || endpoints.some(({ text }) => LOCAL_SERVER.test(text));
  const imported = source.imports.flatMap((found) =>
    named(`${found.module}${found.module === "google" ? `.${found.names?.[0]}` : ""}`)
      .map((text) => ({ text, place: placeInCode(source, found) }))
  );
  return [...reached, ...imported.filter(({ text }) => !isRedirected || !text.startsWith("OpenAI"))];
}

function named(text: string): string[] {
  return SERVICES.filter(([, pattern]) => pattern.test(text)).slice(0, 1).map(([service]) => `${service} API`);
}
