import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../../core/system/errors.ts";
import { Channel, ChannelClosed } from "../../../core/sandbox/channel.ts";
import { testProperty } from "../../support/property.ts";

/** Two joined channels. Bytes arrive in pieces of `size`, which may split a character. */
function pair(handlers, size = 7) {
  const pipe = () =>
    new TransformStream({
      transform(chunk, controller) {
        for (let at = 0; at < chunk.length; at += size) controller.enqueue(chunk.slice(at, at + size));
      },
    });
  const [there, back] = [pipe(), pipe()];
  return [new Channel(back.readable, there.writable, {}), new Channel(there.readable, back.writable, handlers)];
}

testProperty(
  "values cross unchanged, however the bytes are cut",
  [fc.array(fc.jsonValue({ stringUnit: "binary", maxDepth: 2 }), { maxLength: 4 }), fc.integer({ min: 1, max: 9 })],
  async (values, size) => {
    const [caller] = pair({ echo: (value) => value }, size);
    const echoed = await Promise.all(values.map((value) => caller.call("echo", value)));
    assert.equal(JSON.stringify(echoed), JSON.stringify(values));
  },
  40,
);

Deno.test("bad input stays bad input across the channel, and other errors do not become it", async () => {
  const [caller] = pair({
    refuse: () => Promise.reject(new InputError("No such folder")),
    crash: () => Promise.reject(new TypeError("Broken")),
  });
  await assert.rejects(caller.call("refuse", null), InputError);
  await assert.rejects(caller.call("crash", null), (error) => !(error instanceof InputError));
  await assert.rejects(caller.call("constructor", null), /No such call/);
});

Deno.test("a call fails when the other side ends without answering", async () => {
  const [caller, other] = pair({ hang: () => new Promise(() => {}) });
  const waiting = assert.rejects(caller.call("hang", null), ChannelClosed);
  await other.end();
  await waiting;
});
