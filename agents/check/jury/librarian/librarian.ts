/** Answers jurors' searches. The reader ranks by words; it has no network, so ranking by meaning is done here. */
import type { Scope } from "../../../../core/model/criterion.ts";
import type { Excerpt } from "../../../../core/model/finding.ts";
import type { JuryMemory } from "../../../../core/model/jury.ts";
import { mask } from "../../../../core/sensitive/masking.ts";
import { OllamaFault } from "../../../../core/ollama/fault.ts";
import type { Role } from "../../../../core/package/names.ts";
import type { Warning } from "../../../../core/package/types.ts";
import { nearest } from "../../../../core/search/fusion.ts";
import { type Trace, within } from "../../../../core/system/trace.ts";
import type { Juror } from "../deliberate.ts";
import type { JurorProcess } from "../juror-process.ts";
import type { Reader } from "../../reader/client.ts";
import { classifyFile } from "./classify.ts";
import { Embedder, type Vectors } from "./embedder.ts";

/** READMEs and docs come first, so these are the passages where words most often fail. The rest are found by words. */
const MAX_EMBEDDED = 400;

export interface Library {
  reader: Reader;
  process: JurorProcess;
  /** Tells the role of the files that rules cannot. */
  classifier?: Juror;
  /** False for none. Default: the default model, if it is installed. */
  embeddings?: string | false;
  allowCloud: boolean;
  memory: JuryMemory;
  vectors: Vectors;
}

/** It asks no model anything until a juror searches, which most never do. */
export class Librarian {
  readonly warnings: Warning[] = [];
  readonly record: { embeddings: { name: string; digest: string } | null; roles: Record<string, Role> };
  #library: Library;
  #embedder: Embedder | undefined;
  #isClassified = false;
  #vectors: Partial<Record<Scope, Float32Array[]>> = {};

  private constructor(library: Library, embedder: Embedder | undefined) {
    this.#library = library;
    this.#embedder = embedder;
    this.record = {
      embeddings: embedder ? { name: embedder.model.name, digest: embedder.model.digest } : null,
      roles: {},
    };
  }

  static async open(library: Library): Promise<Librarian> {
    const { embeddings, process, vectors, allowCloud } = library;
    if (embeddings === undefined) return new Librarian(library, await Embedder.openDefault(process, vectors));
    return new Librarian(
      library,
      embeddings === false ? undefined : await Embedder.open(embeddings, process, vectors, allowCloud),
    );
  }

  get embedder(): Embedder | undefined {
    return this.#embedder;
  }

  search(query: string, scope: Scope, trace?: Trace): Promise<Excerpt[]> {
    return within(trace, "search", { kind: "search", scope, query: mask(query) }, async (span) => {
      if (scope === "artifact") await this.#classify(span);
      const byMeaning = await this.nearest(query, scope, span);
      const found = await this.#library.reader.call("search", { query, scope, nearest: byMeaning });
      span?.note({ results: found.length, by_meaning: byMeaning.length > 0 });
      return found;
    });
  }

  /** The numbers of the passages that are nearest in meaning. None without a model, or once it has failed. */
  async nearest(query: string, scope: Scope, trace?: Trace): Promise<number[]> {
    if (!this.#embedder) return [];
    try {
      const vectors = this.#vectors[scope] ??= await this.#embedder.embed(
        await this.#library.reader.call("passages", { scope, most: MAX_EMBEDDED }),
        trace,
      );
      const [wanted] = await this.#embedder.embed([query], trace);
      return nearest(wanted!, new Map(vectors.entries()));
    } catch (error) {
      this.#embedder = undefined;
      this.#survive(error, "embeddings-fault", "Searches went by words alone.");
      return [];
    }
  }

  async #classify(trace?: Trace): Promise<void> {
    const { reader, process, classifier: juror, memory } = this.#library;
    if (this.#isClassified || !juror) return;
    this.#isClassified = true;
    const roles: [string, Role][] = [];
    try {
      for (const file of await reader.call("unknownFiles", null)) {
        const role = await classifyFile(file, { process, juror, memory, trace });
        if (role) roles.push([file.path, role]);
      }
    } catch (error) {
      this.#survive(error, "classifier-fault", "Files of unknown kinds were searched by their names alone.");
    }
    if (roles.length > 0) await reader.call("classify", this.record.roles = Object.fromEntries(roles));
  }

  #survive(error: unknown, code: string, consequence: string): void {
    if (!(error instanceof OllamaFault)) throw error;
    this.warnings.push({ code, message: `${error.message} ${consequence}` });
  }
}
