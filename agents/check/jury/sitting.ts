import type { Dossier, JurorSettings, JuryRequest, Poll } from "../../../core/model/jury.ts";
import { OllamaFault } from "../../../core/ollama/fault.ts";
import type { Warning } from "../../../core/package/types.ts";
import type { Ballot } from "../../../core/model/verdict.ts";
import { majorityOf } from "../../../core/model/voting.ts";
import type { Call, Juror } from "./deliberate.ts";
import type { JurorProcess } from "./juror-process.ts";
import { mayJudge } from "./qualify.ts";
import type { Seat } from "./seating.ts";

/** A ballot's calls and what they cost, as the bundle keeps them. */
export interface BallotRecord extends Pick<Ballot, "model" | "seed" | "vote" | "counted"> {
  reused: boolean;
  prompt_tokens: number;
  reply_tokens: number;
  seconds: number;
  calls: Call[];
}

interface Case {
  dossier: Dossier;
  seats: Seat[];
  waiting: Set<Seat>;
  ballots: Ballot[];
  records: BallotRecord[];
}

/** The voting on a set of dossiers. What has been cast can be read at any time, also after a fault. */
export class Sitting {
  readonly warnings: Warning[] = [];
  #cases: Case[];
  #request: JuryRequest;
  #settings: JurorSettings;
  #shortened = new Set<string>();

  constructor(request: JuryRequest, settings: JurorSettings, seatsFor: (dossier: Dossier) => Seat[]) {
    this.#request = request;
    this.#settings = settings;
    this.#cases = request.dossiers.map((dossier) => {
      const seats = seatsFor(dossier);
      return { dossier, seats, waiting: new Set(seats), ballots: [], records: [] };
    });
  }

  /** Has one model cast all its ballots, dossier by dossier, so that it is loaded once and reads each dossier once. */
  async hear(process: JurorProcess, juror: Juror): Promise<void> {
    try {
      for (const heard of this.#cases) await this.#hearCase(process, juror, heard);
    } finally {
      for (const heard of this.#cases) excuse(heard, juror);
    }
  }

  get polls(): Poll[] {
    return this.#cases.filter(({ ballots }) => ballots.length > 0).map(({ dossier, seats, ballots }) => ({
      criterion: dossier.criterion.id,
      seats: seats.filter(({ counted }) => counted).length,
      ballots,
    }));
  }

  get records(): [criterion: string, BallotRecord[]][] {
    return this.#cases.filter(({ records }) => records.length > 0).map((it) => [it.dossier.criterion.id, it.records]);
  }

  /** The criteria whose dossiers some juror saw only in part. */
  get shortened(): string[] {
    return [...this.#shortened];
  }

  async #hearCase(process: JurorProcess, juror: Juror, heard: Case): Promise<void> {
    const { search, memory } = this.#request;
    const { dossier } = heard;
    for (const seat of heard.seats.filter((seat) => seat.juror === juror)) {
      if (!this.#isNeeded(heard, seat)) continue;
      this.#report(juror, dossier);
      const given = seat.counted && mayJudge(juror) ? dossier : { ...dossier, background: undefined };
      const order = { dossier: given, juror, seed: seat.seed, settings: this.#settings };
      try {
        const { ballot, calls, shortened } = await process.vote(order, { search, memory });
        const { model, seed, vote, ...grounds } = ballot;
        heard.waiting.delete(seat);
        heard.ballots.push({ model, seed, vote, counted: seat.counted, ...grounds });
        this.#request.onBallot?.(dossier.criterion.id, heard.ballots.at(-1)!);
        heard.records.push({ model, seed, vote, counted: seat.counted, ...costOf(calls), calls });
        if (shortened) this.#shortened.add(dossier.criterion.id);
      } catch (error) {
        if (!(error instanceof OllamaFault && error.kind === "overflow")) throw error;
        this.warnings.push({ code: "context-overflow", message: error.message });
        return excuse(heard, juror);
      }
    }
  }

  /** Counted and advisory seats each stop once their own majority is known. */
  #isNeeded({ seats, waiting, ballots }: Case, seat: Seat): boolean {
    if (!waiting.has(seat)) return false;
    const alike = ({ counted }: Seat | Ballot): boolean => counted === seat.counted;
    return majorityOf(ballots.filter(alike).map(({ vote }) => vote), seats.filter(alike).length) === undefined;
  }

  #report(juror: Juror, { criterion }: Dossier): void {
    const records = this.#cases.flatMap(({ records }) => records);
    const timed = records.filter(({ reused }) => !reused);
    const left = this.#cases.flatMap((heard) => heard.seats.filter((seat) => this.#isNeeded(heard, seat))).length;
    const spent = timed.reduce((sum, { seconds }) => sum + seconds, 0);
    this.#request.onProgress?.({
      stage: "voting",
      model: juror.name,
      criterion: criterion.id,
      done: records.length,
      total: records.length + left,
      secondsLeft: timed.length > 0 ? Math.round(spent / timed.length * left) : null,
    });
  }
}

function excuse({ waiting }: Case, juror: Juror): void {
  for (const seat of waiting) if (seat.juror === juror) waiting.delete(seat);
}

function costOf(calls: Call[]): Pick<BallotRecord, "reused" | "prompt_tokens" | "reply_tokens" | "seconds"> {
  const total = (field: "prompt_tokens" | "reply_tokens" | "seconds"): number =>
    Math.round(calls.reduce((sum, call) => sum + call[field], 0) * 1000) / 1000;
  return {
    reused: calls.every(({ reused }) => reused),
    prompt_tokens: total("prompt_tokens"),
    reply_tokens: total("reply_tokens"),
    seconds: total("seconds"),
  };
}
