import type { Scope } from "../../../core/model/criterion.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import type { Dossier, JurorSettings, JuryMemory, JuryProgress } from "../../../core/model/jury.ts";
import { OllamaFault } from "../../../core/ollama/fault.ts";
import type { Vote } from "../../../core/model/verdict.ts";
import { CRITERIA_VERSION } from "../../../criteria/catalogue.ts";
import { QUALIFICATION_CASES } from "../../../criteria/qualification/cases.ts";
import { MIN_JUDGE_SIZE } from "./defaults.ts";
import { type BallotOrder, type Juror, openingQuestion } from "./deliberate.ts";
import { type Score, score } from "./exam.ts";
import type { JurorProcess } from "./juror-process.ts";

interface CaseResult {
  id: string;
  vote: Vote;
  seconds: number;
}

export interface Qualification extends Score {
  model: string;
  digest: string;
  scope: Scope;
  criteria_version: string;
  seconds: number;
  answers: { id: string; lean: string; answer: string; vote: Vote }[];
}

export interface Examination {
  /** Default: `artifact`. */
  scope?: Scope;
  settings: JurorSettings;
  memory: JuryMemory;
  /** Ask every case, even once the result is certain. */
  full?: boolean;
  /** Forget what the model answered before. */
  again?: boolean;
  onProgress?(progress: JuryProgress): void;
}

/** What is known of a model without asking it anything. `qualified` is undefined until it has answered enough. */
export function standing(juror: Juror, { settings, memory, scope = "artifact" }: Examination): Qualification {
  return qualificationOf(juror, scope, recallResults(memory, memoryKey(juror, scope, settings)));
}

/** Puts the known-answer cases to a model. Each answer is kept at once, so a later call goes on from there. */
export async function qualify(process: JurorProcess, juror: Juror, examination: Examination): Promise<Qualification> {
  const { settings, memory, full, again, onProgress, scope = "artifact" } = examination;
  const key = memoryKey(juror, scope, settings);
  const results = again ? [] : recallResults(memory, key);
  const orders = ordersFor(juror, scope, settings);
  while (true) {
    const soFar = qualificationOf(juror, scope, results);
    const { asked: done, cases: total } = soFar;
    if (done === total || (soFar.qualified !== undefined && !full)) return soFar;
    const order = orders[done]!;
    const secondsLeft = done > 0 ? Math.round(soFar.seconds / done * (total - done)) : null;
    onProgress?.({
      stage: "qualifying",
      model: juror.name,
      criterion: order.dossier.criterion.id,
      done,
      total,
      secondsLeft,
    });
    results.push({ id: QUALIFICATION_CASES[scope][done]!.id, ...await answerCase(process, order) });
    memory.remember("qualification", key, [...results]);
  }
}

/** Whether it is worth examining on whole criteria unasked. */
export function mayJudge({ size = Infinity }: Juror): boolean {
  return size >= MIN_JUDGE_SIZE;
}

/** Reads on from "qualifies". */
export function forScope({ scope }: Qualification): string {
  return scope === "paper" ? " for papers" : "";
}

/** The cases are open findings, so a model that beats their leans has not shown that it beats a settled rule. */
export function isExamined({ finding }: Dossier): boolean {
  return !finding.settled;
}

async function answerCase(process: JurorProcess, order: BallotOrder): Promise<Omit<CaseResult, "id">> {
  try {
    const { ballot, calls } = await process.vote(order);
    return { vote: ballot.vote, seconds: calls.reduce((sum, call) => sum + call.seconds, 0) };
  } catch (error) {
    if (error instanceof OllamaFault && error.kind === "overflow") return { vote: "unreadable", seconds: 0 };
    throw error;
  }
}

function ordersFor(juror: Juror, scope: Scope, settings: JurorSettings): BallotOrder[] {
  return QUALIFICATION_CASES[scope].map(({ dossier }, index) => ({
    dossier,
    juror,
    seed: index + 1,
    settings: { ...settings, logprobs: false },
  }));
}

/** Hashing the very questions means that no change to a prompt, an option or a case can be overlooked. */
function memoryKey(juror: Juror, scope: Scope, settings: JurorSettings): string {
  const questions = ordersFor(juror, scope, settings).map(openingQuestion);
  return sha256Hex(JSON.stringify([juror.digest, CRITERIA_VERSION, settings.searches, questions]));
}

function recallResults(memory: JuryMemory, key: string): CaseResult[] {
  return [...memory.recall("qualification", key) as CaseResult[] | undefined ?? []];
}

function qualificationOf({ name, digest }: Juror, scope: Scope, results: CaseResult[]): Qualification {
  const keys = QUALIFICATION_CASES[scope].map(({ dossier, answer }) => ({ lean: dossier.finding.lean, answer }));
  return {
    model: name,
    digest,
    scope,
    criteria_version: CRITERIA_VERSION,
    ...score(keys, results.map(({ vote }) => vote)),
    seconds: Math.round(results.reduce((sum, { seconds }) => sum + seconds, 0) * 10) / 10,
    answers: results.map(({ id, vote }, index) => ({ id, ...keys[index]!, vote })),
  };
}
