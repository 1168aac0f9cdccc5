import assert from "node:assert/strict";
import { InvalidArgumentError } from "commander";
import { collectIds, oneOf, parseSize, seconds, several, wholeNumber } from "../../../cli/options/arguments.ts";
import { limitOption } from "../../../cli/options/limits.ts";
import { otlpOption } from "../../../cli/output/otlp.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const limit = (text, earlier?) => limitOption().parseArg(text, earlier);
const endpoint = (text) => String(otlpOption().parseArg(text));

Deno.test("values are read as people type them", () => {
  assert.deepEqual(["500MB", "1.5 gb", "2GiB", " 20 ", "3k"].map(parseSize), [5e8, 1.5e9, 2e9, 2e7, 3000]);
  assert.deepEqual([wholeNumber(0, 9)("0"), wholeNumber(1)("0012"), seconds()("0.5")], [0, 12, 0.5]);
  assert.deepEqual(collectIds("a, b c,,a", ["c"]), ["c", "a", "b"]);
  assert.deepEqual(several(wholeNumber(1))("3, 1,3", [2]), [2, 3, 1]);
  assert.deepEqual(Object.values(limit("ratio=10", limit("size=1MB"))), [1e6, 10]);
  assert.deepEqual(["http://localhost:4318", "https://example.org/otel/v1/traces/"].map(endpoint), [
    "http://localhost:4318/v1/traces",
    "https://example.org/otel/v1/traces",
  ]);
});

Deno.test("a refusal says what to give", () => {
  const cases = [
    [wholeNumber(1), "0", /whole number from 1\./],
    [wholeNumber(1, 9), "1.5", /from 1 to 9/],
    [seconds(), "1e10", /at most 86400/],
    [parseSize, "0MB", /such as 500MB/],
    [oneOf(["a", "b"]), "c", /one of a, b/],
    [limit, "depthh=1", /NAME=VALUE, with one of .*size/],
    [limit, "ratio=1MB", /Give ratio a whole number/],
    [endpoint, "localhost:4318", /such as http:/],
    [endpoint, "http://ada:secret@localhost", /OTEL_EXPORTER_OTLP_HEADERS/],
  ];
  for (const [parse, text, message] of cases) assert.throws(() => parse(text), { message }, text);
});

testProperty("any text gives a usable number, or a refusal", [
  soupOf("0", "1", "9".repeat(200), ".", "e", "-", " ", "GB", "k", "Infinity", "0x").map((text) => text.slice(0, 420)),
], (text) => {
  const limits = ["size", "ratio"].map((name) => (value) => Object.values(limit(`${name}=${value}`))[0]);
  for (const parse of [wholeNumber(0), seconds(), parseSize, ...limits]) {
    let value;
    try {
      value = parse(text);
    } catch (error) {
      assert(error instanceof InvalidArgumentError);
      continue;
    }
    assert(Number.isFinite(value) && value >= 0, text);
  }
});
