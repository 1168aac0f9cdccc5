import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../../core/system/errors.ts";
import { parseHost, permittedHost } from "../../../core/ollama/host.ts";
import { fullName, hasCloudName } from "../../../core/ollama/names.ts";

Deno.test("every spelling of OLLAMA_HOST is read, and only loopback is local", () => {
  for (
    const [spelling, url, local] of [
      [undefined, "http://127.0.0.1:11434", true],
      [" ", "http://127.0.0.1:11434", true],
      [":8000", "http://127.0.0.1:8000", true],
      ["localhost", "http://localhost:11434", true],
      ["localhost:80", "http://localhost:80", true],
      ['"127.0.0.2:5/"', "http://127.0.0.2:5", true],
      ["0.0.0.0", "http://127.0.0.1:11434", true],
      ["::1", "http://[::1]:11434", true],
      ["[::]:9", "http://[::1]:9", true],
      ["http://LOCALHOST", "http://localhost:80", true],
      ["https://gpu.example/ollama/", "https://gpu.example:443/ollama", false],
      ["192.0.2.7", "http://192.0.2.7:11434", false],
      ["127.0.0.1.example", "http://127.0.0.1.example:11434", false],
      ["localhost.example:1", "http://localhost.example:1", false],
      ["http://localhost@gpu.example", "http://gpu.example:80", false],
    ]
  ) {
    const host = parseHost(spelling);
    assert.deepEqual([host.url, host.local], [url, local], spelling);
  }
});

Deno.test("a server elsewhere needs the opt-in, and its password is never shown", () => {
  const spelling = `https://ada:${encodeURIComponent("s@lt")}@gpu.example`;
  assert.throws(() => permittedHost(spelling, false), /OLLAMA_HOST names https:\/\/gpu\.example:443,.*--allow-remote/);
  assert.equal(permittedHost(spelling, true).authorization, `Basic ${btoa("ada:s@lt")}`);
});

Deno.test("what is not an address is an input error", async () => {
  for (const spelling of ["ftp://host", "host:port", "host:99999", "a b", "a,b", "*", "localhost:0"]) {
    assert.throws(() => parseHost(spelling), InputError, spelling);
  }
  const property = fc.property(fc.string({ unit: fc.constantFrom(..."ab1.:/[]@% é") }), (spelling) => {
    try {
      assert.ok(URL.canParse(parseHost(spelling).url));
    } catch (error) {
      assert.ok(error instanceof InputError, spelling);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

Deno.test("names are compared as Ollama compares them", () => {
  assert.equal(fullName("registry.ollama.ai/library/Qwen3"), "qwen3:latest");
  assert.equal(fullName("hub.example:5000/me/model"), "hub.example:5000/me/model:latest");
  assert.deepEqual(["a:cloud", "a:120b-CLOUD", "a-cloud", "cloud:7b", "cloudy"].map(hasCloudName), [
    true,
    true,
    true,
    false,
    false,
  ]);
});
