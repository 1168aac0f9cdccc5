import assert from "node:assert/strict";
import { prestartReader, readerGrants, startReader } from "../../../../agents/check/reader/client.ts";
import { InputError } from "../../../../core/system/errors.ts";
import { openPackage } from "../../../../core/package/open.ts";
import { startAgent } from "../../../../core/sandbox/agent-process.ts";
import { denoPermissionFlags, grantOnly } from "../../../../core/sandbox/grants.ts";
import { folderOf, pdfOf, SEVEN_ZIP, TAR_BZ2, TAR_XZ, zipOf } from "../../../core/package/fixtures.ts";

const startProbe = (grants) => startAgent(new URL("./probe.ts", import.meta.url), { name: "probe", grants });

function loopbackServer() {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    requests.push(request.url);
    return new Response("export {};", { headers: { "content-type": "text/javascript" } });
  });
  const host = `127.0.0.1:${server.addr.port}`;
  return { host, url: `http://${host}/m.js`, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}

for (
  const [source, inside] of [["pkg", "pkg/a.txt"], ["pkg,v2", "pkg,v2/a.txt"], ["pkg,v2/x,y.txt", "pkg,v2/x,y.txt"]]
) {
  Deno.test(`the reader's grants for ${source} allow reading it and nothing else`, async () => {
    const files = ["pkg/a.txt", "pkg,v2/a.txt", "pkg,v2/x,y.txt", "pkg,v2/x", "pkg-2/a.txt", "outside.txt"];
    using folder = folderOf(Object.fromEntries(files.map((path) => [path, "text"])));
    await using server = loopbackServer();
    await using probe = startProbe(readerGrants(folder.at(source)));
    const attempt = (action, target) => probe.call("attempt", { action, target });

    assert.equal(await attempt("read", folder.at(inside)), "allowed");
    for (const path of files.filter((path) => path !== source && !path.startsWith(source + "/"))) {
      assert.equal(await attempt("read", folder.at(path)), "NotCapable", path);
    }
    assert.equal(await attempt("read", `${folder.at(source)}/../outside.txt`), "NotCapable");
    assert.equal(await attempt("list", folder.root), "NotCapable");
    assert.equal(await attempt("write", folder.at(inside)), "NotCapable");
    assert.equal(await attempt("write", folder.at("new.txt")), "NotCapable");
    assert.equal(await attempt("run"), "NotCapable");
    assert.equal(await attempt("fetch", server.url), "NotCapable");
    assert.equal(await attempt("import", server.url), "TypeError");
    assert.equal(await probe.call("environment", null), null);
    assert.deepEqual([server.requests, Deno.readTextFileSync(folder.at(inside))], [[], "text"]);
  });
}

Deno.test("the same attempts succeed when granted, but importing from the network never does", async () => {
  using folder = folderOf();
  await using server = loopbackServer();
  await using probe = startProbe(grantOnly({ write: [folder.root], net: [server.host] }));
  assert.equal(await probe.call("attempt", { action: "write", target: folder.at("new.txt") }), "allowed");
  assert.equal(await probe.call("attempt", { action: "fetch", target: server.url }), "allowed");
  assert.equal(await probe.call("attempt", { action: "import", target: server.url }), "TypeError");
  assert.equal(server.requests.length, 1);
});

Deno.test("a comma is never passed in a flag, where it would widen the grant", () => {
  assert.throws(() => denoPermissionFlags(grantOnly({ read: ["/data/a,b"] })), InputError);
});

Deno.test("an agent that dies is reported with its last words", async () => {
  await using probe = startProbe(grantOnly({}));
  await assert.rejects(probe.call("crash", null), /probe stopped unexpectedly.*out of luck/);
});

for (const name of ["study", "study, final"]) {
  Deno.test(`the confined reader reads every format in "${name}", given by a link, and follows no link out`, async () => {
    using folder = folderOf({
      [`${name}/README.pdf`]: pdfOf([{ runs: [[50, 700, "Takes five minutes"]] }]),
      [`${name}/a.zip`]: await zipOf({ "main.R": "set.seed(1)\n" }),
      [`${name}/b.tar.xz`]: TAR_XZ,
      [`${name}/b.7z`]: SEVEN_ZIP,
      [`${name}/c.tar.bz2`]: TAR_BZ2,
      [`${name}/notes.md`]: { symlink: "../private/notes.md" },
      [`${name}/docs`]: { symlink: "../private" },
      "private/notes.md": "confidential\n",
      "latest": { symlink: name },
    });
    await using reader = startReader(folder.at("latest"));
    assert.deepEqual(reader.grants, grantOnly({ read: [folder.at(name)] }));
    const { digest, files } = await openPackage(folder.at(name));
    assert.deepEqual(await reader.call("index", null), {
      digest,
      files: files.map(({ path, size, sha256 }) => ({ path, size, sha256 })),
      warnings: [],
    });
    assert.equal((await reader.call("search", { query: "minutes" }))[0].quote, "Takes five minutes");
    assert.equal((await reader.call("search", { query: "seed" }))[0].path, "a.zip!/main.R");
    assert.deepEqual(await reader.call("search", { query: "confidential" }), []);
  });
}

Deno.test("bad sources reach the supervisor as input errors", async () => {
  using folder = folderOf({ "empty/": "", "blob": "not a zip", "code, v2.zip": { symlink: "blob" } });
  assert.throws(() => startReader(folder.at("missing")), InputError);
  for (const [source, cause] of [["empty", /is empty/], ["code, v2.zip", /code, v2.zip is corrupt/]]) {
    await using reader = startReader(folder.at(source));
    await assert.rejects(
      reader.call("index", null),
      (error) => error instanceof InputError && cause.test(error.message),
    );
  }
});

Deno.test("a reader that was started early serves only its own folder and limits", async () => {
  using folder = folderOf({ "a/1.txt": "1", "a/2.txt": "2", "b/3.txt": "3" });
  const indexed = async (source, limits) => {
    prestartReader(folder.at("a"));
    await using reader = startReader(folder.at(source), limits);
    return (await reader.call("index", null)).files.map(({ path }) => path);
  };
  assert.deepEqual(await indexed("a"), ["1.txt", "2.txt"]);
  assert.deepEqual(await indexed("b"), ["3.txt"]);
  await assert.rejects(indexed("a", { files: 1 }), /more than 1 files/);
});
