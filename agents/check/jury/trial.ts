import type { Scope } from "../../../core/model/criterion.ts";
import { InputError } from "../../../core/system/errors.ts";
import type { JurorSettings, JuryRequest, JuryResult } from "../../../core/model/jury.ts";
import { OllamaFault } from "../../../core/ollama/fault.ts";
import type { OllamaHost } from "../../../core/ollama/host.ts";
import type { Warning } from "../../../core/package/types.ts";
import { DEFAULT_JURY, DEFAULT_SETTINGS, DEFAULT_TIMEOUT_SECONDS } from "./defaults.ts";
import type { Juror } from "./deliberate.ts";
import { scoreText } from "./exam.ts";
import { Interrupted, jurorGrants, JurorProcess } from "./juror-process.ts";
import { choosePanel, NO_DEFAULT_JURY } from "./panel.ts";
import { forScope, isExamined, type Qualification, qualify } from "./qualify.ts";
import { dealSeats } from "./seating.ts";
import { Sitting } from "./sitting.ts";

/** Called once the jurors are known and before any is asked, with the process that reaches their server. */
export type OnPanel = (process: JurorProcess, panel: Juror[]) => Promise<void>;

/** Chooses the panel, qualifies it and hears it, on a server that the user has permitted. */
export async function holdTrial(host: OllamaHost, request: JuryRequest, onPanel?: OnPanel): Promise<JuryResult> {
  const timeoutSeconds = request.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  await using process = new JurorProcess(host, { timeoutSeconds, signal: request.signal, trace: request.trace });
  const trial = new Trial(process, request);
  await trial.run(onPanel);
  return trial.result();
}

class Trial {
  #process: JurorProcess;
  #request: JuryRequest;
  #settings: JurorSettings;
  #firstSeed: number;
  #panel: Juror[] = [];
  #qualifications: Qualification[] = [];
  #sitting: Sitting | undefined;
  #faults: OllamaFault[] = [];
  #interrupted = false;

  constructor(process: JurorProcess, request: JuryRequest) {
    this.#process = process;
    this.#request = request;
    const chosen = Object.entries(request.settings ?? {}).filter(([, value]) => value !== undefined);
    this.#settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(chosen) };
    this.#firstSeed = request.seed ?? 1;
  }

  async run(onPanel?: OnPanel): Promise<void> {
    const { models, allowCloud, trust, dossiers, memory, onProgress, votes } = this.#request;
    const process = this.#process;
    await this.#attempt(async () => {
      const panel = await choosePanel(process, models, allowCloud);
      if (panel.length > 0) await onPanel?.(process, panel);
      this.#panel = panel;
    });

    const scopes = new Set(trust ? [] : dossiers.filter(isExamined).map(({ criterion }) => criterion.scope));
    const examined: Juror[] = [];
    for (const juror of scopes.size > 0 ? this.#panel : []) {
      await this.#attempt(async () => {
        for (const scope of scopes) {
          this.#qualifications.push(
            await qualify(process, juror, { scope, settings: this.#settings, memory, onProgress }),
          );
        }
        examined.push(juror);
      });
    }
    // A model that failed while it was being examined would only fail again.
    const seated = this.#panel.filter((juror) => this.#faults.length === 0 || examined.includes(juror));
    if (seated.length === 0) return;
    const sitting = this.#sitting = new Sitting(this.#request, this.#settings, (dossier) => {
      const counts = (juror: Juror): boolean =>
        this.#counts(juror, dossier.criterion.scope) && (trust || isExamined(dossier));
      return dealSeats(seated, counts, this.#firstSeed, votes);
    });
    for (const juror of seated) await this.#attempt(() => sitting.hear(process, juror));
  }

  result(): JuryResult {
    const { models, votes, trust } = this.#request;
    const polls = this.#sitting?.polls ?? [];
    if (polls.length === 0 && models.length > 0 && this.#faults[0]) throw new InputError(this.#faults[0].message);
    const records = this.#sitting?.records ?? [];
    const options = { ...this.#settings, first_seed: this.#firstSeed, votes: votes ?? null, trust };
    return {
      polls,
      models: this.#panel.map((juror) => ({ name: juror.name, digest: juror.digest, counted: this.#counts(juror) })),
      grants: jurorGrants(this.#process.host),
      warnings: [...this.#troubles(polls.flatMap(({ ballots }) => ballots).length), ...this.#caveats()],
      record: polls.length === 0 ? {} : {
        "options.json": options,
        "qualification.json": this.#qualifications,
        ...Object.fromEntries(records.map(([criterion, ballots]) => [`calls/${criterion}.json`, ballots])),
      },
    };
  }

  /** A fault of one model leaves the others to go on. A server that is gone, or an interruption, ends it all. */
  async #attempt(step: () => Promise<void>): Promise<void> {
    if (this.#interrupted || this.#faults.some(({ kind }) => kind === "unreachable")) return;
    try {
      await step();
    } catch (error) {
      if (error instanceof Interrupted) this.#interrupted = true;
      else if (error instanceof OllamaFault) this.#faults.push(error);
      else throw error;
    }
  }

  /** Without a scope, whether it counts in any. */
  #counts({ name }: Juror, wanted?: Scope): boolean {
    return this.#request.trust ||
      this.#qualifications.some(({ model, scope, qualified }) =>
        model === name && scope === (wanted ?? scope) && qualified
      );
  }

  #troubles(ballots: number): Warning[] {
    const kept = ballots === 1 ? "The 1 finished ballot is kept" : `The ${ballots} finished ballots are kept`;
    const outlook = ballots === 0
      ? "No jury sat."
      : `${kept}, and the same command goes on from there. Where the vote is unfinished, the rules stand.`;
    const warnings = this.#faults.map(({ message }) => ({ code: "jury-fault", message: `${message} ${outlook}` }));
    if (this.#interrupted) warnings.push({ code: "jury-interrupted", message: `The jury was interrupted. ${outlook}` });
    if (warnings.length === 0 && this.#panel.length === 0) {
      warnings.push({ code: "no-jury", message: `No jury sat: ${NO_DEFAULT_JURY}` });
    }
    return [...warnings, ...this.#sitting?.warnings ?? []];
  }

  /** What a reader should know about the ballots that were cast. */
  #caveats(): Warning[] {
    if (!this.#sitting) return [];
    const { models, votes = Infinity, trust, dossiers } = this.#request;
    const warnings: Warning[] = [];
    const warn = (code: string, message: string): number => warnings.push({ code, message });
    if (models.length === 0 && this.#panel.length < DEFAULT_JURY.length) {
      warn("jury-incomplete", "Only part of the default jury is installed. Run `reprojury models setup` for the rest.");
    }
    for (const result of this.#qualifications.filter(({ qualified }) => !qualified)) {
      const advice = `Its ballots${
        result.scope === "paper" ? " on the paper" : ""
      } are advisory; --trust-jury counts them.`;
      warn(
        "advisory-model",
        `${result.model} did not qualify${forScope(result)}: it was ${scoreText(result)}. ${advice}`,
      );
    }
    if (!trust && !dossiers.every(isExamined)) {
      warn("advisory-ballots", "Ballots on what the rules settled are advisory; --trust-jury counts them.");
    }
    const counted = this.#panel.filter((juror) => this.#counts(juror));
    const unseated = (counted.length > 0 ? counted : this.#panel).slice(votes).map(({ name }) => name);
    if (unseated.length > 0) warn("unseated-model", `--votes ${votes} leaves no seat for ${unseated.join(", ")}.`);
    const { shortened } = this.#sitting;
    if (shortened.length > 0) {
      warn("dossier-shortened", `To fit a model's context, the evidence was shortened for ${shortened.join(", ")}.`);
    }
    return warnings;
  }
}
