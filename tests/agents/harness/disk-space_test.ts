import assert from "node:assert/strict";
import { PROJECT } from "../../support/command-line.ts";
import { EMPTY_TASK, sandboxTest } from "../../support/harness.ts";
import { scratch } from "../../support/scratch.ts";

/** `b` fills the disk and lingers, and the others need a little of it meanwhile. */
const AGENT = `cd "$REPROJUDGE_OUTPUT_DIR"
  if [ "$REPROJUDGE_TASK_ID" = b ]; then cat /dev/zero > junk; sleep 0.6; exit 1; fi
  sleep 0.2; head -c 300000 /dev/zero > small`;

for (const jobs of [1, 3]) {
  sandboxTest(`with --jobs ${jobs}, a run that fills the disk is counted, and the others still pass`, async () => {
    const tasks = [..."abcd"].map((id) => [`tasks/${id}.json`, JSON.stringify({ ...EMPTY_TASK, task_id: id })]);
    using folder = scratch({ ...Object.fromEntries(tasks), "agent.sh": AGENT, "disk/.keep": "" });
    const reprojury = `"${Deno.execPath()}" run -qA "${PROJECT}/cli/main.ts"`;
    const script = `mount -t tmpfs -o size=8m none disk
      ${reprojury} suite tasks --jobs ${jobs} --output disk/runs --store disk/store.db -- sh agent.sh >&2
      echo "exit $?" >&2; ${reprojury} summarize disk/runs --format json`;
    const { stdout, stderr } = await new Deno.Command("unshare", {
      args: ["--map-root-user", "--mount", "sh", "-c", script],
      cwd: folder.root,
      env: { INIT_CWD: folder.root },
    }).output();
    const log = new TextDecoder().decode(stderr);
    const { total, passed, failure_classes } = JSON.parse(new TextDecoder().decode(stdout));
    assert.deepEqual([total, passed, failure_classes], [4, 3, { agent_nonzero_exit: 1, disk_full: 1 }], log);
    assert.match(log, /the disk was full.*exit 1\n$/s);
  });
}
