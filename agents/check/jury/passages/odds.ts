/** A language model as the reader of one passage. Only its first token is asked for, and only the odds of that count. */
import type { JuryMemory } from "../../../../core/model/jury.ts";
import { type Passage, passageText } from "../../../../core/model/question.ts";
import type { Message, Question, Reply } from "../../../../core/ollama/chat.ts";
import { sha256Hex } from "../../../../core/system/hash.ts";
import { type Juror, questionTo } from "../deliberate.ts";
import type { JurorProcess } from "../juror-process.ts";
import { inertLine } from "../untrusted.ts";

export type Shown = Pick<Passage, "heading" | "context" | "text">;

/** One call, as the bundle keeps it. */
export interface OddsCall {
  model: string;
  messages: Message[];
  /** The natural logarithm of the odds of yes. Null where the model would answer neither yes nor no. */
  log_odds: number | null;
  seconds: number;
  reused: boolean;
}

/** A reader's time grows with each character. */
const MAX_CHARACTERS = { heading: 60, context: 120, text: 320 };
/** Of yes and no together, below which the first token is no answer. */
const MIN_PROBABILITY = 0.01;

/** The question comes before the passage, so that a server reads it once for all its passages. */
export function readerMessages(wording: string, passage: Shown): Message[] {
  const [heading, context, text] = (["heading", "context", "text"] as const).map((part) =>
    inertLine(passage[part]).slice(0, MAX_CHARACTERS[part]).toWellFormed()
  ) as [string, string, string];
  return [
    {
      role: "system",
      content: "You read a passage from the documentation of a research project. Answer with one word: yes or no.",
    },
    { role: "user", content: `${wording}\n\nPassage: "${passageText({ heading, context, text })}"` },
  ];
}

export class Odds {
  constructor(readonly juror: Juror, readonly memory: JuryMemory, readonly kind: "ballot" | "qualification") {}

  recall(messages: Message[]): OddsCall | undefined {
    const heard = this.memory.recall(this.kind, this.#keyOf(messages)) as Heard | undefined;
    return heard && { model: this.juror.name, messages, ...heard, reused: true };
  }

  async ask(process: JurorProcess, messages: Message[]): Promise<OddsCall> {
    const reply = await process.ask(this.juror.name, this.#questionOf(messages));
    const heard: Heard = { log_odds: logOddsOf(reply), seconds: reply.seconds };
    this.memory.remember(this.kind, this.#keyOf(messages), heard);
    return { model: this.juror.name, messages, ...heard, reused: false };
  }

  #questionOf(messages: Message[]): Question {
    return {
      // There is no schema to lose, so any server can turn the thinking off.
      ...questionTo({ ...this.juror, thinking: this.juror.thinking === "none" ? "none" : "switchable" }, { messages }, {
        seed: 1,
        temperature: 0,
        replyTokens: 1,
      }),
      logprobs: true,
      top_logprobs: 20,
    };
  }

  #keyOf(messages: Message[]): string {
    return sha256Hex(JSON.stringify(["odds", this.juror.digest, messages]));
  }
}

type Heard = Pick<OddsCall, "log_odds" | "seconds">;

/** An answer that is not among the likeliest tokens is taken to be as likely as the last of them. */
export function logOddsOf({ tokens, text }: Pick<Reply, "tokens" | "text">): number | null {
  // A server that gives no odds leaves only the word.
  const likeliest = tokens[0]?.top_logprobs ?? [{ token: text, logprob: 0 }];
  const [yes, no] = ["yes", "no"].map((word) =>
    likeliest.filter(({ token }) => token.trim().toLowerCase() === word)
      .reduce((sum, { logprob }) => sum + Math.exp(logprob), 0)
  ) as [number, number];
  if (yes + no < MIN_PROBABILITY) return null;
  const least = Math.min(...likeliest.map(({ logprob }) => Math.exp(logprob)), MIN_PROBABILITY);
  return Math.round(100 * Math.log((yes || least) / (no || least))) / 100;
}

export function probabilityOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
