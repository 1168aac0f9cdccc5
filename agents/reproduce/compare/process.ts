/** The supervisor's side of the process that opens outputs. */
import { lstatSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Paper } from "../../../core/paper/types.ts";
import { type AgentProcess, startAgent } from "../../../core/sandbox/agent-process.ts";
import { grantOnly } from "../../../core/sandbox/grants.ts";
import { unlessAborted, withinSeconds } from "../../../core/system/timeouts.ts";
import { readerV8Flags } from "../../check/reader/client.ts";
import type { Found } from "./claims/search.ts";
import type { Comparison } from "./findings.ts";
import type { PlacedNumber } from "./placed-numbers.ts";

const MAX_SECONDS_PER_CALL = 180;

export interface OnDisk {
  path: string;
  size: number;
}

export type ComparerCalls = {
  mask(knownValues: readonly string[]): void;
  compare(files: { name: string; shipped: OnDisk; regenerated: OnDisk; second?: OnDisk }): Promise<Comparison>;
  /** Takes the numbers of a file or a log. Returns whether there is room for more. */
  gather(output: { name: string; source: OnDisk | string }): Promise<boolean>;
  /** Among all that was gathered since the last such call. */
  claims(request: { paper: Pick<Paper, "blocks" | "form">; wantsOptions: boolean }): Promise<Found>;
  /** None of a file that cannot be read. */
  numbers(output: { name: string; source: OnDisk | string }): Promise<{ placed: PlacedNumber[]; shown: number[] }>;
  picture(figure: { name: string; file: OnDisk; figure: string }): Promise<string | null>;
};

/** Undefined unless it is a plain file, reached through no link: a run may leave a link to anything of the user's. */
export function plainFile(folder: string, path: string): OnDisk | undefined {
  try {
    const root = realpathSync(folder);
    const whole = join(root, path);
    const info = lstatSync(whole);
    const isInside = !path.split("/").includes("..") && realpathSync(whole) === whole;
    return isInside && info.isFile() ? { path: whole, size: info.size } : undefined;
  } catch {
    return undefined;
  }
}

/** Starts at the first call, and again after a file has used up its time or its memory. */
export class Comparer implements AsyncDisposable {
  #process?: AgentProcess<ComparerCalls>;

  constructor(readonly folders: string[], readonly knownValues: readonly string[], readonly signal?: AbortSignal) {}

  async call<Method extends keyof ComparerCalls>(
    method: Method,
    argument: Parameters<ComparerCalls[Method]>[0],
  ): Promise<Awaited<ReturnType<ComparerCalls[Method]>>> {
    const isNew = !this.#process;
    const process = this.#process ??= startAgent<ComparerCalls>(new URL("./main.ts", import.meta.url), {
      name: "comparison",
      grants: grantOnly({ read: this.folders.map((folder) => realpathSync(folder)) }),
      v8Flags: readerV8Flags(),
      outOfMemory: "Compare the two files by hand.",
    });
    try {
      if (isNew) await process.call("mask", this.knownValues);
      const tooSlow = `The comparison did not end within ${MAX_SECONDS_PER_CALL} s.`;
      return await withinSeconds(
        MAX_SECONDS_PER_CALL,
        tooSlow,
        unlessAborted(this.signal, () => process.call(method, argument)),
      );
    } catch (error) {
      await this[Symbol.asyncDispose]();
      throw error;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#process?.[Symbol.asyncDispose]();
    this.#process = undefined;
  }
}
