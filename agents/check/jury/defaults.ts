import type { JurorSettings } from "../../../core/model/jury.ts";

export interface DefaultModel {
  name: string;
  /** To download. */
  bytes: number;
  /** Its publisher's repository on Hugging Face. Without one, it is pulled from Ollama's library. */
  source?: string;
}

/** It is imported, so that it has the very bytes that were measured. Licensed under Apache 2.0. */
export const DEFAULT_READER: DefaultModel = {
  name: "granite-3.3-2b-instruct:q8_0",
  bytes: 5.1e9,
  source: "ibm-granite/granite-3.3-2b-instruct",
};

/**
 * They join the default jury where they are installed. Three families, since models of one family make the same
 * mistakes. Each runs alone on a 16 GB laptop, answers without a thinking phase and is licensed under Apache 2.0.
 */
export const LARGER_JURORS: readonly DefaultModel[] = [
  { name: "qwen3:4b-instruct-2507-q4_K_M", bytes: 2.5e9 },
  { name: "granite4.1:8b-q4_K_M", bytes: 5.3e9 },
  { name: "ministral-3:8b-instruct-2512-q4_K_M", bytes: 6.0e9 },
];

/** They vote in this order. */
export const DEFAULT_JURY: readonly DefaultModel[] = [DEFAULT_READER, ...LARGER_JURORS];

/** The classifier is trained over its embeddings. Licensed under Apache 2.0. */
export const DEFAULT_EMBEDDINGS: DefaultModel = {
  name: "granite-embedding-107m-multilingual",
  bytes: 223e6,
  source: "ibm-granite/granite-embedding-107m-multilingual",
};

/** Without it, all-MiniLM-L6-v2 finds passages, by its name in Ollama's library or as `models import` names it. */
export const FALLBACK_EMBEDDINGS: readonly string[] = ["all-minilm", "all-minilm-l6-v2"];

/** In billions of parameters. No smaller model has judged whole criteria as well as the rules, and the test is slow. */
export const MIN_JUDGE_SIZE = 3.5;

export const DEFAULT_SETTINGS: JurorSettings = {
  temperature: 0.4,
  prompt: "reason-first",
  excerptOrder: "given",
  // The reason holds facts that no excerpt shows, such as where the rules looked in vain. The lean invites an echo.
  shown: "reason",
  searches: 2,
  logprobs: false,
};

/** Long enough for a laptop without a GPU to load a model and read a dossier. */
export const DEFAULT_TIMEOUT_SECONDS = 300;
