import "./stray-failures.ts";
import { mask, secretValuesIn, setKnownValues } from "../../../core/sensitive/masking.ts";
import { outlineOf } from "../../../core/paper/excerpt.ts";
import { linksOf } from "../../../core/paper/links/links.ts";
import { openPaper } from "../../../core/paper/open.ts";
import { markdownOf } from "../../../core/paper/structure.ts";
import { serveSupervisor } from "../../../core/sandbox/agent-process.ts";
import type { PaperReaderCalls } from "./paper-client.ts";

const calls: PaperReaderCalls = {
  async read({ path, name, withMarkdown }) {
    const paper = await openPaper(path, name);
    setKnownValues(secretValuesIn(paper.blocks));
    const markdown = withMarkdown ? mask(markdownOf(paper.blocks)) : undefined;
    return { paper, outline: outlineOf(paper), links: linksOf(paper), markdown };
  },
};
serveSupervisor(calls);
