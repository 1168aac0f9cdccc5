import type { BenchRecord, BenchRun, SuiteResult } from "../../core/model/bench/result.ts";
import { canonicalJson, sha256Hex } from "../../core/system/hash.ts";
import { openStore, type Store } from "../../core/store/store.ts";
import project from "../../package.json" with { type: "json" };
import type { CorpusPackage } from "../loading/corpus.ts";
import { codeDigest, describeMachine } from "./provenance.ts";
import { saveRun } from "./stored-runs.ts";

export interface SessionOptions {
  /** The command's name. */
  suite: string;
  storePath: string;
  /** Take nothing over from an interrupted run. */
  fresh?: boolean;
  onProgress?(message: string): void;
}

/** One run of a suite: what it has finished so far, and the store that it ends up in. */
export class Session implements Disposable {
  readonly store: Store;
  readonly storePath: string;
  /** Of the rules, the reader and the jury. Put it in the identity of a step that they decide. */
  readonly codeDigest: string = codeDigest();
  #options: SessionOptions;
  #machine = describeMachine();
  #startedAt = performance.now();
  #stepKeys = new Set<string>();
  #resumedSteps = 0;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.storePath = options.storePath;
    this.store = openStore(options.storePath);
  }

  /**
   * Does `work`, unless an unfinished run already has. `identity` is JSON that names all that the answer depends on.
   * The answer must be JSON too. It is stored at once, and dropped when a run that used it ends whole.
   */
  async step<T>(identity: unknown, work: () => Promise<T>): Promise<T> {
    const recalled = this.recall<T>(identity);
    if (recalled !== undefined) return recalled;
    const answer = await work();
    this.remember(identity, answer);
    return answer;
  }

  /** A step on one package. Only a commit's answer is taken over, since a folder may have been edited since. */
  async packageStep<T>(pkg: CorpusPackage, identity: object, work: (path: string) => Promise<T>): Promise<T> {
    const located = async (): Promise<T> => await work(await pkg.locate());
    return typeof pkg.origin === "string" ? await located() : await this.step([pkg.origin, identity], located);
  }

  /** The first half of `step`, for work that is done in batches. */
  recall<T>(identity: unknown): T | undefined {
    const key = keyOf(identity);
    const isOurs = this.#stepKeys.has(key);
    const answer = this.#options.fresh && !isOurs ? undefined : this.store.benchTables().recallStep(key);
    if (answer === undefined) return undefined;
    if (!isOurs) this.#resumedSteps++;
    this.#stepKeys.add(key);
    return answer as T;
  }

  /** The second half of `step`. */
  remember(identity: unknown, answer: unknown): void {
    const key = keyOf(identity);
    this.store.benchTables().rememberStep(key, answer);
    this.#stepKeys.add(key);
  }

  /** One line on what is going on now. */
  progress(message: string): void {
    this.#options.onProgress?.(message);
  }

  /** Stores the run. `entries` go into its bundle as well, such as the prompts and replies behind the figures. */
  finish(subject: string, results: SuiteResult[], entries: Record<string, unknown> = {}): BenchRun {
    const record: BenchRecord = {
      schema_version: 1,
      suite: this.#options.suite,
      subject,
      reprojury_version: project.version,
      code_digest: this.codeDigest,
      machine: this.#machine,
      seconds: Math.round(performance.now() - this.#startedAt) / 1000,
      resumed_steps: this.#resumedSteps,
      results,
    };
    const run = saveRun(this.store, record, entries);
    if (!results.some(({ partial }) => partial)) this.store.benchTables().forgetSteps(this.#stepKeys);
    return run;
  }

  [Symbol.dispose](): void {
    this.store[Symbol.dispose]();
  }
}

function keyOf(identity: unknown): string {
  return sha256Hex(canonicalJson(identity));
}
