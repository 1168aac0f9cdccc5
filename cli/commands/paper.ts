import { type Command, Option } from "commander";
import { jsonText, terminalLines } from "../../reports/escape.ts";
import { outlinePage } from "../../reports/paper.ts";
import { print, screenOf } from "../output/print.ts";
import { PAPER_HELP, paperNamed } from "../options/paper.ts";
import { examples } from "../terminal/program.ts";
import { addDownloadOptions, type DownloadOptions } from "../options/submission.ts";

const FORMATS = ["text", "markdown", "json"] as const;

const EXAMPLES = examples(
  "reprojury paper paper.pdf",
  "reprojury paper main.tex --format markdown > paper.md",
);

export function register(program: Command): void {
  const command = program.command("paper")
    .summary("show a paper as a check reads it")
    .description("Show a paper as a check reads it: its title, summary and sections, or all its text as Markdown.")
    .argument("<paper>", PAPER_HELP)
    .addOption(new Option("--format <format>", "how to print it").choices(FORMATS).default("text"));
  addDownloadOptions(command).addHelpText("after", EXAMPLES).action(paper);
}

async function paper(named: string, options: DownloadOptions & { format: typeof FORMATS[number] }): Promise<void> {
  const { outline, links, markdown = "", paper: { warnings } } = await paperNamed(named, options, {
    withMarkdown: options.format !== "text",
  });
  if (options.format === "json") print(jsonText({ ...outline, links, markdown, warnings }));
  else print(options.format === "markdown" ? terminalLines(markdown) : String(outlinePage(outline, screenOf())));
}
