import { dirname } from "node:path";
import { locateSource } from "../../../core/package/source.ts";
import { paperFormOf } from "../../../core/paper/source.ts";
import type { Paper, PaperLink, PaperOutline } from "../../../core/paper/types.ts";
import { withinSeconds } from "../../../core/system/timeouts.ts";
import { startAgent } from "../../../core/sandbox/agent-process.ts";
import { grantOnly, type Grants } from "../../../core/sandbox/grants.ts";
import { readerV8Flags, type Source } from "./client.ts";

/** The longest real papers take a tenth of it on two slow cores. */
const MAX_SECONDS = 180;

interface Reading {
  /** Not masked. It is only for the package reader. */
  paper: Paper;
  outline: PaperOutline;
  links: PaperLink[];
  markdown?: string;
}

export type PaperReaderCalls = {
  read(request: Source & { withMarkdown: boolean }): Promise<Reading>;
};

export interface ReadPaper extends Reading {
  grants: Grants;
}

/** Reads a paper in a process that may read nothing else. Throws `InputError` if there is none, or it does not open. */
export async function readPaper(source: Source, { withMarkdown = false } = {}): Promise<ReadPaper> {
  const { path } = locateSource(source.path, "paper's file");
  // LaTeX and Markdown name their other files, such as the bibliography, by paths from their own folder.
  const includes = /^(?:latex|markdown)$/.test(paperFormOf(source.name) ?? "");
  const grants = grantOnly({ read: [includes ? dirname(path) : path] });
  const entry = new URL("./paper-main.ts", import.meta.url);
  await using reader = startAgent<PaperReaderCalls>(entry, { name: "paper reader", grants, v8Flags: readerV8Flags() });
  const tooHeavy =
    `${source.name} was not read within ${MAX_SECONDS} s. Give a copy without its heaviest figures or tables.`;
  const reading = reader.call("read", { path, name: source.name, withMarkdown });
  return { ...await withinSeconds(MAX_SECONDS, tooHeavy, reading), grants };
}
