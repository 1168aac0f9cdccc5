import assert from "node:assert/strict";
import { sendTrace } from "../../../cli/output/otlp.ts";

/** Sends a trace to a collector that gives `answers` in turn, and then the last one again. */
async function send(...answers: [status: number, body?: object, headers?: HeadersInit][]) {
  const times = [];
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    assert.deepEqual(await request.json(), { resourceSpans: [] });
    const [status, body = {}, headers] = answers[times.push(Date.now()) - 1] ?? answers.at(-1);
    return Response.json(body, { status, headers });
  });
  const sent = sendTrace(new URL(`http://127.0.0.1:${server.addr.port}/v1/traces`), { resourceSpans: [] });
  return { error: await sent.catch(({ message }) => message), times };
}

Deno.test("a trace that a collector takes only in part is not called sent, nor sent again", async () => {
  const { error, times } = await send([200, { partialSuccess: { rejectedSpans: "3", errorMessage: "too old" } }]);
  assert.match(error, /rejected 3 of the trace's spans \("too old"\)/);
  assert.equal(times.length, 1);
  assert.equal((await send([200, { partialSuccess: {} }])).error, undefined);
});

Deno.test("a busy collector is asked again, no sooner than it says", async () => {
  const { error, times } = await send([503, {}, { "retry-after": "1" }], [502], [200]);
  assert.deepEqual([error, times.length], [undefined, 3]);
  assert.ok(times[1] - times[0] >= 990);
});

Deno.test("a refusal, or a wait that is too long, ends at once with the collector's words", async () => {
  for (
    const [answer, message] of [
      [[400, { message: "bad span" }], /answered 400 \("bad span"\)/],
      [[500], /answered 500/],
      [[429, {}, { "retry-after": "3600" }], /asks to wait 3600 s/],
    ]
  ) {
    const { error, times } = await send(answer);
    assert.match(error, message);
    assert.equal(times.length, 1);
  }
});
