import type { Command } from "commander";
import { linksPage } from "../../reports/paper.ts";
import { PAPER_HELP, paperNamed } from "../options/paper.ts";
import { examples } from "../terminal/program.ts";
import { formatOption, type ListOptions, printAs } from "../output/report.ts";
import { addDownloadOptions, type DownloadOptions } from "../options/submission.ts";

const EXAMPLES = examples(
  "reprojury links paper.pdf",
  "reprojury links arXiv:2104.08821 --format json",
);

export function register(program: Command): void {
  const command = program.command("links")
    .summary("find the links to a paper's code and data")
    .description("Find a paper's links, and tell the authors' own material from what they cite. None is followed.")
    .argument("<paper>", PAPER_HELP)
    .option("--all", "list the other links too, as JSON always does")
    .addOption(formatOption());
  addDownloadOptions(command).addHelpText("after", EXAMPLES).action(links);
}

async function links(named: string, options: ListOptions & DownloadOptions & { all?: boolean }): Promise<void> {
  const { outline, links, paper: { warnings } } = await paperNamed(named, options);
  printAs(options, { paper: outline.name, links, warnings }, (screen) => linksPage(outline, links, screen, options));
}
