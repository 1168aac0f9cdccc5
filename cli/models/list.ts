import { DEFAULT_READER } from "../../agents/check/jury/defaults.ts";
import { type ListedModel, listWithStandings } from "../../agents/models/list.ts";
import { findModel } from "../../core/ollama/names.ts";
import { sizeText } from "../../core/system/words.ts";
import { openStore } from "../../core/store/store.ts";
import { Page } from "../../reports/layout.ts";
import { plural } from "../../reports/wording.ts";
import { connect, type RemoteOption } from "./ollama.ts";
import { type ListOptions, printAs } from "../output/report.ts";
import { storePath } from "../options/store.ts";

const BALLOTS = {
  "qualified": "count",
  "advisory": "advisory",
  "untested": "not examined yet",
  "cloud": "refused without --allow-cloud",
  "cannot-vote": "none: it cannot chat",
};

export async function runList(options: RemoteOption & ListOptions): Promise<void> {
  using server = await connect(options);
  using store = openStore(storePath(options));
  const rows = await listWithStandings(server, store.juryMemory);
  const isSetUp = findModel(rows, DEFAULT_READER.name) !== undefined;
  printAs(options, { schema_version: 1, host: server.host.url, models: rows }, (screen) => {
    const page = new Page(screen);
    if (rows.length === 0) page.add(`Ollama at ${server.host.url} has no models.`);
    else page.addTable([["MODEL", "SIZE", "DIGEST", "BALLOTS"], ...rows.map(cellsOf)]);
    return isSetUp
      ? page
      : page.gap().add(`The default jury lacks ${DEFAULT_READER.name}. Run: reprojury models setup`);
  });
}

function cellsOf(row: ListedModel): string[] {
  const { name, default_jury, bytes, digest, status, qualification: exam, paper_qualification: onPapers } = row;
  const reads = row.questions?.passed.length;
  return [
    default_jury ? `${name} (default)` : name,
    sizeText(bytes),
    digest.slice(0, 12),
    BALLOTS[status] +
    (reads && !exam?.qualified
      ? ` on ${plural(reads, "question")}`
      : exam
      ? ` (right on ${exam.right} of ${exam.asked} cases)`
      : "") +
    (onPapers ? `; on papers: ${BALLOTS[onPapers.qualified ? "qualified" : "advisory"]}` : ""),
  ];
}
