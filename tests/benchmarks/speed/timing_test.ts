import assert from "node:assert/strict";
import { generatePackage, usualTimes } from "../../../benchmarks/speed/generated.ts";
import { summarize, timeCommand } from "../../../benchmarks/speed/timing.ts";
import { openPackage } from "../../../core/package/open.ts";
import { scratch } from "../../support/scratch.ts";

Deno.test("memory counts what a command's children hold", async () => {
  const holder = "const held = new Uint8Array(200e6).fill(1); setTimeout(() => held.length, 500)";
  const timed = await timeCommand(["sh", "-c", '"$0" eval "$1"; exit 3', Deno.execPath(), holder], 60);
  assert.equal(timed.code, 3);
  if (Deno.build.os !== "linux") return assert.equal(timed.megabytes, null);
  assert(timed.megabytes > 200, `${timed.megabytes} MB`);
  assert(timed.cpuSeconds > 0);
});

Deno.test("a command past the limit is stopped, and one that is missing is named", async () => {
  assert.equal((await timeCommand(["sleep", "600"], 0.1)).code, null);
  await assert.rejects(timeCommand(["no-such-checker"], 1), /Cannot run no-such-checker/);
});

Deno.test("rounds give the median time and the highest peak", () => {
  const rounds = [[9, 100], [1, 300], [2, null]].map(([seconds, megabytes]) => ({
    seconds,
    megabytes,
    cpuSeconds: null,
  }));
  assert.deepEqual(summarize(rounds), { seconds: 2, megabytes: 300, cpuSeconds: null });
});

Deno.test("generated packages repeat, grow, and hold no file twice", async () => {
  using folder = scratch();
  const [one, again, two] = await Promise.all([1, 1, 2].map((factor, index) => {
    generatePackage(folder.path(`${index}`), usualTimes(factor));
    return openPackage(folder.path(`${index}`));
  }));
  assert.equal(one.digest, again.digest);
  assert.deepEqual([one.files.length, two.files.length], [75, 147]);
  assert.equal(new Set(two.files.map(({ sha256 }) => sha256)).size, two.files.length);
});
