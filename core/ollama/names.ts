import { InputError } from "../system/errors.ts";

/** A model on the server. */
export interface InstalledModel {
  name: string;
  /** Of its manifest, in hex: it changes with the weights, the template or the parameters. */
  digest: string;
  bytes: number;
  parameters: string;
  quantization: string;
  /** Its prompts are forwarded to another machine. */
  cloud: boolean;
}

/** Ollama ignores case, and reads a name without a tag as `:latest`. */
export function fullName(name: string): string {
  const short = name.trim().toLowerCase().replace(/^(registry\.ollama\.ai\/)?(library\/)?/, "");
  return short.lastIndexOf(":") > short.lastIndexOf("/") ? short : `${short}:latest`;
}

export function findModel(installed: readonly InstalledModel[], name: string): InstalledModel | undefined {
  return installed.find((model) => fullName(model.name) === fullName(name));
}

/** Ollama forwards these names to its cloud even when nothing is installed under them. */
export function hasCloudName(name: string): boolean {
  return /[:-]cloud(:latest)?$/.test(fullName(name));
}

export function cloudRefusal(name: string): InputError {
  return new InputError(
    `${name} is a cloud model, so excerpts of the package would leave this machine. ` +
      "Choose a local model, or pass --allow-cloud.",
  );
}
