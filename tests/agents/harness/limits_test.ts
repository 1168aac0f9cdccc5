import assert from "node:assert/strict";
import { explainFailure } from "../../../reports/harness/failure.ts";
import { bench, EMPTY_TASK, sandboxTest } from "../../support/harness.ts";

sandboxTest("a run past a limit fails with that limit's class, and is told the option", async () => {
  using place = bench({ "work/cache/": "" }, EMPTY_TASK);
  const options = {
    limits: { memory_bytes: 30e6, processes: 20, disk_bytes: 2e6 },
    grants: { write: [place.path("work/cache")] },
  };
  const cases = [
    ["memory", "head -c 40M /dev/zero > $TMPDIR/a; sleep 60"],
    ["processes", "for i in $(seq 30); do sleep 60 & done; wait"],
    ["disk", "head -c 3M /dev/zero > $REPROJUDGE_OUTPUT_DIR/a"],
    ["disk", "head -c 3M /dev/zero > cache/a"],
  ];
  for (const [bound, script] of cases) {
    const run = await place.shell(script, options);
    assert.deepEqual([run.status, run.failure_taxonomy], ["agent_error", [`${bound}_limit`]], script);
    assert.match(explainFailure(run.result, ""), new RegExp(`^  ended at its limit of .*--max-${bound} raises it\n$`));
    assert.deepEqual([...Deno.readDirSync(`${run.folder}/artifacts`)], []);
  }
});

Deno.test("a limit that nothing would keep is refused", async () => {
  using place = bench({}, EMPTY_TASK);
  await assert.rejects(place.shell(":", { sandbox: "off", limits: { memory_bytes: 1e9 } }), /Drop --no-sandbox/);
});
