import { isObject } from "../../core/schema/json.ts";

export interface Step {
  /** Empty for a line that is no message. */
  role: string;
  text: string;
}

/** Reads JSON Lines of chat messages, as OpenAI, Anthropic and Ollama shape them. Any other line is shown as it is. */
export function stepsOf(transcript: string): Step[] {
  const steps: Step[] = [];
  for (const line of transcript.trimEnd().split("\n")) {
    const step = messageIn(line);
    const last = steps.at(-1);
    if (!step && last?.role === "") last.text += `\n${line}`;
    else steps.push(step ?? { role: "", text: line });
  }
  return steps;
}

function messageIn(line: string): Step | undefined {
  try {
    const message = JSON.parse(line);
    if (!isObject(message)) return undefined;
    const { role, content, ...rest } = message;
    const parts = [content ?? []].flat().map((part) =>
      textOf(isObject(part) && part.type === "text" ? part.text : part)
    );
    const others = Object.entries(rest).filter(([, value]) => value !== null).map(([name, value]) =>
      `${name}: ${textOf(value)}`
    );
    return { role: textOf(role || "entry"), text: [...parts, ...others].filter(Boolean).join("\n") };
  } catch {
    return undefined;
  }
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value, null, 2);
}
