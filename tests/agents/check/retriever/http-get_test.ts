/** In the product this runs in a confined process. */
import assert from "node:assert/strict";
import { get } from "../../../../agents/check/retriever/http-get.ts";
import { html, rawServer, redirect, world } from "../../../support/retrieval.ts";

async function ask(here, url, order = {}) {
  const into = here.place.path("body");
  const address = order.proxy ? undefined : "127.0.0.1";
  const reply = await get({ url, address, into, headers: {}, have: 0, maxBytes: 100, stallSeconds: 60, ...order });
  return { ...reply, text: await Deno.readTextFile(into).catch(() => undefined) };
}

Deno.test("a body is saved up to its limit, which is higher for a page, and no redirect is followed", async () => {
  await using here = world();
  const { origin, requests } = here.site({ "/a": "0123456789", "/page": html("x"), "/moved": redirect("/a") });
  // The address decides where to connect, and the name is only sent along.
  const lab = origin.replace("127.0.0.1", "localhost");
  const outcome = async (path, order) => {
    const { status, text, overLimit } = await ask(here, lab + path, order);
    return [status, text, overLimit];
  };
  assert.deepEqual(await outcome("/moved"), [302, undefined, undefined]);
  assert.deepEqual(await outcome("/a"), [200, "0123456789", false]);
  assert.deepEqual(await outcome("/a", { maxBytes: 4, pageBytes: 100 }), [200, "", true]);
  assert.deepEqual(await outcome("/a", { maxBytes: 4, peek: true }), [200, "0123", true]);
  assert.deepEqual(await outcome("/page", { maxBytes: 4, pageBytes: 100 }), [200, "<!DOCTYPE html>x", false]);
  assert.deepEqual([requests.length, requests[0].headers.get("host")], [5, new URL(lab).host]);
  assert.match((await ask(here, `${lab}/a`, { into: here.place.path("no/folder") })).unwritable, /No such file/);
});

Deno.test("the rest of a file is appended only where it starts at the right byte", async () => {
  await using here = world();
  const rest = () => new Response("456", { status: 206, headers: { "content-range": "bytes 4-6/7" } });
  const { origin } = here.site({ "/a": rest });
  here.place.write("body", "0123");
  const joined = await ask(here, `${origin}/a`, { have: 4 });
  assert.deepEqual([joined.text, joined.size], ["0123456", 7]);
  const wrong = await ask(here, `${origin}/a`, { have: 7 });
  assert.deepEqual([wrong.size, wrong.broken], [0, "the wrong part of the file came"]);
});

Deno.test("a silent server is given up on, and a failure does not repeat the address", async () => {
  await using here = world();
  await using silent = rawServer(() => undefined);
  assert.equal((await ask(here, silent.origin, { stallSeconds: 0.05 })).broken, "no data for 0.05 s");
  await using garbled = rawServer(() => "not HTTP\r\n\r\n");
  const { status, broken } = await ask(here, `${garbled.origin}/?key=hunter22`);
  assert.deepEqual([status, broken], [0, "invalid HTTP version parsed"]);
});

Deno.test("a proxy gets its login, also one with a stray percent sign", async () => {
  await using here = world();
  const { origin, requests } = here.site({ "/a": "through" });
  const proxy = origin.replace("//", "//ana%40lab:100%@");
  assert.equal((await ask(here, `${origin}/a`, { proxy })).text, "through");
  assert.equal(requests[0].headers.get("proxy-authorization"), `Basic ${btoa("ana@lab:100%")}`);
});
