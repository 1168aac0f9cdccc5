import type { Command } from "commander";
import { summarize } from "../../core/model/harness/summary.ts";
import { jsonText } from "../../reports/escape.ts";
import { summaryMarkdown } from "../../reports/harness/markdown.ts";
import { examples } from "../terminal/program.ts";
import { addReport } from "./reporting.ts";

export function register(program: Command): void {
  const command = program.command("summarize").description("give the pass rate, flaky tasks, time and cost of runs")
    .addHelpText("after", examples("reprojury summarize runs"));
  addReport(command, summarize, { markdown: summaryMarkdown, json: jsonText });
}
