import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { workplace } from "../../support/command-line.ts";
import { until } from "../../support/running.ts";
import { serve } from "../../support/web.ts";

/** `fetch` would not send a Host of our choosing. */
function statusOf(url, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    request(
      url,
      { method, headers, agent: false },
      (response) => response.resume().on("end", () => resolve(response.statusCode)),
    ).on("error", reject).end();
  });
}

Deno.test("the server needs its token, its own Host and its own Origin", async () => {
  using user = workplace();
  await using server = await serve(user);
  const { origin, token, link } = server;
  const cookie = `reprojury-${new URL(origin).port}=${token}`;
  const statuses = {
    "no token": await statusOf(`${origin}/history`),
    "a wrong token": await statusOf(`${origin}/?token=${token.slice(1)}`),
    "the token": await statusOf(link),
    "the cookie": await statusOf(`${origin}/history`, { cookie }),
    "another host": await statusOf(link, { host: "rebound.example" }),
    "a host that starts alike": await statusOf(link, { host: "localhost.rebound.example" }),
    "another origin": await statusOf(`${origin}/jobs`, { cookie, origin: "http://127.0.0.1:1" }, "POST"),
    "a hidden origin": await statusOf(`${origin}/jobs`, { cookie, origin: "null" }, "POST"),
    "no origin": await statusOf(`${origin}/jobs`, { cookie }, "POST"),
    "an empty form of its own": await statusOf(`${origin}/jobs`, { cookie, origin }, "POST"),
    "an unknown run": await statusOf(`${origin}/runs/abcdef`, { cookie }),
  };
  assert.deepEqual(
    Object.values(statuses),
    [401, 401, 303, 200, 403, 403, 403, 403, 403, 400, 404],
    JSON.stringify(statuses),
  );
  for (const path of ["/", "/runs/abcdef", "/no-such-page"]) {
    assert.match((await server.request(path)).headers.get("content-security-policy"), /^default-src 'none'/, path);
  }
  assert.match(origin, /^http:\/\/127\.0\.0\.1:/);
  assert.match((await user.run("serve", "--port", new URL(origin).port)).stderr, /Choose another --port/);
  assert.equal(await server.stop("SIGINT"), 0);
});

Deno.test({ name: "it reads only the folders that it was granted", ignore: Deno.build.os === "windows" }, async () => {
  using user = workplace({ "granted/pkg/README.md": "# Open\n", "granted-too/README.md": "# CLOSED\n" });
  Deno.symlinkSync(user.path("granted-too"), user.path("granted/link"));
  await using server = await serve(user, ["granted", "--offline"]);
  for (
    const source of [
      "../granted-too",
      "../absent",
      user.path("granted-too"),
      "link",
      `file://${user.path("granted-too")}`,
    ]
  ) {
    const { status, text } = await server.post("/jobs", { source });
    assert.deepEqual([status, text.includes("This server may read only under")], [400, true], source);
  }
  const forged = [{ source: "pkg", profile: user.path("granted-too/venue.yaml") }, {
    package_upload: "../granted-too",
  }];
  for (const fields of forged) assert.equal((await server.post("/jobs", fields)).status, 400);
  assert.equal((await server.post("/jobs", { source: "pkg" })).status, 200);
  const climbing = await server.post("/jobs", {
    source: `https://host.invalid/${"../".repeat(20)}${user.path("granted-too")}`,
  });
  await until(async () => /Could not retrieve/.test((await server.request(climbing.path)).text));
  assert.equal(user.holds("CLOSED"), false);
  const refusals = [
    [{ source: "absent" }, /absent does not exist/],
    [{ source: "pkg", stage: "check" }, /No subtopic is chosen/],
  ];
  for (const [fields, message] of refusals) assert.match((await server.post("/jobs", fields)).text, message);
  assert.equal((await server.post(`${climbing.path}/delete`)).path, "/history");
  assert.match((await server.request(climbing.path)).text, /no longer stored/);
  assert.equal(await server.stop("SIGINT"), 0);
});

Deno.test("uploads are bounded, stay in their folder, and outlast a refused form", async () => {
  using user = workplace();
  await using server = await serve(user, ["--max-upload", "1kB"]);
  const put = (name, body) => server.request(`/uploads?name=${encodeURIComponent(name)}`, { method: "PUT", body });
  const large = new Uint8Array(1001);
  for (const body of [large, ReadableStream.from([large])]) {
    const { status, text } = await put("large.zip", body);
    assert.deepEqual([status, /over the limit of 1/.test(text)], [413, true]);
  }
  assert.deepEqual(readdirSync(`${user.store}-uploads`), []);
  assert.equal((await server.post("/jobs", { source: "x".repeat(140_000) })).status, 413);

  const { ticket } = JSON.parse((await put("../../README.md", "# Snails\n")).text);
  assert.deepEqual([ticket.slice(25), existsSync(user.path("README.md"))], ["_.._README.md", false]);
  const refused = await server.post("/jobs", { package_upload: ticket, pack: "nonsense" });
  assert.deepEqual([refused.status, refused.text.includes(`value="${ticket}"`)], [400, true]);
  const both = await server.post("/jobs", { package_upload: ticket, source: "https://host.invalid/a" });
  assert.match(both.text, /both an upload and a source/);
  assert.equal((await server.post("/jobs", { package_upload: ticket })).status, 200);

  const sentTwice = { package_upload: JSON.parse((await put("README.md", "# Limpets\n")).text).ticket, nonce: "n" };
  const before = readdirSync(`${user.store}-uploads`).length;
  const answers = await Promise.all([1, 2].map(() => server.post("/jobs", sentTwice)));
  assert.deepEqual([answers.map(({ status }) => status), readdirSync(`${user.store}-uploads`).length], [
    [200, 200],
    before,
  ]);

  const into = async (...files) => {
    const { ticket } = JSON.parse((await server.request("/uploads?folder=pkg", { method: "PUT" })).text);
    const statuses = [];
    for (const [path, size] of files) {
      const address = `/uploads?${new URLSearchParams({ ticket, path })}`;
      statuses.push((await server.request(address, { method: "PUT", body: new Uint8Array(size) })).status);
    }
    return statuses;
  };
  assert.deepEqual(await into(["a/one", 600], ["a/two", 600]), [200, 413]);
  assert.deepEqual(await into(["empty/", 0], ["../outside", 1]), [200, 400]);
  assert.equal(readdirSync(`${user.store}-uploads`).length, before);

  assert.match((await put("nothing.zip", "")).text, /nothing.zip is empty/);
  const long = JSON.parse((await put(`${"é".repeat(3000)}.zip. `, "PK")).text).ticket;
  assert.equal(long.slice(25), `${"é".repeat(98)}.zip`);
  assert.match((await server.post("/jobs", { paper_upload: long })).text, /is no PDF, LaTeX/);
  assert.equal(await server.stop("SIGINT"), 0);
});
