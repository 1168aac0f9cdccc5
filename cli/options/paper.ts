import { obtainPaper } from "../../agents/check/gather.ts";
import type { ReadPaper } from "../../agents/check/reader/paper-client.ts";
import { Trace } from "../../core/system/trace.ts";
import { printNote } from "../output/print.ts";
import { type DownloadOptions, submissionOf } from "./submission.ts";

export const PAPER_HELP = "a PDF, LaTeX, Markdown or Word file, an arXiv id, or the address of a PDF";

/** Reads the paper, and prints its warnings. */
export async function paperNamed(
  named: string,
  options: DownloadOptions,
  view?: { withMarkdown: boolean },
): Promise<ReadPaper> {
  const read = await obtainPaper(named, submissionOf(named, options), Trace.start("read"), view);
  for (const { message } of read.paper.warnings) printNote(`Warning: ${message}`);
  return read;
}
