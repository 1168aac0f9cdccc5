import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import type { JuryProgress } from "../core/jury.ts";
import type { CheckRun } from "../core/report.ts";
import { type Reader, startReader } from "./reader/client.ts";

/** How to check a package. Each has the meaning of the `check` flag of the same name. */
export interface CheckOptions {
  /** Never ask a model. Default: ask the jury if Ollama has one. */
  rulesOnly?: boolean;
  /** The jurors. Default: the default jury. */
  models?: string[];
  /** Ballots per criterion. */
  votes?: number;
  /** What goes to the vote: what the rules left `open` (the default), or `all`. */
  jury?: "open" | "all";
  /** Count the ballots of models that did not qualify. */
  trustJury?: boolean;
  /** The Ollama server, as `OLLAMA_HOST` spells it. Default: that variable, or this machine. */
  host?: string;
  allowRemote?: boolean;
  allowCloud?: boolean;
  /** The longest wait for one answer of a model. */
  timeoutSeconds?: number;
  /** The venue's profile, which says what is required. Default: `default`. */
  profile?: string;
  /** The ids of the criteria to judge. Default: all that a package's files can answer. */
  only?: string[];
  /** The evidence database, or `:memory:` to keep nothing. Default: `REPROJURY_STORE`, or one in the data folder. */
  store?: string;
  /** Ends the voting early. The report then has the ballots that were finished, and a warning. */
  signal?: AbortSignal;
  onProgress?(progress: JuryProgress): void;
}

export interface CheckRequest extends CheckOptions {
  /** A folder or an archive. */
  source: string;
  /** The folder that a relative source starts from. Default: the working folder. */
  from?: string;
  /** One that was already started on `source`. The check ends it. */
  reader?: Reader;
  /** Called with the rules' own results, just before the jury is asked. Their bundle is not stored. */
  onRules?(run: CheckRun): void | Promise<void>;
}

const ADDRESS = /^(?:[a-z][a-z\d+.-]+:\/\/|git@|www\.|(?:github|gitlab)\.com\/|doi[:.]|arxiv:|10\.\d{4,9}\/)/i;

/** Checks a package and stores the evidence. Throws `InputError` for a source or an option that cannot be used. */
export async function runCheck(request: CheckRequest): Promise<CheckRun> {
  const startedAt = performance.now();
  const path = locate(request);
  // The reader takes longest, so it gets going before the rest of the supervisor is even loaded.
  await using reader = request.reader ?? startReader(path);
  // The criteria come from the reader, which has to load them anyway, and before it has seen any of the package.
  const catalogue = reader.call("catalogue", null);
  const reading = catalogue.then(() =>
    Promise.all([reader.call("index", null), reader.call("assess", { only: request.only })])
  );
  // It is awaited later, unless a bad option ends the check first.
  reading.catch(() => {});
  const { supervise } = await import("./check/supervise.ts");
  return await supervise(request, { path, reader, catalogue, reading, startedAt });
}

function locate({ source, from = Deno.cwd() }: CheckRequest): string {
  if (source === "") throw new InputError("The source is empty. Give a folder or an archive; `.` is this folder.");
  const path = resolve(from, source);
  if (!ADDRESS.test(source) || existsSync(path)) return path;
  throw new InputError(
    `${source} is an address or a DOI, and this version checks only what is on this machine. ` +
      "Download or clone the package, then give its folder or archive.",
  );
}
