import { DEFAULT_JURY } from "../../agents/check/jury/defaults.ts";
import { type ListedModel, listWithStandings } from "../../agents/models/list.ts";
import { sizeText } from "../../core/system/words.ts";
import { openStore } from "../../core/store/store.ts";
import { Page } from "../../reports/layout.ts";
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
  const missing = DEFAULT_JURY.length - rows.filter(({ default_jury }) => default_jury).length;
  printAs(options, { schema_version: 1, host: server.host.url, models: rows }, (screen) => {
    const page = new Page(screen);
    if (rows.length === 0) page.add(`Ollama at ${server.host.url} has no models.`);
    else page.addTable([["MODEL", "SIZE", "DIGEST", "BALLOTS"], ...rows.map(cellsOf)]);
    if (missing === 0) return page;
    return page.gap().add(
      `The default jury lacks ${missing} of its ${DEFAULT_JURY.length} models. Run: reprojury models setup`,
    );
  });
}

function cellsOf(row: ListedModel): string[] {
  const { name, default_jury, bytes, digest, status, qualification: exam, paper_qualification: onPapers } = row;
  return [
    default_jury ? `${name} (default)` : name,
    sizeText(bytes),
    digest.slice(0, 12),
    BALLOTS[status] + (exam ? ` (right on ${exam.right} of ${exam.asked} cases)` : "") +
    (onPapers ? `; on papers: ${BALLOTS[onPapers.qualified ? "qualified" : "advisory"]}` : ""),
  ];
}
