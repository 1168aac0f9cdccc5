import { DEFAULT_JURY, DEFAULT_SETTINGS } from "../../agents/jury/defaults.ts";
import { type Qualification, standing } from "../../agents/jury/qualify.ts";
import type { JuryMemory } from "../../core/jury.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import { listModels, traitsOf } from "../../core/ollama/models.ts";
import { findModel, type InstalledModel } from "../../core/ollama/names.ts";
import type { OllamaServer } from "../../core/ollama/server.ts";
import { sizeText } from "../../core/sources/fault.ts";
import { openStore } from "../../core/store/store.ts";
import { Page } from "../../reports/layout.ts";
import { connect, type RemoteOption } from "../ollama.ts";
import { type ListOptions, printAs } from "../report-output.ts";
import { storePath } from "../store-option.ts";

const LOOKUP_SECONDS = 10;

const BALLOTS = {
  "qualified": "count",
  "advisory": "advisory",
  "untested": "not examined yet",
  "cloud": "refused without --allow-cloud",
  "cannot-vote": "none: it cannot chat",
};

interface Standing {
  status: keyof typeof BALLOTS;
  qualification: Qualification | null;
  /** Once the model has been examined on papers too. */
  paper_qualification?: Qualification;
}

type Row = InstalledModel & Standing & { default_jury: boolean };

export async function runList(options: RemoteOption & ListOptions): Promise<void> {
  using server = await connect(options);
  const installed = await listModels(server, LOOKUP_SECONDS);
  using store = openStore(storePath(options));
  const defaults = DEFAULT_JURY.map(({ name }) => findModel(installed, name));
  const rows: Row[] = await Promise.all(installed.map(async (model) => ({
    ...model,
    default_jury: defaults.includes(model),
    ...await standingOf(server, model, store.juryMemory),
  })));
  const missing = defaults.filter((model) => !model).length;
  printAs(options, { schema_version: 1, host: server.host.url, models: rows }, (screen) => {
    const page = new Page(screen);
    if (rows.length === 0) page.add(`Ollama at ${server.host.url} has no models.`);
    else page.addTable([["MODEL", "SIZE", "DIGEST", "BALLOTS"], ...rows.map(cellsOf)]);
    if (missing === 0) return page;
    return page.gap().add(
      `The default jury lacks ${missing} of its ${defaults.length} models. Run: reprojury models setup`,
    );
  });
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
  if (qualification.qualified === undefined) return { status: "untested", qualification: null, paper_qualification };
  return { status: qualification.qualified ? "qualified" : "advisory", qualification, paper_qualification };
}

function cellsOf(row: Row): string[] {
  const { name, default_jury, bytes, digest, status, qualification: exam, paper_qualification: onPapers } = row;
  return [
    default_jury ? `${name} (default)` : name,
    sizeText(bytes),
    digest.slice(0, 12),
    BALLOTS[status] + (exam ? ` (right on ${exam.right} of ${exam.asked} cases)` : "") +
    (onPapers ? `; on papers: ${BALLOTS[onPapers.qualified ? "qualified" : "advisory"]}` : ""),
  ];
}
