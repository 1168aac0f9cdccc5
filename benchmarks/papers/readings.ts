import { basename } from "node:path";
import { BENCHMARK_STAMP } from "../../agents/check/request.ts";
import { runCheck } from "../../agents/check/run.ts";
import { readPaper } from "../../agents/check/reader/paper-client.ts";
import { InputError } from "../../core/system/errors.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import type { Places } from "../loading/lay-out.ts";
import type { Session } from "../running/session.ts";
import { locatePaper } from "./locate.ts";
import type { ListedPaper, PaperSet } from "./sets.ts";

/** What the product made of a paper. */
export interface Reading {
  paper: ListedPaper;
  digest: string;
  /** The addresses that it takes for the authors' own, the likeliest first. */
  links: string[];
  /** On the criteria that have labels, if any has. */
  report?: CheckReport;
}

/** Reads each paper as `reprojury links` does, and judges it as `reprojury check --no-follow` does. */
export async function readPapers(
  { papers, totalsOnly }: PaperSet,
  { only, mirror, cache }: Places & { only?: string[] },
  session: Session,
): Promise<Reading[]> {
  const store = totalsOnly ? IN_MEMORY : session.storePath;
  const criteriaOf = ({ labels }: ListedPaper): string[] =>
    labels.filter(({ label, criterion }) => label !== "skip" && (only?.includes(criterion) ?? true))
      .map(({ criterion }) => criterion);
  const scored = papers.filter((paper) => criteriaOf(paper).length > 0 || (paper.links && !only));
  if (scored.length === 0) {
    throw new InputError("There is nothing to score. Give labels with --labels, or add the column artifact_links.");
  }
  const readings: Reading[] = [];
  for (const [index, paper] of scored.entries()) {
    session.progress(`Reading paper ${index + 1} of ${scored.length}${totalsOnly ? "" : `: ${paper.name}`}`);
    const criteria = criteriaOf(paper);
    const read = async (): Promise<Omit<Reading, "paper">> => {
      const path = await locatePaper(paper, { mirror, cache });
      const { outline, links } = await readPaper({ path, name: basename(path) });
      const request = { source: path, follow: false, rulesOnly: true, only: criteria, store, stamp: BENCHMARK_STAMP };
      return {
        digest: outline.sha256,
        links: links.filter(({ role }) => role === "artifact").map(({ url }) => url),
        ...criteria.length > 0 && { report: (await runCheck(request)).report },
      };
    };
    const identity = {
      step: "paper",
      commit: paper.commit,
      path: paper.path,
      criteria,
      code: session.codeDigest,
      store,
    };
    // A loose file may have been edited since the run that was interrupted.
    readings.push({ paper, ...paper.commit ? await session.step(identity, read) : await read() });
  }
  return readings;
}
