import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { buildLeaderboard } from "../../../core/model/harness/leaderboard.ts";
import { leaderboardMarkdown, summaryMarkdown } from "../../../reports/harness/markdown.ts";
import { leaderboardPage } from "../../../reports/harness/page.tsx";
import { leaderboardCsv, leaderboardJson } from "../../../reports/harness/rows.ts";
import { summaryText } from "../../../reports/harness/text.ts";
import { stepsOf } from "../../../reports/harness/transcript.ts";
import { records } from "../../support/harness.ts";

const HOSTILE = '=1+1|<img src="x">';
const board = buildLeaderboard([
  ...records(HOSTILE, "t", "++"),
  ...records("b", "t", "+x"),
  ...records("b", "<b>", "xx"),
], { vote: true });

Deno.test("an agent's name stays text in every format", () => {
  assert.equal(JSON.parse(leaderboardJson(board))[0].agent, HOSTILE);
  assert.equal(parse(leaderboardCsv(board), { columns: true })[0].agent, `'${HOSTILE}`);
  assert.ok(leaderboardMarkdown(board).includes('| \\=1+1\\|\\<img src="x"\\> |'));
  assert.ok(summaryMarkdown(board.overall).includes("| \\<b\\> | 2 | 0 | no | fail |"));
  assert.doesNotMatch(leaderboardPage(board), /<img|<b>/);
});

Deno.test("the page loads nothing, and shows the figures and warnings", () => {
  const page = leaderboardPage(board);
  assert.doesNotMatch(page, /<script|<link|href=|url\(|@import|https?:|NaN|undefined/);
  for (
    const text of [
      "25.0%",
      'class="flaky">1 of 2',
      "not run",
      "did not all run the same tasks",
      "6 of 6 runs had no sandbox",
    ]
  ) {
    assert.ok(page.includes(text), text);
  }
});

Deno.test("the table starts with the established columns, and a vote across agents is its last row", () => {
  const [head, ...rows] = parse(leaderboardCsv(board));
  assert.equal(
    head.slice(0, 9).join(),
    "agent,version,runs,passed,pass_rate,mean_duration_seconds,token_usage,model_cost_usd,interventions",
  );
  assert.equal(rows[1].slice(0, 9).join(), "b,unknown,4,1,0.25,2,40,2,0");
  assert.deepEqual([rows[2][0], rows[2][head.indexOf("majority_pass_rate")]], ["", "0.5"]);
});

Deno.test("a leaderboard names the agents that ran unconfined, and an unreported cost is not shown as free", () => {
  const board = buildLeaderboard([
    ...records("boxed", "a", "+", { sandbox: { gaps: [] } }),
    ...records("loose", "a", "+", { sandbox: { gaps: ["none"] }, telemetry: { agent_name: "loose" } }),
  ]);
  for (const render of [leaderboardPage, leaderboardMarkdown]) assert.match(render(board), /runs of: loose\./);
  assert.deepEqual(leaderboardPage(board).match(/(?<="Cost">)[^<]+/g), ["$0.50", "n/a"]);
  assert.deepEqual(board.standings.map(({ summary }) => summary.cost_per_pass_usd), [0.5, null]);
});

Deno.test("every format shows errors beside the rate", () => {
  const errors = records("a", "u", "ee", {
    status: "infrastructure_error",
    failure_taxonomy: ["rate_limit"],
    tags: ["\x1b"],
  });
  const board = buildLeaderboard([...records("a", "t", "+"), ...errors]);
  for (
    const text of [
      leaderboardPage(board),
      leaderboardMarkdown(board),
      summaryMarkdown(board.overall),
      summaryText(board.overall),
    ]
  ) {
    assert.match(text, /leaves out 2 errors .*2 rate limit.* 33\.3%/);
  }
  assert.match(summaryText(board.overall), /^2 tasks +1 +0 +2 +100\.0% +n\/a\n {2}tag \\x1b +0 +0 +2 /m);
  assert.equal(parse(leaderboardCsv(board), { columns: true })[0].errors, "2");
});

Deno.test("a transcript's messages are read in any usual shape, and other lines stay as they are", () => {
  const lines = [
    '{"role":"assistant","content":[{"type":"text","text":"Hi"}],"name":"a","audio":null}',
    "plain",
    '{"cut',
  ];
  assert.deepEqual(stepsOf(lines.join("\n")), [{ role: "assistant", text: "Hi\nname: a" }, {
    role: "",
    text: 'plain\n{"cut',
  }]);
});
