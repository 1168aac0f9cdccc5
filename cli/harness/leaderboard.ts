import type { Command } from "commander";
import { buildLeaderboard } from "../../core/harness/leaderboard.ts";
import { leaderboardMarkdown } from "../../reports/harness/markdown.ts";
import { leaderboardPage } from "../../reports/harness/page.ts";
import { leaderboardCsv, leaderboardJson } from "../../reports/harness/rows.ts";
import { addReport } from "./reporting.ts";

export function register(program: Command): void {
  const command = program.command("leaderboard").description("rank the agents in a folder of runs");
  addReport(command, buildLeaderboard, {
    markdown: leaderboardMarkdown,
    json: leaderboardJson,
    csv: leaderboardCsv,
    html: leaderboardPage,
  });
}
