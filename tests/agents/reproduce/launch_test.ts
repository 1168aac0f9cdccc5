import assert from "node:assert/strict";
import { diagnose } from "../../../agents/reproduce/diagnosis/diagnose.ts";
import { launch, writeHelpers } from "../../../agents/reproduce/launch.ts";
import { surveyForRun } from "../../../agents/reproduce/steps/survey.ts";
import { WorkingCopy } from "../../../agents/reproduce/working-copy.ts";
import { openPackage } from "../../../core/package/open.ts";
import { findSandbox } from "../../../core/sandbox/sandbox.ts";
import { readme } from "../../support/environments.ts";
import { scratch } from "../../support/scratch.ts";

/** A virtual environment of /usr/bin/python3 with matplotlib, nbclient and ipykernel, as .ci/run makes it. */
const NOTEBOOKS = Deno.env.get("REPROJURY_TEST_NOTEBOOKS");

const notebook = (...cells: string[]) =>
  JSON.stringify({
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec: { name: "my-laptop", display_name: "Mine", language: "python" } },
    cells: cells.map((source, index) => ({
      cell_type: "code",
      source,
      metadata: {},
      execution_count: 9 - index,
      outputs: [{ output_type: "stream", name: "stdout", text: "shipped" }],
    })),
  });

Deno.test("notebooks run afresh and in order, and show() closes figures", { ignore: !NOTEBOOKS }, async () => {
  using source = scratch({
    ...readme(
      "jupyter notebook notebooks/good.ipynb",
      "jupyter nbconvert --execute --inplace disordered.ipynb",
      "PYTHONPATH=. python plot.py",
    ),
    "notebooks/good.ipynb": notebook("x = open('beside.txt').read()", "print(x)"),
    "notebooks/beside.txt": "fresh",
    "disordered.ipynb": notebook("a = 1", "b = 2\nprint(later)", "later = 3"),
    "plot.py":
      "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\nplt.plot([2])\nplt.show(block=False)\nprint('lines:', len(plt.gca().lines))\n",
  });
  using work = scratch();
  const { steps, editable } = await surveyForRun(await openPackage(source.root), {});
  const copy = WorkingCopy.create(source.root, work.path("copy"), []);
  const environment = {
    route: "none",
    lacks: [],
    notes: [],
    variables: {},
    path: ["/opt/venv/bin"],
    mounts: [{ source: NOTEBOOKS, target: "/opt/venv" }],
    notebookPython: "/opt/venv/bin/python",
  };
  const confinement = {
    sandbox: await findSandbox(),
    bounds: {},
    hosts: [],
    helpers: writeHelpers(work.path("helpers")),
  };
  const runs = [];
  for (const step of steps) {
    const ran = await launch(step, copy.workspace, environment, confinement);
    runs.push({ log: ran.log, failure: diagnose(ran, [], { step, files: copy.files(editable), environment }) });
  }
  assert.equal(runs[0].failure, undefined);
  assert.deepEqual(
    JSON.parse(copy.text("notebooks/good.ipynb")).cells.map(({ outputs }) => outputs[0]?.text.join("")),
    [undefined, "fresh\n"],
  );
  const { kind, path, cell, line } = runs[1].failure;
  assert.deepEqual([kind, path, cell, line], ["undefined-name", "disordered.ipynb", 2, 2]);
  assert.match(runs[2].log, /lines: 1\n/);
});
