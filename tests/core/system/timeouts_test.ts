import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { unlessAborted, withinSeconds } from "../../../core/system/timeouts.ts";

const never = () => new Promise(() => {});

Deno.test("work is given up on at its limit, but a limit too long for a timer is no limit of none", async () => {
  await assert.rejects(withinSeconds(0.001, "Too slow.", never()), { name: "InputError", message: "Too slow." });
  assert.equal(await withinSeconds(1e9, "Too slow.", sleep(10, "done")), "done");
});

Deno.test("a signal ends the wait with its reason, and keeps later work from starting", async () => {
  const stop = new AbortController();
  assert.equal(await unlessAborted(undefined, () => Promise.resolve("done")), "done");
  const waiting = unlessAborted(stop.signal, never);
  stop.abort(new Error("Stopped."));
  await assert.rejects(waiting, /Stopped/);
  await assert.rejects(unlessAborted(stop.signal, () => assert.fail("It started.")), /Stopped/);
});
