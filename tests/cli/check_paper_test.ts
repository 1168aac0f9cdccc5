import assert from "node:assert/strict";
import { runCheck } from "../../agents/check/run.ts";
import { ARTIFACT_COUNT, CORE_COUNT } from "../support/catalogue.ts";
import { finished, TIDEPOOL, workplace } from "../support/command-line.ts";
import { gitServer } from "../support/git-server.ts";
import { paperEndingWith, tidepoolFiles } from "../support/linked-paper.ts";
import { pdfOf } from "../support/pdf.ts";
import { rawServer, status } from "../support/retrieval.ts";

const FOLLOW = ["--rules-only", "--allow-private", "--cache", "cache"];
const linkingTo = (url) => paperEndingWith(`Our code and data are available at \`${url}\` for anyone to use.`);
const verdictOn = (report, id) => report.verdicts.find(({ criterion }) => criterion === id);
const outcomes = (report) => Object.fromEntries(report.verdicts.map(({ criterion, outcome }) => [criterion, outcome]));

Deno.test("one command goes from a PDF, by its link to a git server, to a stored report with every verdict", async () => {
  await using server = gitServer();
  const repository = server.add("ada/tidepool.git", tidepoolFiles());
  using user = workplace({ "paper.pdf": await linkingTo(repository.url) });
  const { code, stdout, stderr } = await user.run("check", "paper.pdf", ...FOLLOW, "--format", "json");
  assert.equal(code, 0, stderr);
  assert.equal(stderr.split("\n")[0], `Following ${repository.url}, from page 2 of the paper`);
  const report = JSON.parse(stdout);
  assert.equal(new Set(report.verdicts.map(({ criterion }) => criterion)).size, CORE_COUNT);
  assert.deepEqual(report.verdicts.filter(({ outcome }) => outcome === "undecided"), []);
  assert.deepEqual([report.paper.title, report.paper.pages], ["Snails in the tide pools of a cold coast", 2]);
  assert.equal(report.sources[0].revision, repository.git("rev-parse", "HEAD").trim());
  const { outcome, evidence: [{ path, page, quote }] } = verdictOn(report, "limitations-discussed");
  assert.deepEqual([outcome, path, page], ["pass", "paper.pdf", 2]);
  assert.match(quote, /one coast/);
  assert.equal(report.summaries.flatMap(({ subtopics }) => subtopics).length, report.plan.subtopics.length);

  const local = await user.json("check", TIDEPOOL, "--paper", "paper.pdf", "--rules-only");
  assert.deepEqual([local.package.digest, outcomes(local)], [report.package.digest, outcomes(report)]);
  assert.deepEqual(await user.json("evidence", "show", report.run_id), report);
  assert.equal((await user.json("evidence", "replay", report.run_id)).equal, true);
  const grants = JSON.parse((await user.run("evidence", "show", report.run_id, "--entry", "grants.json")).stdout);
  assert.deepEqual([grants["paper reader"].read, grants["paper reader"].net, grants.reader.net], [
    [user.path("paper.pdf")],
    [],
    [],
  ]);

  const asked = server.requests.length;
  const again = await user.json("check", "paper.pdf", ...FOLLOW, "--offline");
  assert.deepEqual([server.requests.length, again.since_last.same_files], [asked, true]);
});

Deno.test("code and data behind two links are checked as one package", async () => {
  await using server = gitServer();
  const data = server.add("counts.git", { "counts.csv": "pool,snails\n1,4\n2,9\n" });
  const code = server.add("fitting.git", {
    "README.md": "# Fitting\n\nRun `python fit.py`.\n",
    "fit.py": 'import pandas\npandas.read_csv("counts.csv")\n',
  });
  using user = workplace({
    "paper.pdf": await paperEndingWith(
      `Our data are available at \`${data.url}\` and our code is available at \`${code.url}\` too.`,
    ),
  });
  const report = await user.json("check", "paper.pdf", ...FOLLOW);
  const files = JSON.parse((await user.run("evidence", "show", "last", "--entry", "files.json")).stdout);
  assert.deepEqual(files.map(({ path }) => path), ["@counts/counts.csv", "README.md", "fit.py"]);
  assert.deepEqual(["data-available", "no-broken-references"].map((id) => verdictOn(report, id).outcome), [
    "pass",
    "pass",
  ]);
});

Deno.test("a paper's link to a private address is refused without connecting", async () => {
  await using server = gitServer();
  using user = workplace({ "paper.pdf": await linkingTo(server.add("tidepool.git", tidepoolFiles()).url) });
  const { code, stdout } = await user.run("check", "paper.pdf", "--rules-only", "--cache", "cache", "--format", "json");
  const { error, sources } = JSON.parse(stdout);
  assert.deepEqual([code, server.requests, sources[0].cause], [2, [], "private-address"]);
  assert.match(error.message, /--allow-private/);
});

for (
  const [fault, cause, says, answer] of [
    ["a 404", "not-found", /404|not found|no repository/i, "HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n"],
    [
      "a 429",
      "rate-limited",
      /429|too many|limit/i,
      "HTTP/1.1 429 Too Many\r\nretry-after: 86400\r\ncontent-length: 0\r\n\r\n",
    ],
    [
      "a cut connection",
      "unreachable",
      /cut|closed|broke/i,
      "HTTP/1.1 200 OK\r\ncontent-length: 9000\r\n\r\nPK\x03\x04",
    ],
  ]
) {
  Deno.test(`${fault} gives "could not retrieve" with the cause, and fails nothing in the package`, async () => {
    await using server = rawServer(() => answer);
    using user = workplace({ "paper.pdf": await linkingTo(`${server.origin}/package.zip`) });
    const { code, stdout, stderr } = await user.run("check", "paper.pdf", ...FOLLOW, "--format", "json");
    const report = JSON.parse(stdout);
    assert.deepEqual([code, report.sources[0].cause, report.bundle.stored], [2, cause, true]);
    assert.match(report.error.message, says);
    assert.match(stderr, /Error: Could not retrieve http.*\n.*--artifact/);
    const undecided = report.verdicts.filter(({ outcome }) => outcome === "undecided");
    assert.equal(undecided.length, ARTIFACT_COUNT);
    assert.ok(undecided.every(({ reason }) => reason.startsWith("Could not retrieve")));
    assert.equal(verdictOn(report, "limitations-discussed").outcome, "pass");
  });
}

Deno.test("where one part is out of reach, only what is wrong in plain sight fails", async () => {
  await using server = gitServer({ intercept: ({ url }) => url.includes("lost") ? status(404) : undefined });
  using user = workplace();
  const report = await user.json("check", TIDEPOOL, "--artifact", `${server.origin}/lost.git`, ...FOLLOW);
  assert.deepEqual(report.verdicts.filter(({ outcome }) => outcome === "fail").map(({ criterion }) => criterion), [
    "no-broken-references",
    "portable-paths",
  ]);
  assert.equal(verdictOn(report, "run-time").outcome, "undecided");
  assert.match(report.warnings.find(({ code }) => code === "not-retrieved").message, /^Could not retrieve .*lost/);
});

Deno.test("a paper without a link names the flags to pass, and each of them works", async () => {
  using user = workplace({ "paper.pdf": await paperEndingWith("The data will be released upon acceptance.") });
  const { code, stdout } = await user.run("check", "paper.pdf", "--rules-only");
  assert.equal(code, 2);
  assert.match(stdout, /Error: paper.pdf has no link.*--artifact.*--no-follow.*NOT JUDGED/s);
  assert.equal((await user.json("check", "paper.pdf", "--rules-only", "--no-follow")).verdicts.length, 20);
  assert.equal(
    (await user.json("check", "paper.pdf", "--rules-only", "--artifact", TIDEPOOL)).verdicts.length,
    CORE_COUNT,
  );
});

Deno.test("a scanned paper is named as such, and fails nothing", async () => {
  using user = workplace({ "scan.pdf": await pdfOf({ pages: [[], []] }) });
  const report = await user.json("check", TIDEPOOL, "--paper", "scan.pdf", "--rules-only");
  assert.equal(report.paper.illegible, "scanned");
  assert.equal(report.verdicts.filter(({ outcome }) => outcome === "undecided").length, 20);
});

Deno.test("a user who can be asked names the package, and then its entry document", async () => {
  using user = workplace({
    "paper.pdf": await paperEndingWith("Write to us for the data."),
    "pkg/fit.py": "print(1)\n",
    "pkg/notes/counting.md": "# Snail counts\n\nThis package is released under the MIT License.\n",
  });
  const [questions, answers] = [[], ["no-such-folder", "pkg", "1"]];
  const ask = (question) => answers[questions.push(question) - 1];
  const { report } = await runCheck({ source: "paper.pdf", from: user.root, store: ":memory:", rulesOnly: true, ask });
  assert.match(questions.join("\n\n"), /has no link.*\n\n.*has no link.*\n\n.*no README.*1 {2}notes.counting.md/s);
  assert.deepEqual([report.error, report.warnings, verdictOn(report, "licence").outcome], [null, [], "pass"]);

  const unattended = await user.json("check", "pkg", "--rules-only");
  assert.match(unattended.warnings[0].message, /--readme notes.counting.md/);
  assert.deepEqual((await user.json("check", "pkg", "--rules-only", "--readme", "notes/counting.md")).warnings, []);
  assert.match((await user.run("check", "pkg", "--readme", "abut.md")).stderr, /abut\.md/);
});

Deno.test(
  { name: "on a terminal the question is put, and the answer read", ignore: Deno.build.os === "windows" },
  async () => {
    using user = workplace({ "paper.pdf": await paperEndingWith("Write to us for the data.") });
    const onTerminal = "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)";
    const args = ["-c", onTerminal, ...user.command, "check", "paper.pdf", "--rules-only", "-o", "report.json"];
    const child = user.start("python3", args, { stdin: "piped", env: { CI: "" } });
    const keyboard = child.stdin.getWriter();
    await keyboard.write(new TextEncoder().encode(`${TIDEPOOL}\n`));
    const { code, stdout } = await finished(child);
    await keyboard.close();
    assert.equal(code, 0, stdout);
    assert.match(stdout, /The package's folder, archive or address/);
    assert.equal(JSON.parse(Deno.readTextFileSync(user.path("report.json"))).package.name, "tidepool");
  },
);

Deno.test("links and paper show what a check would read", async () => {
  const paper = await paperEndingWith(
    "We used the `https://github.com/other/plotting` library of Okafor et al.",
    "Our code is available at `https://github.com/ada/tidepool` for anyone to use.",
  );
  using user = workplace({ "My Paper.PDF": paper });
  const { links } = await user.json("links", "My Paper.PDF");
  assert.deepEqual(links.map(({ url, role, page }) => [url, role, page]), [
    ["https://github.com/ada/tidepool", "artifact", 2],
    ["https://github.com/other/plotting", "other", 2],
  ]);
  assert.match(links[0].context, /Our code is available/);
  assert.match((await user.run("links", "My Paper.PDF")).stdout, /OWN\n.*ada\/tidepool {2}page 2.*1 more link/s);
  assert.match((await user.run("paper", "My Paper.PDF")).stdout, /We count the snails.*2 Threats to validity +page 2/s);
  assert.match((await user.run("paper", "My Paper.PDF", "--format", "markdown")).stdout, /^## 2 Threats to validity$/m);
});

Deno.test("a report never overwrites the paper, and a paper's criterion asks for a paper", async () => {
  using user = workplace({ "paper.md": "# Snails\n\nWe count them.\n" });
  const overwriting = await user.run("check", TIDEPOOL, "--paper", "paper.md", "-o", "paper.md");
  assert.deepEqual([overwriting.code, Deno.readTextFileSync(user.path("paper.md"))], [
    2,
    "# Snails\n\nWe count them.\n",
  ]);
  assert.match((await user.run("check", TIDEPOOL, "--only", "data-splits")).stderr, /--paper/);
});
