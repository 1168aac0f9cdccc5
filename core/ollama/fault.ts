import { InputError } from "../system/errors.ts";

export type FaultKind = "unreachable" | "timeout" | "missing-model" | "overflow" | "server-error";

/** Something that went wrong at the Ollama server. The message names the cause and the next step. */
export class OllamaFault extends InputError {
  /** `detail` is the server's own words, where it gave any. */
  constructor(readonly kind: FaultKind, message: string, readonly detail: string = "") {
    super(message);
  }
}

export function unreachable(url: string): OllamaFault {
  return new OllamaFault(
    "unreachable",
    `Ollama is not answering at ${url}. Start it with \`ollama serve\`, or set OLLAMA_HOST to where it runs.`,
  );
}
