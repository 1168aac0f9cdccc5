import type { BallotOrder, Deliberation } from "../../agents/check/jury/deliberate.ts";
import type { JurorProcess } from "../../agents/check/jury/juror-process.ts";
import { type Reader, startReader } from "../../agents/check/reader/client.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Excerpt } from "../../core/model/finding.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import type { Session } from "../running/session.ts";
import type { BallotBox, Condition } from "./ballot-box.ts";
import type { FrozenPackage, StudyItem } from "./frozen.ts";

export interface Casting {
  box: BallotBox;
  conditions: Condition[];
  sample: StudyItem[];
  packages: FrozenPackage[];
  /** Ballots for each condition and dossier. */
  draws: number;
  /** Every ballot's own seed is derived from it. */
  seed: number;
  /** In the terms of `performance.now()`. */
  deadline: number;
}

/**
 * Fills the box, or stops at the deadline. No ballot is reused and no vote stops early. All the runs on a dossier are
 * cast together, so that the server reads it once: a ballot depends on its prompt and seed, not on those before it.
 */
export async function castBallots(casting: Casting, process: JurorProcess, session: Session): Promise<void> {
  const { box, conditions, sample, draws, deadline } = casting;
  await using library = new Library(casting.packages);
  for (const condition of conditions) {
    for (const [index, item] of sample.entries()) {
      const series = box.seriesOf(condition, item);
      while (series.draws.length < draws) {
        const seed = parseInt(sha256Hex(`${casting.seed} ${series.key} ${series.draws.length}`).slice(0, 8), 16) >>> 1;
        const identity = { step: "ballot", series: series.key, seed };
        let cast = session.recall<Deliberation>(identity);
        if (!cast && performance.now() > deadline) break;
        if (!cast) {
          const place = `dossier ${index + 1} of ${sample.length}, ballot ${series.draws.length + 1} of ${draws}`;
          session.progress(`${condition.juror.name}, ${condition.settings.prompt}: ${place}`);
          const search = (query: string): Promise<Excerpt[]> => library.search(item.package, query);
          cast = await vote(process, { ...condition, dossier: item, seed }, search);
          session.remember(identity, cast);
        }
        box.add(series, cast);
      }
    }
  }
}

/** A dossier that does not fit the model costs it the ballot, as it does in qualification. */
async function vote(
  process: JurorProcess,
  order: BallotOrder,
  search: (query: string) => Promise<Excerpt[]>,
): Promise<Deliberation> {
  const { criterion, finding } = order.dossier;
  try {
    return await process.vote({ ...order, dossier: { criterion, finding } }, { search });
  } catch (error) {
    if (!(error instanceof OllamaFault && error.kind === "overflow")) throw error;
    const grounds = { citations: [], reason: "", searches: [], found: [] };
    const ballot = { model: order.juror.name, seed: order.seed, vote: "unreadable" as const, ...grounds };
    return { ballot, calls: [], shortened: true };
  }
}

/** Opens a package only when a juror searches it, and keeps one open at a time. */
class Library implements AsyncDisposable {
  #packages: FrozenPackage[];
  #open: { name: string; reader: Reader } | undefined;

  constructor(packages: FrozenPackage[]) {
    this.#packages = packages;
  }

  async search(name: string, query: string): Promise<Excerpt[]> {
    if (this.#open?.name !== name) {
      await this[Symbol.asyncDispose]();
      const { path, digest } = this.#packages.find((pkg) => pkg.name === name)!;
      this.#open = { name, reader: startReader(path) };
      if ((await this.#open.reader.call("index", null)).digest !== digest) {
        throw new InputError(`${path} has changed since its dossiers were made. Restore it, or give --searches 0.`);
      }
    }
    return await this.#open.reader.call("search", { query });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#open?.reader[Symbol.asyncDispose]();
    this.#open = undefined;
  }
}
