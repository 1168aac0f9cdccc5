import assert from "node:assert/strict";
import * as fc from "fast-check";
import { refusalOf, waitAskedBy } from "../../../../agents/check/retriever/refusal.ts";
import { fileNameOf, namedPdf } from "../../../../agents/check/retriever/web-page.ts";
import { Tokens } from "../../../../core/sources/tokens.ts";
import { soupOf, testProperty } from "../../../support/property.ts";
import { scratch } from "../../../support/scratch.ts";

const answer = (status, headers = {}, url = "https://zenodo.org/a") => ({
  status,
  headers: new Headers(headers),
  url: new URL(url),
});

Deno.test("a rate limit advises a token only to those who have sent none", () => {
  const next = (env) => refusalOf(answer(429), new Tokens(env)).next;
  assert.match(next({}), /^Set ZENODO_TOKEN for a higher limit/);
  assert.match(next({ ZENODO_TOKEN: "secret" }), /^Run the command again later/);
});

Deno.test("a file is named by its server, or else by the address that has an ending", () => {
  const nameOf = (disposition, asked = "https://a.org/get/") =>
    fileNameOf(answer(200, { "content-disposition": disposition }, "https://b.org/0a1b"), new URL(asked));
  assert.equal(nameOf(`attachment; filename="a.zip"; filename*=UTF-8''caf%C3%A9.zip`), "café.zip");
  assert.equal(nameOf("attachment; filename=..\\up.zip "), "up.zip");
  assert.deepEqual([nameOf("", "https://a.org/x%20y.tgz//"), nameOf(""), nameOf("", "https://a.org")], [
    "x y.tgz",
    "get",
    "download",
  ]);
});

testProperty("any header gives a name without a folder, and a wait of whole seconds or none", [
  soupOf("filename=", "filename*=utf-8''", '"', ";", "/", "\\", "%2F", "%", "a", "1", ".", "-", "e", " ", "GMT"),
  fc.constantFrom("retry-after", "x-ratelimit-reset", "date"),
], (value, header) => {
  const given = answer(429, { "content-disposition": value, [header]: value });
  assert.match(fileNameOf(given, given.url), /^[^\\/]+$/);
  const seconds = waitAskedBy(given) ?? 0;
  assert(Number.isInteger(seconds) && seconds >= 0);
});

testProperty("a page's PDF is found among any other markup", [
  soupOf("<meta ", "<", ">", "name=", "content=", '"', "'", "author", " ", "&#", "\0"),
  fc.constantFrom('"', "'", ""),
  fc.constantFrom("&", "&amp;", "&#38;", "&#x26;"),
], (before, quote, and) => {
  const tag = `<meta content=${quote}/p?a=1${and}b=2${quote} name=${quote}citation_pdf_url${quote}>`;
  using folder = scratch({ with: before + tag, without: before });
  assert.deepEqual(["with", "without"].map((name) => namedPdf({ file: folder.path(name) })), ["/p?a=1&b=2", undefined]);
}, 100);
