import type { Scope } from "../../../core/model/criterion.ts";
import type { Prose } from "../../../core/model/question.ts";
import { InputError } from "../../../core/system/errors.ts";
import type { Dossier, JurorSettings, JuryRequest, JuryResult, PassageSource } from "../../../core/model/jury.ts";
import { OllamaFault } from "../../../core/ollama/fault.ts";
import type { OllamaHost } from "../../../core/ollama/host.ts";
import { fullName } from "../../../core/ollama/names.ts";
import type { Warning } from "../../../core/package/types.ts";
import { DEFAULT_READER, DEFAULT_SETTINGS, DEFAULT_TIMEOUT_SECONDS } from "./defaults.ts";
import type { Juror } from "./deliberate.ts";
import { scoreText } from "./exam.ts";
import { Interrupted, jurorGrants, JurorProcess } from "./juror-process.ts";
import type { Embedder } from "./librarian/embedder.ts";
import { choosePanel, NO_DEFAULT_JURY } from "./panel.ts";
import { Candidates } from "./passages/candidates.ts";
import { ReaderExam } from "./passages/examine.ts";
import { Hearing } from "./passages/hearing.ts";
import { forScope, isExamined, mayJudge, type Qualification, qualify, standing } from "./qualify.ts";
import { dealSeats } from "./seating.ts";
import { Sitting } from "./sitting.ts";

/** Called once the jurors are known and before any is asked, with the process that reaches their server. */
export type OnPanel = (process: JurorProcess, panel: Juror[]) => Promise<Embedder | undefined | void>;

/** An answer may lead a detector to a further question, which is heard too. */
const ROUNDS = 2;
const MAX_WORDINGS = 3;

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
  #embedder: Embedder | undefined;
  #hearing: Hearing | undefined;
  #heard: Pick<JuryResult, "readings" | "findings"> = {};
  #sitting: Sitting | undefined;
  #warnings: Warning[] = [];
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
    const { models, allowCloud, trust, dossiers, memory, onProgress, source } = this.#request;
    const process = this.#process;
    await this.#attempt(async () => {
      const panel = await choosePanel(process, models, allowCloud);
      if (panel.length > 0) this.#embedder = await onPanel?.(process, panel) ?? undefined;
      this.#panel = panel;
    });

    const scopes = new Set(trust ? [] : dossiers.filter(isExamined).map(({ criterion }) => criterion.scope));
    const examined: Juror[] = [];
    for (const juror of scopes.size > 0 ? this.#panel : []) {
      await this.#attempt(async () => {
        for (const scope of scopes) {
          const examination = { scope, settings: this.#settings, memory, onProgress };
          const result = mayJudge(juror) ? await qualify(process, juror, examination) : standing(juror, examination);
          if (result.qualified !== undefined) this.#qualifications.push(result);
        }
        examined.push(juror);
      });
    }
    // A model that failed while it was being examined would only fail again.
    const seated = this.#panel.filter((juror) => this.#faults.length === 0 || examined.includes(juror));
    if (seated.length === 0) return;
    if (source) await this.#readPassages(seated, source);
    await this.#judgeCriteria(seated);
  }

  /** The models that do not count on whole criteria read passages. Each is loaded once a round. */
  async #readPassages(seated: Juror[], source: PassageSource): Promise<void> {
    const readersOf = (prose: Prose): Juror[] =>
      seated.filter((juror) => !this.#counts(juror, prose === "paper" ? "paper" : "artifact"));
    const candidates = new Candidates(source.passages, this.#embedder, (fault) => {
      this.#warnings.push({
        code: "embeddings-fault",
        message: `${fault.message} Passages were found by words alone.`,
      });
    });
    const hearing = this.#hearing = new Hearing(this.#process, this.#request, source, candidates);
    const failed = new Set<Juror>();
    for (let round = 0; round < ROUNDS; round++) {
      let questions: Awaited<ReturnType<Hearing["open"]>> = [];
      await this.#attempt(async () => void (questions = await hearing.open(readersOf)));
      for (let wording = 1; wording <= MAX_WORDINGS; wording++) {
        for (const juror of seated.filter((juror) => !failed.has(juror))) {
          const isSound = await this.#attempt(async () => {
            for (const polls of questions.filter(([poll]) => readersOf(poll!.prose).includes(juror))) {
              await hearing.hear(juror, wording, polls);
            }
          });
          if (!isSound) failed.add(juror);
        }
      }
    }
    // Ctrl-C ends the package's reader too, and the first findings then stand.
    this.#heard = await hearing.result().catch((error: unknown) => {
      if (!this.#request.signal?.aborted) throw error;
      return {};
    });
  }

  async #judgeCriteria(seated: Juror[]): Promise<void> {
    const { trust, votes, advisory = true } = this.#request;
    const dossiers = this.#request.dossiers.map(({ criterion, finding }): Dossier => (
      { criterion, finding: this.#heard.findings?.find((it) => it.criterion === criterion.id) ?? finding }
    ));
    const counts = (juror: Juror, dossier: Dossier): boolean =>
      this.#counts(juror, dossier.criterion.scope) && (trust || isExamined(dossier));
    // A small model gains nothing from the background, and would take minutes to read it.
    for (const dossier of dossiers.filter((it) => seated.some((juror) => mayJudge(juror) && counts(juror, it)))) {
      await this.#attempt(async () => void (dossier.background = await this.#request.background?.(dossier)));
    }
    const sitting = this.#sitting = new Sitting({ ...this.#request, dossiers }, this.#settings, (dossier) => {
      const seats = dealSeats(seated, (juror) => counts(juror, dossier), this.#firstSeed, votes);
      return seats.filter(({ counted }) => counted || advisory);
    });
    for (const juror of seated) await this.#attempt(() => sitting.hear(this.#process, juror));
  }

  result(): JuryResult {
    const { models, votes, trust } = this.#request;
    const polls = this.#sitting?.polls ?? [];
    const { calls = [], qualifications: readers = [] } = this.#hearing ?? {};
    const ballots = polls.flatMap(({ ballots }) => ballots).length + calls.length;
    if (ballots === 0 && models.length > 0 && this.#faults[0]) throw new InputError(this.#faults[0].message);
    const records = this.#sitting?.records ?? [];
    const options = { ...this.#settings, first_seed: this.#firstSeed, votes: votes ?? null, trust };
    return {
      polls,
      ...this.#heard,
      models: this.#panel.map((juror) => ({
        name: juror.name,
        digest: juror.digest,
        counted: this.#counts(juror) || this.#reads(juror),
      })),
      grants: jurorGrants(this.#process.host),
      warnings: [...this.#troubles(ballots), ...this.#caveats()],
      record: polls.length === 0 && !this.#heard.readings ? {} : {
        "options.json": options,
        "qualification.json": this.#qualifications,
        ...this.#heard.readings &&
          { "readers.json": { classifier: this.#hearing!.classifier, qualifications: readers, calls } },
        ...Object.fromEntries(records.map(([criterion, ballots]) => [`calls/${criterion}.json`, ballots])),
      },
    };
  }

  /** A fault of one model leaves the others to go on. A server that is gone, or an interruption, ends it all. */
  async #attempt(step: () => Promise<void>): Promise<boolean> {
    if (this.#interrupted || this.#faults.some(({ kind }) => kind === "unreachable")) return false;
    try {
      await step();
      return true;
    } catch (error) {
      if (error instanceof Interrupted || this.#request.signal?.aborted) this.#interrupted = true;
      else if (error instanceof OllamaFault) this.#faults.push(error);
      else throw error;
      return false;
    }
  }

  /** Whether it has qualified on any question about passages. */
  #reads(juror: Juror): boolean {
    return new ReaderExam(juror, this.#request.memory).standings().some(({ qualified }) => qualified);
  }

  /** Without a scope, whether it counts in any. */
  #counts(juror: Juror, wanted?: Scope): boolean {
    const { trust, models } = this.#request;
    // The default jury's small model is known to do harm as a judge, so trust leaves it a reader.
    return (trust && (models.length > 0 || mayJudge(juror))) ||
      this.#qualifications.some(({ model, scope, qualified }) =>
        model === juror.name && scope === (wanted ?? scope) && qualified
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
    return [...warnings, ...this.#warnings, ...this.#sitting?.warnings ?? []];
  }

  /** What a reader should know about the ballots that were cast. */
  #caveats(): Warning[] {
    if (!this.#sitting) return [];
    const { models, votes = Infinity, trust, dossiers } = this.#request;
    const warnings: Warning[] = [];
    const warn = (code: string, message: string): number => warnings.push({ code, message });
    const hasReader = this.#panel.some(({ name }) => fullName(name) === fullName(DEFAULT_READER.name));
    if (models.length === 0 && (!hasReader || (!this.#embedder && this.#request.embeddings !== false))) {
      warn("jury-incomplete", "Only part of the default jury is installed. Run `reprojury models setup` for the rest.");
    }
    for (const result of this.#qualifications.filter(({ qualified }) => !qualified)) {
      const advice = "It only reads passages, on the questions where it qualifies; --trust-jury lets it judge.";
      warn(
        "advisory-model",
        `${result.model} did not qualify to judge whole criteria${forScope(result)}: it was ${
          scoreText(result)
        }. ${advice}`,
      );
    }
    for (const [model, results] of Map.groupBy(this.#hearing?.qualifications ?? [], ({ model }) => model)) {
      const failed = results.filter(({ wording, qualified }) => wording === 1 && !qualified).map((it) => it.question);
      if (failed.length === 0 || models.length === 0) continue;
      warn("advisory-model", `${model} did not qualify on ${failed.join(", ")}, so its ballots there are advisory.`);
    }
    if (!trust && !dossiers.every(isExamined)) {
      warn("advisory-ballots", "Ballots on what the rules settled are advisory; --trust-jury counts them.");
    }
    const counted = this.#panel.filter((juror) => this.#counts(juror));
    const unseated = (counted.length > 0 || this.#request.advisory === false ? counted : this.#panel).slice(votes).map((
      { name },
    ) => name);
    if (unseated.length > 0) warn("unseated-model", `--votes ${votes} leaves no seat for ${unseated.join(", ")}.`);
    const { shortened } = this.#sitting;
    if (shortened.length > 0) {
      warn("dossier-shortened", `To fit a model's context, the evidence was shortened for ${shortened.join(", ")}.`);
    }
    return warnings;
  }
}
