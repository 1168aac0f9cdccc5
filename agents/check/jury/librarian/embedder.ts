import { InputError } from "../../../../core/system/errors.ts";
import { sha256Hex } from "../../../../core/system/hash.ts";
import { cloudRefusal, findModel, hasCloudName, type InstalledModel } from "../../../../core/ollama/names.ts";
import type { VectorCache } from "../../../../core/store/vectors.ts";
import type { Trace } from "../../../../core/system/trace.ts";
import { DEFAULT_EMBEDDINGS, FALLBACK_EMBEDDINGS } from "../defaults.ts";
import type { JurorProcess } from "../juror-process.ts";

export type Vectors = Pick<VectorCache, "recall" | "remember">;

/** Small enough that an interruption loses little, and that no call nears its time limit. */
const BATCH = 32;

/** Turns texts into vectors, and asks the model only for those that it has not seen. */
export class Embedder {
  private constructor(readonly model: InstalledModel, readonly process: JurorProcess, readonly cache: Vectors) {}

  /** Undefined where the default model is not installed. */
  static async openDefault(process: JurorProcess, cache: Vectors): Promise<Embedder | undefined> {
    const local = (await process.list()).filter(({ cloud }) => !cloud);
    const model = [DEFAULT_EMBEDDINGS.name, ...FALLBACK_EMBEDDINGS].map((name) => findModel(local, name)).find(Boolean);
    return model && await Embedder.open(model.name, process, cache, false);
  }

  /** Throws `InputError` for a model that is missing, or that runs in a cloud without leave. */
  static async open(name: string, process: JurorProcess, cache: Vectors, allowCloud: boolean): Promise<Embedder> {
    if (hasCloudName(name) && !allowCloud) throw cloudRefusal(name);
    const model = findModel(await process.list(), name);
    if (!model) {
      throw new InputError(
        `Ollama has no model ${name}. Get it with \`ollama pull ${name}\`, or leave out --embeddings.`,
      );
    }
    if (!allowCloud && (model.cloud || (await process.traits(model.name)).cloud)) throw cloudRefusal(name);
    return new Embedder(model, process, cache);
  }

  async embed(texts: readonly string[], trace?: Trace): Promise<Float32Array[]> {
    const keys = texts.map((text) => sha256Hex(`${this.model.digest}\n${text}`));
    const known = this.cache.recall(keys);
    const unknown = [...new Map(keys.map((key, at) => [key, texts[at]!]))].filter(([key]) => !known.has(key));
    for (let start = 0; start < unknown.length; start += BATCH) {
      const batch = unknown.slice(start, start + BATCH);
      const vectors = await this.process.embed(this.model.name, batch.map(([, text]) => text), trace);
      const made = new Map(batch.map(([key], at) => [key, Float32Array.from(vectors[at]!)]));
      this.cache.remember(made);
      for (const [key, vector] of made) known.set(key, vector);
    }
    return keys.map((key) => known.get(key)!);
  }
}
