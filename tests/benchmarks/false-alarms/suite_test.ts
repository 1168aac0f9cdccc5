import assert from "node:assert/strict";
import { BUNDLED_JUDGEMENTS, readJudgements } from "../../../benchmarks/false-alarms/judgements.ts";
import { SIZE_LIMIT } from "../../../benchmarks/loading/lay-out.ts";
import { benchPlace, commitAll, figuresOf } from "../../support/bench.ts";
import { scratch } from "../../support/scratch.ts";

const HEADER = "package,problem,judged\n";

Deno.test("a blocker is unjudged until it is judged, and a file too large to lay out raises none", async () => {
  using place = benchPlace({ "large/tides.csv": "1\n".repeat(SIZE_LIMIT), "judged.csv": HEADER });
  const rows = ["large", "lacking"].map((name) => {
    place.write(`${name}/README.md`, "# Tides\n\n```sh\npython fit.py\n```\n");
    place.write(`${name}/fit.py`, 'print(open("tides.csv").read())\n');
    return `./${name},${commitAll(place.path(name))}\n`;
  });
  place.write("badged.csv", `repo,commit\n${rows.join("")}`);
  const measure = async () =>
    (await place.benchJson("false-alarms", "--corpus", "badged.csv", "--judgements", "judged.csv")).results[0];

  const first = await measure();
  const blockers = first.tables.find(({ key }) => key === "blockers").rows;
  assert.deepEqual([...new Set(blockers.map((row) => row.package))], ["./lacking"]);
  assert.partialDeepStrictEqual(figuresOf(first), { false: 0, false_or_unjudged: 0.5, true: null });

  place.write("judged.csv", HEADER + blockers.map(({ problem }) => `./lacking,${problem},FALSE\n`).join(""));
  assert.partialDeepStrictEqual(figuresOf(await measure()), { false: 0.5, true: 0, unjudged: 0 });
});

Deno.test("judgements are true or false, and given once", () => {
  using folder = scratch({ "odd.csv": `${HEADER}a,x,maybe\n`, "twice.csv": `${HEADER}a,x,true\na,x,false\n` });
  assert.throws(() => readJudgements(folder.path("odd.csv")), /line 2: the blocker is judged "maybe"/);
  assert.throws(() => readJudgements(folder.path("twice.csv")), /line 3: a x is judged twice/);
  assert.equal(readJudgements(BUNDLED_JUDGEMENTS).of("a", "x"), undefined);
});
