/** Ollama's models, and whether the ballots of each count. */
import type { JuryMemory } from "../../core/model/jury.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import { listModels, traitsOf } from "../../core/ollama/models.ts";
import { findModel, type InstalledModel } from "../../core/ollama/names.ts";
import type { OllamaServer } from "../../core/ollama/server.ts";
import { DEFAULT_JURY, DEFAULT_SETTINGS } from "../check/jury/defaults.ts";
import { questionsPassed, ReaderExam } from "../check/jury/passages/examine.ts";
import { type Qualification, standing } from "../check/jury/qualify.ts";

const LOOKUP_SECONDS = 10;

interface Standing {
  status: "qualified" | "advisory" | "untested" | "cloud" | "cannot-vote";
  qualification: Qualification | null;
  /** Once the model has been examined on papers too. */
  paper_qualification?: Qualification;
  /** The questions on passages where its ballots count, and where they do not. */
  questions?: { passed: string[]; failed: string[] };
}

export type ListedModel = InstalledModel & Standing & { default_jury: boolean };

export async function listWithStandings(server: OllamaServer, memory: JuryMemory): Promise<ListedModel[]> {
  const installed = await listModels(server, LOOKUP_SECONDS);
  const defaults = DEFAULT_JURY.map(({ name }) => findModel(installed, name));
  return await Promise.all(installed.map(async (model) => ({
    ...model,
    default_jury: defaults.includes(model),
    ...await standingOf(server, model, memory),
  })));
}

/** Asks nothing about a cloud model, since the server may pass the question on. */
async function standingOf(server: OllamaServer, model: InstalledModel, memory: JuryMemory): Promise<Standing> {
  if (model.cloud) return { status: "cloud", qualification: null };
  const traits = await traitsOf(server, model.name, LOOKUP_SECONDS).catch((error: unknown) => {
    if (!(error instanceof OllamaFault) || error.kind === "unreachable" || error.kind === "timeout") throw error;
  });
  if (!traits?.chats) return { status: "cannot-vote", qualification: null };
  const qualification = standing({ ...model, ...traits }, { settings: DEFAULT_SETTINGS, memory });
  const onPapers = standing({ ...model, ...traits }, { settings: DEFAULT_SETTINGS, memory, scope: "paper" });
  const paper_qualification = onPapers.qualified === undefined ? undefined : onPapers;
  const questions = questionsPassed(new ReaderExam({ ...model, ...traits }, memory).standings());
  const known = qualification.qualified === undefined ? null : qualification;
  const counts = qualification.qualified || questions.passed.length > 0;
  const status = counts ? "qualified" : known || questions.failed.length > 0 ? "advisory" : "untested";
  return { status, qualification: known, paper_qualification, questions };
}
