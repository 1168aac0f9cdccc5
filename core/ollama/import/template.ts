import { Template } from "@huggingface/jinja";
import { InputError, messageOf } from "../../system/errors.ts";

/** How a model's makers say that a conversation is written out. */
export interface ChatFormat {
  jinja: string;
  /** Empty where the tokenizer adds it by itself. */
  bos: string;
  eos: string;
}

export interface OllamaTemplate {
  template: string;
  stops: string[];
}

const [SYSTEM, QUESTION, ANSWER, FOLLOW_UP] = ["@@system@@", "@@question@@", "@@answer@@", "@@follow-up@@"] as const;
const CONTROL_TOKEN = /<[^\s<>]+>|\[\/?[A-Z_]+\]/g;

/**
 * Turns a Jinja chat template into Ollama's Go one. Ollama recognises only a few, and silently gives the other models
 * a bare prompt. So we render a conversation of markers, and read off what the template writes between them.
 */
export function ollamaTemplate(format: ChatFormat): OllamaTemplate {
  const turns: [string, string][] = [["user", QUESTION], ["assistant", ANSWER], ["user", FOLLOW_UP]];
  let plain: string[] | undefined;
  try {
    plain = gapsAround(turns, format);
  } catch (error) {
    throw unusable(messageOf(error));
  }
  if (!plain) throw unusable("it does not write each message once, in order");
  const [opening, beforeAnswer, afterAnswer, closing] = plain as [string, string, string, string];
  // Without a place of its own at the start, the system message goes in front of the first question.
  const [beforeSystem, afterSystem] = systemGaps([["system", SYSTEM], ...turns], format) ?? [opening, "\n\n"];
  const template = [
    `{{ if .System }}${literal(beforeSystem!)}{{ .System }}${literal(afterSystem!)}`,
    `{{ else }}${literal(opening)}{{ end }}`,
    `{{ range $i, $message := .Messages }}`,
    `{{ if eq .Role "user" }}{{ .Content }}`,
    `{{ if eq (len (slice $.Messages $i)) 1 }}${literal(closing)}{{ else }}${literal(beforeAnswer)}{{ end }}`,
    `{{ else if eq .Role "assistant" }}{{ .Content }}${literal(afterAnswer)}{{ end }}`,
    `{{ end }}`,
  ].join("");
  const stops = [format.eos, ...afterAnswer.match(CONTROL_TOKEN) ?? []].filter((stop) => stop !== "");
  return { template, stops: [...new Set(stops)] };
}

function systemGaps(turns: [string, string][], format: ChatFormat): string[] | undefined {
  try {
    return gapsAround(turns, format);
  } catch {
    return undefined;
  }
}

/** The text before, between and after the messages, or `undefined` if they do not each come once and in order. */
function gapsAround(turns: [role: string, marker: string][], format: ChatFormat): string[] | undefined {
  const rendered = new Template(format.jinja).render({
    messages: turns.map(([role, content]) => ({ role, content })),
    add_generation_prompt: true,
    enable_thinking: false,
    bos_token: format.bos,
    eos_token: format.eos,
  });
  const markers = /@@[a-z-]+@@/g;
  const inOrder = rendered.match(markers)?.join() === turns.map(([, marker]) => marker).join();
  return inOrder ? rendered.split(markers) : undefined;
}

/** As a Go string, so that nothing in a downloaded template can act as a template action. */
function literal(text: string): string {
  return text === "" ? "" : `{{ ${JSON.stringify(text)} }}`;
}

function unusable(cause: string): InputError {
  return new InputError(`The model's chat template cannot be used: ${cause}. Give another with --template FILE.`);
}
