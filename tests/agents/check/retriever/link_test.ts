import assert from "node:assert/strict";
import { basename } from "node:path";
import { FetcherProcess } from "../../../../agents/check/retriever/fetcher-process.ts";
import { codesOf, digest, filesIn, html, PDF, rawServer, redirect, status, world } from "../../../support/retrieval.ts";

const LAB = "https://lab.example";

Deno.test("a direct link gives one pinned, owner-only file, which is fetched again only when it has changed", async () => {
  await using here = world();
  let content = "PK one";
  const site = here.site({
    "/code.tar.gz": (_, headers) => {
      const etag = `"${digest("md5", content)}"`;
      return headers.get("if-none-match") === etag ? status(304) : new Response(content, { headers: { etag } });
    },
  });
  const address = `${site.origin}/code.tar.gz`;
  const got = await here.get(address);
  assert.deepEqual([got.name, got.holds, got.cached, Deno.readTextFileSync(got.path)], [
    "code",
    "package",
    false,
    content,
  ]);
  assert.deepEqual(got.pin.files, [{ path: "code.tar.gz", size: 6, sha256: digest("sha256", content) }]);
  const net = [new URL(site.origin).host];
  assert.deepEqual(got.grants, { read: [], write: [`${here.cache}/partial`], run: [], net, env: [] });
  for (const path of [got.path, `${here.cache}/sources`]) assert.equal(Deno.statSync(path).mode! & 0o077, 0);
  assert.deepEqual(await here.get(address), { ...got, cached: true });
  content = "PK two";
  assert.equal(Deno.readTextFileSync((await here.get(address)).path), "PK two");
  site.pages["/code.tar.gz"] = status(429, { "retry-after": "3600" });
  assert.deepEqual(codesOf(await here.get(address)), ["stale-copy"]);
  site.pages["/code.tar.gz"] = status(404);
  await here.fail(address, "not-found");
});

Deno.test("retrievals share a cache at once, and a damaged entry is replaced", async () => {
  await using here = world();
  here.site({ "/a.zip": "PK a" }, LAB);
  const address = `${LAB}/a.zip#sha256=${digest("sha256", "PK a")}`;
  const [first, ...others] = await Promise.all([here.get(address), here.get(address), here.get(address)]);
  for (const other of others) assert.deepEqual([other.path, other.pin], [first.path, first.pin]);
  assert.deepEqual((await here.get(address, { offline: true })).warnings, []);
  Deno.writeTextFileSync(first.path, "edited");
  assert.equal(Deno.readTextFileSync((await here.get(address)).path), "PK a");
  Deno.removeSync(first.path);
  assert.match((await here.fail(address, "unreachable", { offline: true })).next, /--offline/);
  await here.fail(`${LAB}/a.zip#sha256=${"0".repeat(64)}`, "checksum");
  here.place.write("file", "");
  assert.match((await here.fail(address, "this-machine", { cache: here.place.path("file") })).next, /--cache/);
});

Deno.test("each refusal is returned with its cause, and leaves nothing behind", async () => {
  await using here = world();
  const endless = () => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(65536)) }));
  const cases = [
    ["not-found", status(404), /^lab.example answered 404\.$/],
    ["restricted", status(403), /403/],
    ["restricted", status(202, { "x-amzn-waf-action": "challenge" }), /only browsers/],
    ["rate-limited", status(429, { "retry-after": "600" }), /429.*10 min/],
    ["unreachable", status(503), /503/],
    ["unreachable", redirect("/a.zip"), /redirects more/],
    ["unsupported", redirect("file:///data.zip"), /file:/],
    ["unsupported", html("Welcome"), /web page/],
    ["too-large", "x".repeat(2000), /1 kB/],
    ["too-large", endless, /1 kB/],
  ] as const;
  const site = here.site({}, LAB);
  for (const [cause, page, message] of cases) {
    site.pages["/a.zip"] = page;
    assert.match((await here.fail(`${LAB}/a.zip`, cause, { maxBytes: 1000 })).message, message);
  }
  assert.deepEqual(here.waits, [0.5, 2, 8, 20, 30]);
  assert.match((await here.fail("https://unknown.example/a.zip", "unreachable")).message, /looked up/);
  await site.stop();
  assert.match(
    (await here.fail(`${LAB}/a.zip`, "unreachable")).message,
    /^lab.example could not be reached \(.*refused/,
  );
  assert.deepEqual(filesIn(here.cache), {});
});

Deno.test("a rate limit is waited out for as long as the server asks", async () => {
  await using here = world();
  const date = "Wed, 01 Jan 2025 00:00:00 GMT";
  const answers = [
    status(429, { "retry-after": "20" }),
    status(403, { date, "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${Date.parse(date) / 1000 + 7}` }),
    "PK a",
  ];
  here.site({ "/a.zip": (_url, _headers, earlier) => answers[earlier]! }, LAB);
  const lines: string[] = [];
  await here.get(`${LAB}/a.zip`, { onProgress: (line) => lines.push(line) });
  assert.deepEqual(here.waits, [20, 7]);
  assert(lines.includes("Waiting 20 s, as lab.example asks"));
});

Deno.test("a cut download goes on where it can be told to be the same file, and else is never kept", async () => {
  await using here = world();
  const start = (more: string) => `HTTP/1.1 200 OK\r\n${more}Content-Length: 10\r\n\r\n01234`;
  await using resuming = rawServer((request) =>
    /range: bytes=5-/i.test(request) && /if-range: "v1"/i.test(request)
      ? "HTTP/1.1 206 Partial\r\nContent-Range: bytes 5-9/10\r\nContent-Length: 5\r\n\r\n56789"
      : start('ETag: "v1"\r\n')
  );
  await using cutting = rawServer(() => start(""));
  assert.match((await here.fail(`${cutting.origin}/a.zip`, "unreachable")).message, /was cut/);
  assert.deepEqual(here.waits, [0.5, 2]);
  assert.deepEqual([cutting.requests.filter((request) => /range/i.test(request)), filesIn(here.cache)], [[], {}]);
  assert.equal(Deno.readTextFileSync((await here.get(`${resuming.origin}/a.zip`)).path), "0123456789");
});

Deno.test("a download that advances is never given up, however often it is cut or the gateway fails", async () => {
  await using here = world();
  const content = "0123456789abcdefghij";
  const dates = "Date: Thu, 02 Jan 2025 00:00:00 GMT\r\nLast-Modified: Wed, 01 Jan 2025 00:00:00 GMT\r\n";
  await using flaky = rawServer((request, earlier) => {
    if (earlier % 2 === 1) {
      return "HTTP/1.1 504 Timeout\r\nRetry-After: 3000\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    }
    const from = Number(/range: bytes=(\d+)-/i.exec(request)?.[1] ?? 0);
    const start = from > 0 ? `206 Partial\r\nContent-Range: bytes ${from}-19/20` : "200 OK";
    return `HTTP/1.1 ${start}\r\n${dates}Content-Length: ${20 - from}\r\n\r\n${content.slice(from, from + 2)}`;
  });
  assert.equal(Deno.readTextFileSync((await here.get(`${flaky.origin}/a.zip`)).path), content);
  assert.equal(flaky.requests.length, 19);
});

Deno.test("a silent server is given up on, by the stall limit, the time limit or the caller", async () => {
  await using here = world();
  const stop = new AbortController();
  await using silent = rawServer((request) => void (request.includes("/stop") && stop.abort()));
  await here.fail(`${silent.origin}/stop.zip`, "interrupted", { signal: stop.signal });
  assert.match(
    (await here.fail(`${silent.origin}/a.zip`, "unreachable", { timeoutSeconds: 0.05 })).message,
    /took more/,
  );
  here.environment.stallSeconds = 0.05;
  assert.match((await here.fail(`${silent.origin}/a.zip`, "unreachable")).message, /no data/);
});

Deno.test("a private server sees no request from a paper's link, or from a public host's redirect or page", async () => {
  await using here = world();
  const inside = here.site({ "/a.zip": "PK a" });
  const { port } = new URL(inside.origin);
  here.names["inside.example"] = ["127.0.0.1"];
  here.site({
    "/moved": redirect(`${inside.origin}/a.zip`),
    "/page": html(`<meta name="citation_pdf_url" content="http://inside.example:${port}/a.zip">`),
  }, LAB);
  for (const host of ["127.0.0.1", "0x7f.1", "[::ffff:127.0.0.1]", "localhost", "inside.example"]) {
    for (const path of ["a.zip", "r.git", "dataset.xhtml?id=1"]) {
      const refused = await here.fail(`http://${host}:${port}/${path}`, "private-address", { origin: "paper" });
      assert.deepEqual(refused.grants.net, []);
    }
  }
  await here.fail(`${LAB}/moved`, "private-address");
  await here.fail(`${LAB}/page`, "private-address");
  assert.equal(inside.requests.length, 0);

  await here.get(`http://inside.example:${port}/a.zip`, { origin: "paper", allowPrivate: true });
  assert.equal(inside.requests[0]!.headers.get("host"), `inside.example:${port}`);
  await here.fail(`http://inside.example:${port}/a.zip`, "private-address", { origin: "paper" });
});

Deno.test("a name that was public at the check cannot be private at the connection", async () => {
  await using here = world();
  await using inside = rawServer(() => "");
  const route = { origin: `https://localhost:${inside.port}`, addresses: [], private: false };
  await using fetcher = new FetcherProcess(route, here.place.root);
  const order = { headers: {}, into: here.place.path("a"), have: 0, maxBytes: 10, stallSeconds: 5 };
  assert.match((await fetcher.get(new URL(route.origin), order)).broken!, /Requires net access/);
  assert.deepEqual(inside.requests, []);
});

Deno.test("the HTTP process can write only in its folder", async () => {
  await using here = world();
  const { origin } = here.site({ "/": "a" });
  await using fetcher = new FetcherProcess({ origin, addresses: ["127.0.0.1"], private: true }, here.cache);
  const order = { headers: {}, into: here.place.path("outside"), have: 0, maxBytes: 10, stallSeconds: 5 };
  assert.match((await fetcher.get(new URL(origin), order)).unwritable!, /Requires write access/);
});

Deno.test("a DOI leads by a publisher's page to its PDF, under a name that stays in the cache", async () => {
  await using here = world();
  here.site({
    "/api/handles/10.1000/a%3Cb%3E": { responseCode: 1, values: [{ type: "URL", data: { value: `${LAB}/article` } }] },
    "/api/handles/10.1000/local": { responseCode: 1, values: [{ type: "URL", data: { value: "file:///r.git" } }] },
    "/api/handles/10.1000/none": Response.json({ responseCode: 100 }, { status: 404 }),
  }, "https://doi.org");
  here.site({
    "/article": html("<meta content='/pdf?id=1&amp;v=2' name=citation_pdf_url>"),
    "/pdf": (url) => url.search === "?id=1&v=2" ? redirect("/signed?Signature=secret") : status(404),
    "/signed": () => new Response(PDF, { headers: { "content-disposition": 'inline; filename="../../up"' } }),
  }, LAB);
  const got = await here.get("doi:10.1000/a<b>", { origin: "paper" });
  assert.deepEqual([got.holds, basename(got.path), got.pin.resolved], ["paper", "up.pdf", `${LAB}/pdf?id=1&v=2`]);
  assert(got.path.startsWith(here.cache));
  await here.fail("10.1000/local", "unsupported");
  assert.equal((await here.fail("10.1000/none", "not-found")).message, "doi.org does not know 10.1000/none.");
});

Deno.test("the proxy is asked for a host that cannot be looked up here, and its password is never shown", async () => {
  await using here = world();
  const proxy = here.site({ "/a.zip": "PK a" });
  here.environment.env.HTTP_PROXY = proxy.origin.replace("//", "//me:hunter2@");
  const got = await here.get("http://files.test/a.zip", { origin: "paper" });
  const { url, headers } = proxy.requests[0]!;
  assert.deepEqual([url.host, headers.get("proxy-authorization")], ["files.test", `Basic ${btoa("me:hunter2")}`]);
  await using tunnel = rawServer(() => "HTTP/1.1 403 Forbidden\r\n\r\n");
  here.environment.env.HTTPS_PROXY = `http://me:hunter2@127.0.0.1:${tunnel.port}`;
  const refused = await here.fail("https://files.test/a.zip", "unreachable");
  assert.match(tunnel.requests[0]!, /^CONNECT files.test:443/);
  assert.doesNotMatch(JSON.stringify([got, refused]), /hunter2/);
});

Deno.test("a redirect from https to plain http is followed only for a file with a checksum", async () => {
  await using here = world();
  const page = html('<meta name="citation_pdf_url" content="/p.pdf">');
  const plain = here.site({ "/a.zip": "PK a", "/page": page, "/p.pdf": PDF }, "http://files.example");
  const moved = (path) => redirect(`http://files.example${path}`);
  here.site({ "/a.zip": moved("/a.zip"), "/page": moved("/page") }, LAB);
  assert.match((await here.fail(`${LAB}/a.zip`, "unsupported")).message, /from https to plain http at files\.example/);
  assert.equal(plain.requests.length, 0);
  const checksum = `#sha256=${digest("sha256", "PK a")}`;
  assert.equal(Deno.readTextFileSync((await here.get(`${LAB}/a.zip${checksum}`)).path), "PK a");
  await here.fail(`${LAB}/page${checksum}`, "unsupported");
});
