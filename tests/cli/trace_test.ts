import assert from "node:assert/strict";
import { finished, workplace } from "../support/command-line.ts";
import { scriptedOllama } from "../support/scripted-ollama.ts";

const FILES = { "pkg/README.md": "# Quokka counts\n\nThis study is released under the MIT License.\n" };
const VOTE = ["check", "pkg", "--model", "juror", "--trust-jury", "--jury", "all", "--votes", "1", "--only", "licence"];

function collector(status = 200) {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    requests.push({ path: new URL(request.url).pathname, headers: request.headers, body: await request.text() });
    return Response.json({}, { status });
  });
  return { requests, url: `http://127.0.0.1:${server.addr.port}`, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("each step, search and model call is a span, and the export has no text of the package", async () => {
  await using ollama = scriptedOllama({
    reply: [{ reason: "", citations: [], vote: "search", query: "quokka" }, "pass"],
  });
  await using otel = collector();
  using user = workplace(FILES, ollama);
  const env = { OTEL_EXPORTER_OTLP_HEADERS: "Authorization=Basic%20cGs6c2s=,x-other=1" };
  const { stdout } = await finished(
    user.spawn([...VOTE, "--format", "json", "--otlp", `${otel.url}/api/public/otel`], { env }),
  );
  const report = JSON.parse(stdout);
  const { trace_id, spans } = await user.json("evidence", "trace", report.run_id);
  const lineage = (span) =>
    span ? [...lineage(spans.find(({ span_id }) => span_id === span.parent_id)), span.name] : [];
  assert.equal(trace_id, report.trace_id);
  assert.deepEqual(spans.filter(({ kind }) => kind !== "step").map((span) => lineage(span).join(" > ")), [
    "check > jury > ballot on licence > search",
    "check > jury > ballot on licence > chat juror:latest",
    "check > jury > ballot on licence > chat juror:latest",
  ]);
  assert.match((await user.run("evidence", "trace")).stdout, /evaluate Licensing & Citation.*search .*query=quokka/s);

  const [{ path, headers, body }] = otel.requests;
  assert.deepEqual([path, headers.get("authorization"), headers.get("content-type")], [
    "/api/public/otel/v1/traces",
    "Basic cGs6c2s=",
    "application/json",
  ]);
  assert.doesNotMatch(body, /quokka|pkg|MIT/i);
  assert.deepEqual(JSON.parse((await user.run("evidence", "trace", "--format", "otlp")).stdout), JSON.parse(body));
  const sent = JSON.parse(body).resourceSpans[0].scopeSpans[0].spans;
  assert.equal(sent.length, spans.length);
  for (const { traceId, spanId, startTimeUnixNano: start, endTimeUnixNano: end } of sent) {
    assert.match(`${traceId} ${spanId} ${start}`, /^[\da-f]{32} [\da-f]{16} \d{19}$/);
    assert.ok(BigInt(start) <= BigInt(end));
  }
  assert.deepEqual(sent.at(-1).attributes.find(({ key }) => key === "gen_ai.usage.input_tokens").value, {
    intValue: "100",
  });
});

Deno.test("nothing is exported without the flag, and a collector's refusal costs no report", async () => {
  await using otel = collector(401);
  using user = workplace(FILES);
  await finished(user.spawn(["check", "pkg", "--rules-only"], { env: { OTEL_EXPORTER_OTLP_ENDPOINT: otel.url } }));
  assert.deepEqual(otel.requests, []);
  const { code, stdout, stderr } = await user.run("check", "pkg", "--rules-only", "--otlp", otel.url);
  assert.deepEqual([code, stdout.includes("All evidence")], [0, true]);
  assert.match(stderr, /not sent.*401.*OTEL_EXPORTER_OTLP_HEADERS/);
  assert.equal((await user.run("evidence", "trace", "--otlp", otel.url)).code, 2);
});
