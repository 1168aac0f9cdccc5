/** Matches a paper's numbers to the outputs that its package ships, which stand in for regenerated ones. */
import { basename, relative } from "node:path";
import { readPaper } from "../../agents/check/reader/paper-client.ts";
import { compare } from "../../agents/reproduce/compare/compare.ts";
import type { SuiteResult } from "../../core/model/bench/result.ts";
import { CLAIM_STATUSES } from "../../core/model/outputs.ts";
import { countColumn, textColumns } from "../running/figures.ts";
import { shippedOutputs } from "./shipped.ts";

export async function measureClaims(folder: string, paperPath: string): Promise<SuiteResult> {
  const { paper } = await readPaper({ path: paperPath, name: basename(paperPath) });
  const written = shippedOutputs(folder).map(({ path }) => path).filter((path) => path !== relative(folder, paperPath));
  const { claims } = await compare({ shipped: folder, expected: [], produced: folder, written, paper });
  return {
    key: "claims",
    title: `The numbers of ${basename(paperPath)} in ${written.length} outputs of ${basename(folder)}`,
    figures: [
      { ...countColumn("numbers", "Numbers in the paper"), value: claims.length },
      ...CLAIM_STATUSES.map((status) => ({
        ...countColumn(status, status),
        value: claims.filter((claim) => claim.status === status).length,
      })),
    ],
    tables: [{
      key: "claims",
      title: "To be read, as only a reader can tell a wrong match",
      columns: textColumns({
        text: "Paper",
        status: "Status",
        reported: "Reported",
        found: "Found",
        path: "Output",
        where: "Place",
      }),
      rows: claims.filter(({ found }) => found !== null).map((claim) => ({ ...claim })),
      layout: "records",
    }],
    charts: [],
    notes: ["Shipped outputs stand in for regenerated ones. No package was run."],
    inputs: { digests: { paper: `sha256:${paper.files[0]!.sha256}` }, models: [], seeds: [], settings: {} },
  };
}
