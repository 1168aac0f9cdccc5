import type { Excerpt } from "../../../core/model/finding.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import type { Dossier, JurorSettings } from "../../../core/model/jury.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import type { Question, Reply } from "../../../core/ollama/chat.ts";
import { OllamaFault } from "../../../core/ollama/fault.ts";
import type { ModelTraits } from "../../../core/ollama/models.ts";
import { now } from "../../../core/system/trace.ts";
import type { Ballot, Choice } from "../../../core/model/verdict.ts";
import { type Answer, ballotSchema, type Form, readAnswer, readWord } from "./ballot-form.ts";
import { voteProbabilities, wordProbabilities } from "./ballot-form.ts";
import { estimateTokens, EXTENTS, type Prompt, type Search, writePrompt } from "./prompt.ts";

/** The same for every call, since a change makes the server load the model again. */
const CONTEXT_TOKENS = 8192;
const REPLY_TOKENS = 200;
const THINKING_TOKENS = 2048;
const RESULTS_PER_SEARCH = 3;
/** Raise it when `Heard` changes, so that replies remembered in the old shape are not found. */
const MEMORY_FORMAT = 1;

export interface Juror extends ModelTraits {
  name: string;
  digest: string;
}

export interface BallotOrder {
  dossier: Dossier;
  juror: Juror;
  seed: number;
  settings: JurorSettings;
}

/** What is kept of a reply. */
interface Heard {
  reply: string;
  answer: Answer;
  prompt_tokens: number;
  reply_tokens: number;
  seconds: number;
  probabilities?: Record<Choice, number>;
}

/** One call of a model, as the bundle keeps it. A reused one has the figures of the run that made it. */
export interface Call extends Heard, Question {
  reused: boolean;
  /** In milliseconds since 1970. */
  started_at: number;
}

export interface Deliberation {
  ballot: Omit<Ballot, "counted">;
  calls: Call[];
  shortened: boolean;
}

/** A juror's only ways to the outside. */
export interface Clerk {
  ask(question: Question): Promise<Reply>;
  search(query: string): Promise<Excerpt[]>;
  recall(key: string): Promise<unknown>;
  remember(key: string, value: unknown): Promise<unknown>;
}

/**
 * Casts one ballot. Replies are remembered call by call and searches always run afresh, so a ballot is reused exactly
 * as far as its juror would read the same text again, and it cites the lines where that text stands today.
 */
export async function deliberate(order: BallotOrder, clerk: Clerk): Promise<Deliberation> {
  const { dossier, juror, seed } = order;
  const searches: Search[] = [];
  const calls: Call[] = [];
  while (true) {
    const { call, prompt } = await askWithinContext(order, searches, clerk);
    calls.push(call);
    const { vote, citations, reason, query } = call.answer;
    const found = searches.flatMap((search) => search.found);
    if (vote !== "search") {
      const ballot = {
        model: juror.name,
        seed,
        vote,
        citations: citations.map((number) => prompt.numbers[number - 1]!).sort((a, b) => a - b),
        reason,
        searches: searches.map((search) => search.query).filter((query) => query !== ""),
        found,
      };
      return { ballot, calls, shortened: prompt.shortened };
    }
    const seen = [...dossier.finding.excerpts, ...found];
    const results = query === "" ? [] : await clerk.search(query);
    searches.push({ query, found: results.filter((result) => isNew(result, seen)).slice(0, RESULTS_PER_SEARCH) });
  }
}

/** What a juror is asked first about a dossier that fits its context whole. */
export function openingQuestion(order: BallotOrder): Question {
  const prompt = writePrompt(order.dossier, [], { ...order, extent: EXTENTS[0]! });
  return questionFor(order, prompt, { excerpts: prompt.numbers.length, maySearch: order.settings.searches > 0 });
}

async function askWithinContext(
  order: BallotOrder,
  searches: Search[],
  clerk: Clerk,
): Promise<{ call: Call; prompt: Prompt }> {
  let refused = Infinity;
  for (const extent of EXTENTS) {
    const prompt = writePrompt(order.dossier, searches, { ...order, extent });
    const form = { excerpts: prompt.numbers.length, maySearch: searches.length < order.settings.searches };
    const question = questionFor(order, prompt, form);
    const tokens = estimateTokens(prompt.messages);
    if (tokens >= refused || tokens + question.options.num_predict > question.options.num_ctx) continue;
    try {
      return { call: await askOnce(order, question, form, clerk), prompt };
    } catch (error) {
      if (!(error instanceof OllamaFault && error.kind === "overflow")) throw error;
      refused = tokens;
    }
  }
  throw new OllamaFault(
    "overflow",
    `The dossier on ${order.dossier.criterion.id} does not fit the context of ${order.juror.name}, even when ` +
      "shortened. Choose a model with a longer context.",
  );
}

async function askOnce({ juror, settings }: BallotOrder, question: Question, form: Form, clerk: Clerk): Promise<Call> {
  const key = sha256Hex(JSON.stringify([MEMORY_FORMAT, juror.digest, question]));
  const started_at = now();
  const remembered = await clerk.recall(key) as Heard | null | undefined;
  if (remembered) return { ...question, ...remembered, reused: true, started_at };
  const reply = await clerk.ask(question);
  const isWord = settings.prompt === "one-word";
  const heard: Heard = {
    reply: mask(reply.text),
    answer: isWord ? readWord(reply.text) : readAnswer(reply.text, form),
    prompt_tokens: reply.promptTokens,
    reply_tokens: reply.replyTokens,
    seconds: reply.seconds,
    probabilities: (isWord ? wordProbabilities : voteProbabilities)(reply.tokens),
  };
  await clerk.remember(key, heard);
  return { ...question, ...heard, reused: false, started_at };
}

/** The parts of a question that depend on the model. */
export function questionTo(
  juror: Juror,
  asked: Pick<Question, "messages" | "format">,
  { seed, temperature, replyTokens }: { seed: number; temperature: number; replyTokens: number },
): Question {
  const context = Math.min(juror.contextLength ?? CONTEXT_TOKENS, CONTEXT_TOKENS);
  return {
    ...asked,
    options: {
      seed,
      temperature,
      // The default penalty counts against whichever vote the prompt or the reason named last.
      repeat_penalty: 1,
      num_ctx: context,
      num_predict: replyTokens + (juror.thinking === "fixed" ? Math.min(THINKING_TOKENS, context >> 2) : 0),
    },
    ...(juror.thinking === "switchable" ? { think: false } : {}),
  };
}

function questionFor({ juror, seed, settings }: BallotOrder, { messages }: Prompt, form: Form): Question {
  const isWord = settings.prompt === "one-word";
  const sampling = { seed, temperature: settings.temperature, replyTokens: isWord ? 1 : REPLY_TOKENS };
  return {
    ...questionTo(juror, isWord ? { messages } : { messages, format: ballotSchema(form, settings) }, sampling),
    ...(settings.logprobs ? { logprobs: true, top_logprobs: 20 } : {}),
  };
}

function isNew(result: Excerpt, seen: Excerpt[]): boolean {
  const text = result.context ?? result.quote ?? "";
  return !seen.some((other) => other.path === result.path && (other.context ?? other.quote ?? "").includes(text));
}
