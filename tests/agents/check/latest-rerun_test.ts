import assert from "node:assert/strict";
import { join } from "node:path";
import { withLatestRerun } from "../../../agents/check/latest-rerun.ts";
import { readCheck } from "../../../agents/check/record.ts";
import { runCheck } from "../../../agents/check/run.ts";
import { REPRODUCTION, REPRODUCTION_ENTRY } from "../../../core/model/reproduction.ts";
import { withRerun } from "../../../core/model/rerun.ts";
import { openStore } from "../../../core/store/store.ts";
import { renderCheck } from "../../../reports/render.ts";
import { htmlReport } from "../../../reports/web/report.tsx";
import { scratch } from "../../support/scratch.ts";

const ran = (command, line, fields = {}) => ({
  command,
  folder: ".",
  source: "command",
  path: "README.md",
  line,
  status: "ok",
  diagnosis: null,
  wrote: [],
  ...fields,
});
const diagnosis = (fields) => ({
  kind: "error",
  fault: "package",
  message: "It divides by zero.",
  fix: "Don't.",
  subject: null,
  path: "a.py",
  line: 2,
  ...fields,
});
const onRuns = ({ report }) =>
  report.problems.filter(({ criterion }) => /steps-run|data-available/.test(criterion))
    .map(({ kind, severity, certain, path, step }) => `${kind} ${severity} ${certain} ${path} ${step}`);
const outcomeOf = ({ report }, id) => report.verdicts.find(({ criterion }) => criterion === id).outcome;

Deno.test("what was run outranks what was guessed", async (t) => {
  using folder = scratch({
    "pkg/top/README.md": "# Tides\n\n```sh\npython a.py\npython b.py\n```\n",
    "pkg/top/a.py": 'open("table1.csv", "w")\nprint(1 / 0)\n',
    "pkg/top/b.py": 'open("counts.csv").read()\n',
  });
  const request = { source: join(folder.root, "pkg"), rulesOnly: true, store: join(folder.root, "s.db") };
  const guessed = await runCheck(request);
  assert.deepEqual(onRuns(guessed), ["missing-input blocker true top/b.py 2"]);
  const reproduction = (fields = {}) => ({
    started_at: "2026-03-04T00:00:00Z",
    seconds: 5,
    package: guessed.report.package,
    paper: null,
    as_documented: "reproduced",
    outcome: "reproduced",
    summary: "Both steps ran.",
    build_only: false,
    first_stop: null,
    repairs: [],
    steps: [ran("python a.py", 4), ran("python b.py", 5)],
    outputs: [{ path: "table1.csv", status: "equivalent" }],
    claims: [],
    ...fields,
  });
  const stopped = (cause) =>
    withRerun(
      guessed,
      reproduction({
        as_documented: "stopped",
        outcome: "stopped",
        first_stop: { step: 1, diagnosis: cause },
        steps: [
          ran("python a.py", 4, { status: "failed", diagnosis: cause }),
          ran("python b.py", 5, { status: "not-attempted" }),
        ],
        outputs: [],
      }),
    );

  await t.step("a real stop is one certain blocker, and a guess about a later step stands", () => {
    const run = stopped(diagnosis());
    assert.deepEqual(onRuns(run), ["error blocker true top/a.py 1", "missing-input blocker true top/b.py 2"]);
    assert.deepEqual([outcomeOf(run, "steps-run"), run.report.steps[0].status], ["fail", "stops"]);
  });
  await t.step("a stop that is the sandbox's doing blames nothing", () => {
    assert.deepEqual(onRuns(stopped(diagnosis({ fault: "sandbox" }))), onRuns(guessed));
  });
  await t.step("a step that ran only after a repair clears no guess, and the repair is a problem", () => {
    const repairs = [{
      kind: "output-folder",
      message: "out/ was made.",
      fix: "Ship it.",
      subject: "out",
      step: 1,
      path: null,
      line: null,
    }];
    const run = withRerun(guessed, reproduction({ as_documented: "stopped", repairs }));
    assert.deepEqual(onRuns(run), [
      "output-folder blocker true top/README.md 1",
      "missing-input blocker true top/b.py 2",
    ]);
  });
  await t.step("nor does one that ran after a step that the docs do not give", () => {
    const steps = [ran("touch counts.csv", null, { source: "file" }), ...reproduction().steps];
    assert.deepEqual(onRuns(withRerun(guessed, reproduction({ steps }))), onRuns(guessed));
  });
  await t.step("the user's own steps, and a step that broke off, count nothing against the package", () => {
    const outputs = [{ path: "table1.csv", status: "differs" }];
    const wrote = ["table1.csv"];
    for (
      const step of [
        ran("python typo.py", null, { source: "file", status: "failed", diagnosis: diagnosis() }),
        ran("python a.py --seed 9", null, { source: "file", wrote }),
        ran("python a.py", 4, { status: "not-attempted", wrote }),
      ]
    ) {
      const { report } = withRerun(guessed, reproduction({ steps: [step], outputs: step.wrote.length ? outputs : [] }));
      assert.deepEqual(report.problems, guessed.report.problems, step.command);
    }
  });
  await t.step("a result that differs is a required fix", () => {
    const outputs = [{ path: "table1.csv", status: "differs" }];
    const { problems, results } = withRerun(guessed, reproduction({ outcome: "differs", outputs })).report;
    const { severity, path } = problems.find(({ kind }) => kind === "output-differs");
    assert.deepEqual([severity, path, results[0].reproduced], ["required", "top/table1.csv", "differs"]);
  });
  await t.step(
    "a later check shows the latest run of the same files, and its bundle stays the check's own",
    async () => {
      using store = openStore(request.store);
      const save = (fields) =>
        store.save({
          kind: REPRODUCTION,
          label: "elsewhere",
          summary: "",
          entries: { [REPRODUCTION_ENTRY]: reproduction(fields) },
        });
      save({ package: { digest: "sha256:other" } });
      save({ build_only: true });
      assert.equal(withLatestRerun(store, guessed), guessed);
      const { id } = save();
      const run = await runCheck(request);
      assert.deepEqual([onRuns(run), outcomeOf(run, "data-available"), run.report.reproduction.run_id], [
        [],
        "pass",
        id,
      ]);
      assert.deepEqual(
        run.report.steps.map(({ status, ran }) => `${status} ${ran}`),
        Array(2).fill("ready as-documented"),
      );
      assert.equal(run.report.results[0].reproduced, "equivalent");
      const render = (format) => renderCheck(run, { format, screen: { width: 200, colour: false } });
      for (const text of [render("text"), render("markdown"), htmlReport(run)]) {
        assert.match(
          text,
          /made on 2026-03-04\. Both steps ran/,
        );
      }
      for (const format of ["json", "csv", "sarif"]) assert.match(render(format), /reproduced/, format);
      assert.deepEqual(store.verify(run.report.bundle.digest), []);
      assert.equal(outcomeOf(readCheck(store.load(run.report.run_id)), "data-available"), "fail");
    },
  );
});
