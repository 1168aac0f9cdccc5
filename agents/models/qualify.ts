import { InputError } from "../../core/system/errors.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import type { OllamaHost } from "../../core/ollama/host.ts";
import { QUESTIONS } from "../../criteria/questions/questions.ts";
import type { Juror } from "../check/jury/deliberate.ts";
import { DEFAULT_SETTINGS, DEFAULT_TIMEOUT_SECONDS } from "../check/jury/defaults.ts";
import { JurorProcess } from "../check/jury/juror-process.ts";
import { choosePanel, refuseCloudNames } from "../check/jury/panel.ts";
import { casesOn, ReaderExam, type ReaderQualification } from "../check/jury/passages/examine.ts";
import { type Examination, mayJudge, type Qualification, qualify, standing } from "../check/jury/qualify.ts";

export interface QualifyRequest extends Omit<Examination, "settings"> {
  host: OllamaHost;
  allowCloud?: boolean;
  timeoutSeconds?: number;
  /** Only these questions on passages, and no whole criteria. */
  questions?: string[];
}

/** `qualified` and the figures beside it are those on whole criteria. */
export interface ModelQualification extends Qualification {
  fingerprint?: string;
  questions: ReaderQualification[];
}

/** Examines the named models, or else the default jury, one after another. */
export async function* qualifyModels(names: string[], request: QualifyRequest): AsyncGenerator<ModelQualification> {
  const { host, allowCloud = false, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = request;
  const unknown = request.questions?.find((id) => casesOn(id).length === 0);
  if (unknown !== undefined) {
    throw new InputError(`There are no cases on "${unknown}". The questions are ${examinedQuestions().join(", ")}.`);
  }
  refuseCloudNames(names, allowCloud);
  await using process = new JurorProcess(host, { timeoutSeconds });
  const panel = await choosePanel(process, names, allowCloud);
  if (panel.length === 0) {
    throw new InputError("The default jury is not installed. Run `reprojury models setup`, or name a model.");
  }
  for (const juror of panel) {
    yield await examine(process, juror, request).catch((error: unknown) => {
      throw error instanceof OllamaFault ? new InputError(`${error.message} The answers so far are kept.`) : error;
    });
  }
}

/** A model that may judge whole criteria reads no passages, and so is not examined on them. */
async function examine(process: JurorProcess, juror: Juror, request: QualifyRequest): Promise<ModelQualification> {
  const { scope, full, questions } = request;
  const examination = { ...request, settings: DEFAULT_SETTINGS };
  const onCriteria = !questions && (mayJudge(juror) || full || scope)
    ? await qualify(process, juror, examination)
    : standing(juror, examination);
  const exam = new ReaderExam(juror, request.memory);
  const taken = new Map<string, ReaderQualification>();
  for (const id of questions ?? (scope || onCriteria.qualified ? [] : examinedQuestions())) {
    for (let wording = 1; wording <= (full ? QUESTIONS.get(id)!.wordings.length : 1); wording++) {
      const result = await exam.take(process, id, wording, request);
      taken.set(result.prompts, result);
    }
  }
  return {
    ...onCriteria,
    qualified: onCriteria.qualified ?? false,
    fingerprint: juror.fingerprint,
    questions: exam.standings().map((known) => taken.get(known.prompts) ?? known),
  };
}

function examinedQuestions(): string[] {
  return [...QUESTIONS.keys()].filter((id) => casesOn(id).length > 0);
}
