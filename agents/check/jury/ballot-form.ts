import type { JurorSettings } from "../../../core/model/jury.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import type { TokenChoice } from "../../../core/ollama/chat.ts";
import { type Choice, CHOICES, type Vote } from "../../../core/model/verdict.ts";
import { WORDS } from "./one-word.ts";
import { fieldOrder } from "./prompt.ts";

/** Writing is what each further ballot on a dossier costs. */
const REASON_LENGTH = 140;
/** Or a small model writes its vote in the place of a reason. */
const SHORTEST_REASON = 30;
const ONLY_A_VOTE = /^(?:pass(?:e[sd])?|fail(?:s|ed)?|not.applicable|n\/a|yes|no)[ .:!]*$/i;
const QUERY_LENGTH = 80;
const MAX_CITATIONS = 4;

/** What a reply says. All its text is masked. */
export interface Answer {
  vote: Vote | "search";
  /** As the prompt numbers the excerpts. */
  citations: number[];
  reason: string;
  query: string;
}

export interface Form {
  excerpts: number;
  maySearch: boolean;
}

/** The JSON schema that the server holds a reply to. It writes the fields in this order. */
export function ballotSchema({ excerpts, maySearch }: Form, settings: JurorSettings): object {
  const fields = {
    reason: { type: "string", minLength: SHORTEST_REASON, maxLength: REASON_LENGTH },
    citations: {
      type: "array",
      items: { type: "integer", minimum: 1, maximum: Math.max(excerpts, 1) },
      minItems: Math.min(excerpts, 1),
      maxItems: Math.min(excerpts, MAX_CITATIONS),
    },
    vote: { type: "string", enum: maySearch ? [...CHOICES, "search"] : CHOICES },
  };
  const required = fieldOrder(settings);
  return {
    type: "object",
    properties: {
      ...Object.fromEntries(required.map((name) => [name, fields[name]])),
      ...(maySearch ? { query: { type: "string", maxLength: QUERY_LENGTH } } : {}),
    },
    required,
    additionalProperties: false,
  };
}

/**
 * Reads a reply without trusting that the server enforced the schema. Anything but a JSON object with an allowed vote
 * is unreadable. A citation of an excerpt that was not shown is dropped, and so is a reason that only repeats the vote.
 */
export function readAnswer(reply: string, { excerpts, maySearch }: Form): Answer {
  const { vote, citations, reason, query } = parseObject(reply);
  if (!CHOICES.includes(vote as Choice) && !(maySearch && vote === "search")) {
    return { vote: "unreadable", citations: [], reason: "", query: "" };
  }
  const numbers = Array.isArray(citations) ? citations : [];
  return {
    vote: vote as Choice | "search",
    citations: [...new Set(numbers.filter((number) => Number.isInteger(number) && number >= 1 && number <= excerpts))],
    reason: phrase(reason, REASON_LENGTH).replace(ONLY_A_VOTE, ""),
    query: vote === "search" ? phrase(query, QUERY_LENGTH) : "",
  };
}

/** Reads a one-word ballot. Any other word is unreadable. */
export function readWord(reply: string): Answer {
  return { vote: choiceOf(reply) ?? "unreadable", citations: [], reason: "", query: "" };
}

/** As `voteProbabilities`, for a one-word ballot. */
export function wordProbabilities(tokens: TokenChoice[]): Record<Choice, number> | undefined {
  const alternatives = tokens.findLast(({ token }) => choiceOf(token))?.top_logprobs ?? [];
  return scaled(alternatives, (token, choice) => choiceOf(token) === choice);
}

/**
 * How likely each vote was, from the alternatives to the token that began it. The server reports those before it
 * applies the schema, so they are scaled to sum to 1 over the three votes.
 */
export function voteProbabilities(tokens: TokenChoice[]): Record<Choice, number> | undefined {
  const text = tokens.map(({ token }) => token).join("");
  const field = [...text.matchAll(/(?<!\\)"vote"\s*:\s*"/g)].at(-1);
  if (!field) return undefined;
  const voteStart = field.index + field[0].length;
  let start = 0;
  for (const { token, top_logprobs: alternatives = [] } of tokens) {
    if (start + token.length <= voteStart) {
      start += token.length;
      continue;
    }
    const lead = text.slice(start, voteStart);
    return scaled(alternatives, (other, choice) => other.length > lead.length && `${lead}${choice}"`.startsWith(other));
  }
  return undefined;
}

function scaled(
  alternatives: { token: string; logprob: number }[],
  begins: (token: string, choice: Choice) => boolean,
): Record<Choice, number> | undefined {
  const weights = CHOICES.map((choice) =>
    alternatives.filter(({ token }) => begins(token, choice)).reduce((sum, { logprob }) => sum + Math.exp(logprob), 0)
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  if (total === 0) return undefined;
  return { "pass": weights[0]! / total, "fail": weights[1]! / total, "not-applicable": weights[2]! / total };
}

function choiceOf(text: string): Choice | undefined {
  const word = /\p{L}+/u.exec(text)?.[0].toLowerCase();
  return CHOICES.find((choice) => WORDS[choice] === word);
}

function parseObject(reply: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(reply.trim().replace(/^```(?:json)?|```$/g, "")) };
  } catch {
    return {};
  }
}

/** Masked before it is cut, as half a secret is no longer recognised. */
function phrase(value: unknown, length: number): string {
  if (typeof value !== "string") return "";
  const text = mask(value).replace(/[\s\p{Cc}]+/gu, " ").trim();
  // At its limit the schema ends a string wherever it stands.
  const wasCut = value.length >= length || text.length > length;
  return (wasCut ? text.slice(0, length - 1).replace(/ \S*$/, "") + "…" : text).toWellFormed();
}
