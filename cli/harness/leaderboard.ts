import type { Command } from "commander";
import { buildLeaderboard } from "../../core/model/harness/leaderboard.ts";
import { leaderboardMarkdown } from "../../reports/harness/markdown.ts";
import { leaderboardPage } from "../../reports/harness/page.tsx";
import { leaderboardCsv, leaderboardJson } from "../../reports/harness/rows.ts";
import { examples } from "../terminal/program.ts";
import { addReport } from "./reporting.ts";

export function register(program: Command): void {
  const command = program.command("leaderboard").description("rank the agents in a folder of runs").addHelpText(
    "after",
    examples("reprojury leaderboard runs --format html --output leaderboard.html"),
  );
  addReport(command, buildLeaderboard, {
    markdown: leaderboardMarkdown,
    json: leaderboardJson,
    csv: leaderboardCsv,
    html: leaderboardPage,
  });
}
