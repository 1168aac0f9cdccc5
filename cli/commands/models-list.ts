import { DEFAULT_JURY, DEFAULT_SETTINGS } from "../../agents/jury/defaults.ts";
import { type Qualification, standing } from "../../agents/jury/qualify.ts";
import type { JuryMemory } from "../../core/jury.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import { listModels, traitsOf } from "../../core/ollama/models.ts";
import { findModel, type InstalledModel } from "../../core/ollama/names.ts";
import type { OllamaServer } from "../../core/ollama/server.ts";
import { openStore } from "../../core/store/store.ts";
import { jsonText, terminalText } from "../../reports/escape.ts";
import { print } from "../output.ts";
import { type StoreOption, storePath } from "../store-option.ts";
import { connect, say, type ServerOptions, sizeText } from "./models-shared.ts";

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

export async function runList(options: ServerOptions & StoreOption & { format?: string }): Promise<void> {
  using server = await connect(options);
  const installed = await listModels(server, LOOKUP_SECONDS);
  using store = openStore(storePath(options));
  const defaults = DEFAULT_JURY.map(({ name }) => findModel(installed, name));
  const rows: Row[] = await Promise.all(installed.map(async (model) => ({
    ...model,
    default_jury: defaults.includes(model),
    ...await standingOf(server, model, store.juryMemory),
  })));
  if (options.format === "json") return print(jsonText({ schema_version: 1, host: server.host.url, models: rows }));

  say(rows.length > 0 ? table(rows) : `Ollama at ${server.host.url} has no models.`);
  const missing = defaults.filter((model) => !model).length;
  if (missing > 0) {
    say(`\nThe default jury lacks ${missing} of its ${defaults.length} models. Run: reprojury models setup`);
  }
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

function table(rows: Row[]): string {
  const cells = [
    ["MODEL", "SIZE", "DIGEST", "BALLOTS"],
    ...rows.map(({ name, default_jury, bytes, digest, status, qualification: exam, paper_qualification: onPapers }) =>
      [
        default_jury ? `${name} (default)` : name,
        sizeText(bytes),
        digest.slice(0, 12),
        BALLOTS[status] + (exam ? ` (right on ${exam.right} of ${exam.asked} cases)` : "") +
        (onPapers ? `; on papers: ${BALLOTS[onPapers.qualified ? "qualified" : "advisory"]}` : ""),
      ].map(terminalText)
    ),
  ];
  const width = (column: number): number => Math.max(...cells.map((row) => row[column]!.length));
  return cells.map((row) => row.map((cell, column) => cell.padEnd(width(column))).join("  ").trimEnd()).join("\n");
}
