import assert from "node:assert/strict";
import * as fc from "fast-check";
import { canonicalJson, compareText, sha256Hex } from "../../../core/system/hash.ts";
import { testProperty } from "../../support/property.ts";

Deno.test("SHA-256 gives the value of FIPS 180-4's example", () => {
  assert.equal(sha256Hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
});

testProperty("SHA-256 agrees with Web Crypto", [fc.uint8Array({ maxLength: 300 })], async (bytes) => {
  assert.equal(sha256Hex(bytes), new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex());
});

function withKeysReversed(value) {
  if (Array.isArray(value)) return value.map(withKeysReversed);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).reverse().map(([key, item]) => [key, withKeysReversed(item)]));
}

testProperty("canonical JSON ignores the order of keys, and loses nothing", [fc.jsonValue()], (value) => {
  assert.equal(canonicalJson(withKeysReversed(value)), canonicalJson(value));
  assert.deepEqual(JSON.parse(canonicalJson(value)), JSON.parse(JSON.stringify(value)));
});

Deno.test("text is ordered by code unit, whatever the locale", () => {
  assert.deepEqual(["é", "b", "Z", "a"].sort(compareText), ["Z", "a", "b", "é"]);
});
