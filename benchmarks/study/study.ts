import { randomInt } from "node:crypto";
import { DEFAULT_SETTINGS, DEFAULT_TIMEOUT_SECONDS } from "../../agents/check/jury/defaults.ts";
import type { Juror } from "../../agents/check/jury/deliberate.ts";
import { JurorProcess } from "../../agents/check/jury/juror-process.ts";
import { choosePanel, NO_DEFAULT_JURY, refuseCloudNames } from "../../agents/check/jury/panel.ts";
import { type Qualification, qualify } from "../../agents/check/jury/qualify.ts";
import type { Inputs, SuiteResult } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import type { JurorSettings } from "../../core/model/jury.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import type { OllamaHost } from "../../core/ollama/host.ts";
import type { Store } from "../../core/store/store.ts";
import type { Corpus } from "../loading/corpus.ts";
import { digestOfValue } from "../running/provenance.ts";
import type { Session } from "../running/session.ts";
import { BENCH } from "../running/stored-runs.ts";
import { BallotBox, type Condition, type StoredBox } from "./ballot-box.ts";
import { castBallots } from "./casting.ts";
import { freezeDossiers, type FrozenDossiers, nameOfItem, type StudyItem } from "./frozen.ts";
import { mixed, readSample, stratified } from "./sample.ts";

const ENTRIES = { frozen: "study/docket.json", design: "study/design.json", box: "study/ballots.json" };

export interface StudyRequest {
  /** The packages, or stored studies whose dossiers are used. */
  source: Corpus | { runs: string[]; withBallots: boolean };
  /** Which findings go to the vote, where no sample is named or taken over. */
  scope: "open" | "all";
  samplePath?: string;
  size?: number;
  labelledOnly: boolean;
  /** Empty for those whose ballots are taken over, or else the default jury. */
  models: string[];
  /** The values to try for each setting. Every combination is a variation. */
  factors: { [Factor in keyof JurorSettings]?: JurorSettings[Factor][] };
  /** Of those that a stored study brings. */
  mostVariations?: number;
  /** Default: the first juror. */
  judge?: string;
  /** Ballots for each model, variation and dossier. */
  draws: number;
  seed?: number;
  /** Leave qualification out. */
  trust: boolean;
  minutes?: number;
  host: OllamaHost;
  allowCloud: boolean;
  timeoutSeconds?: number;
}

/** The dossiers and ballots that the measures are taken from. */
export interface Study {
  frozen: FrozenDossiers;
  /** The dossiers on which every condition has cast all its ballots. */
  sample: StudyItem[];
  /** For each variation, a condition for each model. */
  panels: Condition[][];
  box: BallotBox;
  /** Empty where qualification was left out. */
  qualifications: Map<Condition, Qualification>;
  inputs: Inputs;
  partial: boolean;
}

/** What a suite may still ask of the server, once the ballots are cast. */
export interface Court {
  process: JurorProcess;
  judge: Juror;
  deadline: number;
}

/** A stored format. */
interface Design {
  version: 1;
  sample: string[];
  models: string[];
  variations: JurorSettings[];
  seeds: number[];
}

interface StoredStudy {
  frozen: FrozenDossiers;
  design: Design;
  box: StoredBox;
}

/** Freezes the dossiers, casts the ballots and examines the models, then has `measure` turn that into results. */
export async function conductStudy(
  request: StudyRequest,
  session: Session,
  measure: (study: Study, court: Court) => Promise<SuiteResult[]> | SuiteResult[],
): Promise<{ subject: string; results: SuiteResult[]; entries: Record<string, unknown> }> {
  const { source, draws, allowCloud, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = request;
  const deadline = performance.now() + (request.minutes ?? Infinity) * 60_000;
  const stored = "runs" in source ? loadStudies(session.store, source.runs) : [];
  const reused = "runs" in source && source.withBallots ? stored : [];
  const names = request.models.length > 0 ? request.models : reused.flatMap(({ design }) => design.models);
  const judges = request.judge === undefined ? [] : [request.judge];
  refuseCloudNames([...names, ...judges], allowCloud);
  await using process = new JurorProcess(request.host, { timeoutSeconds });
  try {
    const jurors = await choosePanel(process, names, allowCloud);
    if (jurors.length === 0) throw new InputError(`A study needs a model, and ${NO_DEFAULT_JURY}`);
    const [judge] = judges.length > 0 ? await choosePanel(process, judges, allowCloud) : jurors;
    const frozen = "runs" in source ? stored[0]!.frozen : await freezeDossiers(source, session);
    const sample = chooseSample(request, frozen, stored[0]?.design.sample);
    const variations = variationsOf(request.factors, reused[0]?.design.variations).slice(0, request.mostVariations);
    const plan = { sample: sample.map(nameOfItem), models: jurors.map(({ name }) => name), variations };
    const seed = request.seed ??
      await session.step({ step: "seed", ...plan }, () => Promise.resolve(randomInt(1, 2 ** 30)));
    const design: Design = { version: 1, ...plan, seeds: [...reused.flatMap(({ design }) => design.seeds), seed] };

    const box = new BallotBox(reused.map(({ box }) => box));
    const conditions = jurors.flatMap((juror) => variations.map((settings) => ({ juror, settings })));
    await castBallots({ box, conditions, sample, packages: frozen.packages, draws, seed, deadline }, process, session);
    const heard = whatIsComplete(box, conditions, sample, draws);
    const examined = request.trust || heard.partial ? [] : conditions;
    const qualifications = await examine(examined, process, session);

    const inputs = inputsOf(frozen, design, jurors, heard.sample);
    const results = await measure({ frozen, box, qualifications, inputs, ...heard }, {
      process,
      judge: judge!,
      deadline,
    });
    const entries = { [ENTRIES.frozen]: frozen, [ENTRIES.design]: design, [ENTRIES.box]: box.stored };
    return { subject: `${frozen.subject}, ${sample.length} dossiers`, results, entries };
  } catch (error) {
    if (!(error instanceof OllamaFault)) throw error;
    throw new InputError(`${error.message} Finished ballots are kept, and the same command goes on from them.`);
  }
}

function loadStudies(store: Store, names: string[]): StoredStudy[] {
  const studies = names.map((name) => {
    const bundle = store.load(store.find(name, BENCH).digest);
    const [frozen, design, box] = [ENTRIES.frozen, ENTRIES.design, ENTRIES.box].map((entry) => bundle.json(entry));
    const study = { frozen, design, box } as StoredStudy;
    if (!frozen) throw new InputError(`Run ${bundle.listing.id} is no study. See \`deno task bench list\`.`);
    if (Object.values(study).some(({ version }) => version !== 1)) {
      throw new InputError(`Run ${bundle.listing.id} is from a newer reprojury. Upgrade to read it.`);
    }
    return study;
  });
  if (new Set(studies.map(({ frozen }) => digestOfValue(frozen.matters))).size > 1) {
    throw new InputError(
      `Runs ${names.join(" and ")} have different dossiers. Start one with --dossiers of the other.`,
    );
  }
  return studies;
}

function chooseSample(request: StudyRequest, frozen: FrozenDossiers, earlier: string[] | undefined): StudyItem[] {
  const { samplePath, scope, size = Infinity, labelledOnly } = request;
  const kept = earlier && new Set(earlier);
  const isChosen = (item: StudyItem): boolean =>
    kept ? kept.has(nameOfItem(item)) : scope === "all" || !item.finding.settled;
  const chosen = samplePath ? readSample(samplePath, frozen) : frozen.matters.filter(isChosen);
  if (chosen.length === 0) {
    const next = samplePath ? `Add a row to ${samplePath}` : "The rules settled all; --jury all puts that to the vote";
    throw new InputError(`${frozen.subject} leaves no dossier to study. ${next}.`);
  }
  const usable = chosen.filter(({ label }) => label || !labelledOnly);
  if (usable.length === 0) throw new InputError(`No chosen dossier of ${frozen.subject} has a label. Give --labels.`);
  return mixed(stratified(usable, size));
}

function variationsOf(factors: StudyRequest["factors"], earlier: JurorSettings[] | undefined): JurorSettings[] {
  let variations = earlier ?? [{ ...DEFAULT_SETTINGS, logprobs: true }];
  for (const [factor, values] of Object.entries(factors)) {
    if (values) variations = variations.flatMap((rest) => values.map((value) => ({ ...rest, [factor]: value })));
  }
  return [...new Map(variations.map((settings) => [digestOfValue(settings), settings])).values()];
}

/** Where time ran out: the conditions that were reached, on the dossiers that they all finished. */
function whatIsComplete(
  box: BallotBox,
  planned: Condition[],
  whole: StudyItem[],
  draws: number,
): Pick<Study, "panels" | "sample" | "partial"> {
  const isDone = (condition: Condition, item: StudyItem) => box.seriesOf(condition, item).draws.length >= draws;
  const conditions = planned.filter((condition) => isDone(condition, whole[0]!));
  if (conditions.length === 0) {
    throw new InputError("Time ran out before a dossier was finished. The same command goes on from there.");
  }
  const sample = whole.filter((item) => conditions.every((condition) => isDone(condition, item)));
  const panels = [...Map.groupBy(conditions, ({ settings }) => settings).values()];
  return { panels, sample, partial: conditions.length < planned.length || sample.length < whole.length };
}

async function examine(
  conditions: Condition[],
  process: JurorProcess,
  session: Session,
): Promise<Study["qualifications"]> {
  const qualifications: Study["qualifications"] = new Map();
  for (const condition of conditions) {
    const qualification = await qualify(process, condition.juror, {
      settings: condition.settings,
      memory: session.store.juryMemory,
      onProgress: ({ model, done, total }) => session.progress(`Qualifying ${model}: ${done} of at most ${total}`),
    });
    qualifications.set(condition, qualification);
  }
  return qualifications;
}

function inputsOf(frozen: FrozenDossiers, { variations, seeds }: Design, jurors: Juror[], sample: StudyItem[]): Inputs {
  const factors = Object.keys(variations[0]!) as (keyof JurorSettings)[];
  return {
    digests: { ...frozen.digests, dossiers: digestOfValue(sample) },
    models: jurors.map(({ name, digest }) => ({ name, digest })),
    seeds: [...new Set(seeds)],
    settings: Object.fromEntries(factors.map((factor) => [factor, [...new Set(variations.map((it) => it[factor]))]])),
  };
}
