import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { DownloadCache, keyOf } from "../../../../core/sources/cache.ts";
import { parseAddress } from "../../../../core/sources/parse/parse.ts";
import { gitServer, pointerTo } from "../../../support/git-server.ts";
import { codesOf, digest, filesIn, leftOutOf, PDF, redirect, status, world } from "../../../support/retrieval.ts";

const GITHUB = "https://github.com";
const headOf = (repository) => ({ submodule: repository.git("rev-parse", "HEAD") });
const gitmodules = (urls) =>
  Object.entries(urls).map(([path, url], n) => `[submodule "m.${n}"]\n\tpath = ${path}\n\turl = ${url}\n`).join("");
const withoutDotFiles = (root) =>
  Object.fromEntries(Object.entries(filesIn(root)).filter(([path]) => !/(^|\/)\./.test(path)));

Deno.test("submodules come at their pinned commits, at any depth, by relative and ssh addresses, with their LFS files", async () => {
  await using server = gitServer();
  await using here = world();
  Object.assign(here.environment.standIns, { [GITHUB]: server.origin, [server.origin]: server.origin });
  const inner = server.add("other/inner", { "table.csv": server.lfs("a,b\n") });
  const data = server.add("o/data", {
    "v.txt": "pinned",
    ".gitmodules": gitmodules({ raw: "git@github.com:other/inner.git" }),
    raw: headOf(inner),
  });
  const main = server.add("o/r", {
    "README.md": "r",
    ".gitmodules": `\ufeff${gitmodules({ "src/my data": '"../data.git" ; moved' }).replaceAll("\n", "\r\n")}`,
    "src/my data": headOf(data),
  });
  main.git("config", "uploadpack.allowFilter", "true");
  data.commit({ "v.txt": "moved on" });
  const got = await here.get("github.com/o/r", { origin: "paper" });
  assert.deepEqual(withoutDotFiles(got.path), {
    "README.md": "r",
    "src/my data/v.txt": "pinned",
    "src/my data/raw/table.csv": "a,b\n",
  });
  assert.deepEqual([got.warnings, got.pin.left_out], [[], undefined]);
  assert((await here.get("github.com/o/r")).cached);
  assert.equal(filesIn((await here.get("github.com/o/r/tree/main/src")).path)["my data/v.txt"], "pinned");
});

Deno.test("a submodule that cannot or may not be fetched is listed, and costs nothing else", async () => {
  await using server = gitServer();
  await using inside = gitServer();
  await using here = world();
  const [near, far] = [server.add("near", { a: "a" }), inside.add("far", { b: "b" })];
  const large = server.add("large", { zeros: "0".repeat(200_000) });
  const urls = {
    near: "../near",
    far: far.url,
    local: `file://${far.folder}`,
    bare: far.folder,
    ext: "ext::true",
    gone: "../gone",
    rebased: "../near",
    large: large.url,
  };
  const { url } = server.add("r.git", {
    ...Object.fromEntries([...Object.keys(urls), "unnamed"].map((path) => [path, headOf(far)])),
    ...{ ".gitmodules": gitmodules(urls), near: headOf(near), large: headOf(large) },
  });
  const got = await here.get(url, { maxBytes: 100_000 });
  assert.deepEqual(withoutDotFiles(got.path), { "near/a": "a" });
  assert.deepEqual(leftOutOf(got), {
    ...{ bare: "elsewhere", ext: "elsewhere", local: "elsewhere", unnamed: "elsewhere" },
    ...{ far: "failed", gone: "failed", rebased: "failed", large: "too-large" },
  });
  assert.match(got.warnings.map(({ message }) => message).join("\n"), /private network.*: far\. .*--allow-private/);
  assert.deepEqual(inside.requests, []);
  assert.deepEqual(Object.keys(withoutDotFiles((await here.get(url, { allowPrivate: true })).path)).sort(), [
    "far/b",
    "large/zeros",
    "near/a",
  ]);
});

Deno.test("a repository on this disk cannot name its neighbour", async () => {
  await using server = gitServer();
  await using here = world();
  const { folder } = server.add("r", {
    ".gitmodules": gitmodules({ lib: "../own.git" }),
    lib: headOf(server.add("own", { a: "a" })),
  });
  assert.deepEqual(leftOutOf(await here.get(`file://${folder}`)), { lib: "elsewhere" });
});

Deno.test("LFS files are checked and come smallest first, and the pointers of the others stay and are listed", async () => {
  const forged = `/lfs-objects/${digest("sha256", "right")}`;
  let intact = false;
  await using server = gitServer({
    intercept: ({ url }) => url.endsWith(forged) && !intact ? new Response("wrong") : undefined,
  });
  await using here = world();
  const [large, lost] = ["x".repeat(50_000), pointerTo("never pushed")];
  const repository = server.add("r", {
    ...{ "a.csv": server.lfs("a"), "copy.csv": server.lfs("a"), "large.bin": server.lfs(large) },
    ...{ "forged.csv": server.lfs("right"), "lost.csv": lost, "p.pdf": server.lfs(PDF) },
  });
  const pinned = `${repository.url}.git#${repository.git("rev-parse", "HEAD")}`;
  const got = await here.get(pinned, { maxBytes: 40_000 });
  assert.deepEqual(filesIn(got.path), {
    ...{ "a.csv": "a", "copy.csv": "a", "large.bin": pointerTo(large) },
    ...{ "forged.csv": pointerTo("right"), "lost.csv": lost, "p.pdf": PDF },
  });
  assert.deepEqual(leftOutOf(got), { "forged.csv": "failed", "large.bin": "too-large", "lost.csv": "failed" });
  assert.doesNotMatch(JSON.stringify(got) + here.cacheText(), /download-key/);

  intact = true;
  server.requests.length = 0;
  assert.deepEqual(leftOutOf(await here.get(pinned)), { "lost.csv": "failed" });
  assert.equal(server.requests.filter(({ path }) => path.startsWith("/lfs-objects")).length, 2);
  const paper = await here.get(`${pinned}:p.pdf`);
  assert.deepEqual([paper.holds, basename(paper.path)], ["paper", "p.pdf"]);
});

Deno.test("LFS files are asked for a hundred at a time, and a program stays one", async () => {
  await using server = gitServer();
  await using here = world();
  const repository = server.add("r.git", { run: server.lfs("#!/bin/sh") });
  const files = Array.from({ length: 101 }, (_, n) => `${n}`);
  for (const name of files) here.place.write(`work/${name}`, server.lfs(name));
  here.place.write("work/run", server.lfs("#!/bin/sh"));
  repository.git("--work-tree", here.place.path("work"), "add", "--chmod=+x", here.place.path("work"));
  repository.git("update-ref", "HEAD", repository.git("commit-tree", "-m", "All", repository.git("write-tree")));
  const got = await here.get(repository.url);
  assert.deepEqual([got.pin.files.length, got.warnings], [102, []]);
  assert(Deno.statSync(join(got.path, "run")).mode & 0o100);
});

Deno.test("the token and a download's key stay with their hosts, and .lfsconfig is a stranger's", async () => {
  await using here = world({ GITHUB_TOKEN: "secret" });
  await using other = gitServer({
    intercept: ({ url }) => url.includes("/lfs-objects/") ? redirect("https://storage.example/a") : undefined,
  });
  await using server = gitServer();
  const storage = here.site({ "/a": "a" }, "https://storage.example");
  const inside = here.site({});
  Object.assign(here.environment.standIns, { [GITHUB]: server.origin, "https://forge.example": other.origin });
  const lib = other.add("lib", { b: "b" });
  server.add("o/r", {
    ...{ a: other.lfs("a"), ".lfsconfig": "[lfs]\n\turl = https://forge.example/r.git/info/lfs\n" },
    ...{ lib: headOf(lib), ".gitmodules": gitmodules({ lib: "https://forge.example/lib" }) },
  });
  const got = await here.get("github.com/o/r", { allowPrivate: true });
  assert.deepEqual(withoutDotFiles(got.path), { a: "a", "lib/b": "b" });
  assert(server.requests.every(({ authorization }) => authorization.startsWith("Basic")));
  assert(other.requests.every(({ authorization }) => !authorization?.startsWith("Basic")));
  assert.equal(storage.requests[0].headers.get("authorization"), null);

  // A public server may not send the download inside, and nor may a repository that the user named.
  assert.deepEqual(leftOutOf(await here.get("github.com/o/r", { cache: here.place.path("other") })), { a: "failed" });
  const { url } = server.add("own.git", { a: pointerTo("a"), ".lfsconfig": `[lfs]\nurl = ${inside.origin}/lfs\n` });
  assert.match((await here.get(url)).pin.left_out[0].detail, /private network/);
  assert.deepEqual(inside.requests, []);
});

Deno.test("a checkout that an earlier version cached does not pass as whole", async () => {
  await using server = gitServer();
  await using here = world();
  const files = { "a.csv": server.lfs("a"), ".gitmodules": gitmodules({ lib: "../lib" }) };
  const repository = server.add("r.git", { ...files, lib: headOf(server.add("lib", { b: "b" })) });
  const revision = repository.git("rev-parse", "HEAD");
  const address = `${repository.url}#${revision}`;
  for (const [path, text] of Object.entries(files)) here.place.write(`old/${path}`, text);
  Deno.mkdirSync(here.place.path("old/lib"));
  const cache = new DownloadCache(here.cache);
  cache.workspace();
  const pin = { service: "git", resolved: repository.url, revision, retrieved_at: "2026-01-01", files: [] };
  const key = keyOf(["git", repository.url.replace(/\.git$/, ""), revision, ""]);
  const entry = cache.publish(key, here.place.path("old"), "r", { name: "r", holds: "package", pin, warnings: [] });
  cache.remember(keyOf(parseAddress(address).target), { entry, fixed: true, private: true, warnings: [] });
  const stored = join(here.cache, "sources", key, "entry.json");
  Deno.writeTextFileSync(stored, JSON.stringify({ ...JSON.parse(Deno.readTextFileSync(stored)), version: undefined }));

  assert.deepEqual(leftOutOf(await here.get(address, { offline: true })), { "a.csv": "failed", lib: "failed" });
  assert.deepEqual(withoutDotFiles((await here.get(address)).path), { "a.csv": "a", "lib/b": "b" });
});

Deno.test("names that this disk cannot tell apart, or cannot hold, are listed and overwrite nothing", async () => {
  await using server = gitServer();
  await using here = world();
  const files = {
    "Data/a.csv": "1",
    "data/b.csv": "2",
    "Fit.R": "3",
    "fit.R": "4",
    "log 12:00.txt": "5",
    "aux.do": "6",
  };
  const { url } = server.add("r.git", files);
  assert.deepEqual(filesIn((await here.get(url)).path), files);
  here.environment.fileSystem = { ignoresCase: true, windows: false };
  const mac = await here.get(url, { cache: here.place.path("mac") });
  assert.deepEqual(leftOutOf(mac), { "data/b.csv": "name-clash", "fit.R": "name-clash" });
  here.environment.fileSystem.windows = true;
  const windows = await here.get(url, { cache: here.place.path("windows") });
  assert.deepEqual([filesIn(windows.path), windows.pin.left_out.length], [{ "Data/a.csv": "1", "Fit.R": "3" }, 4]);
});

Deno.test("git is told to allow long paths", async () => {
  await using server = gitServer();
  await using here = world();
  const log = here.place.path("calls");
  here.place.write("bin/git", `#!/bin/sh\necho "$@" >> ${log}\nPATH='${Deno.env.get("PATH")}' exec git "$@"\n`);
  Deno.chmodSync(here.place.path("bin/git"), 0o755);
  here.environment.env.PATH = here.place.path("bin");
  await here.get(server.add("r.git", { a: "a" }).url);
  assert.match(Deno.readTextFileSync(log), /core\.longpaths=true.*checkout-index/);
});

Deno.test("GitHub: a release comes with its attachments, or says that they could not be listed", async () => {
  await using server = gitServer({
    intercept: ({ url }) => url.includes("/releases/download/") ? new Response("data") : undefined,
  });
  await using here = world();
  here.environment.standIns[GITHUB] = server.origin;
  const repository = server.add("o/r", { "README.md": "r" });
  for (const tag of ["v1", "v2", "plain"]) repository.git("tag", tag);
  const asset = (name, size = 4) => ({
    ...{ name, size, digest: `sha256:${digest("sha256", "data")}` },
    ...{ url: "https://api.github.com/assets/1", browser_download_url: `${GITHUB}/o/r/releases/download/v1/${name}` },
  });
  const api = here.site({
    "/repos/o/r/releases/tags/v1": { assets: [asset("data.csv"), asset("README.md"), asset("weights.pt", 3e9)] },
    "/repos/o/r/releases/tags/v2": status(403, { "retry-after": "600" }),
    "/assets/1": (_, headers) =>
      headers.get("accept") === "application/octet-stream" && headers.has("authorization") ? "data" : status(404),
  }, "https://api.github.com");
  const expected = { "README.md": "r", "README (2).md": "data", "data.csv": "data" };
  const got = await here.get("github.com/o/r/releases/tag/v1");
  assert.deepEqual([filesIn(got.path), leftOutOf(got)], [expected, { "weights.pt": "too-large" }]);
  assert.match(
    (await here.get("github.com/o/r/releases/tag/v2")).warnings[0].message,
    /attachments.*too many requests.*GITHUB_TOKEN/,
  );
  assert.deepEqual(codesOf(await here.get("github.com/o/r/releases/tag/plain")), []);
  here.environment.env.GITHUB_TOKEN = "secret";
  assert.deepEqual(
    filesIn((await here.get("github.com/o/r/releases/tag/v1", { cache: here.place.path("other") })).path),
    expected,
  );
  assert.equal(api.requests.at(-1).url.pathname, "/assets/1");
});

Deno.test("Hugging Face: models, datasets and spaces come with their large files, also by DOI and when gated", async () => {
  const opens = [`Basic ${btoa("hf_user:secret")}`, "Bearer secret"];
  await using server = gitServer({
    intercept: ({ url, headers }) =>
      url.includes("/gated") && !opens.includes(headers.get("authorization")) ? status(401) : undefined,
  });
  await using here = world();
  Object.assign(here.environment.standIns, {
    "https://huggingface.co": server.origin,
    [server.origin]: server.origin,
  });
  const value = "https://huggingface.co/datasets/o/r";
  here.site({ "/api/handles/10.57967/hf/0001": { values: [{ type: "URL", data: { value } }] } }, "https://doi.org");
  for (const name of ["o/r", "datasets/o/r", "spaces/o/r", "o/gated"]) {
    server.add(name, { "big/file.bin": server.lfs(name) });
  }
  const cases = {
    "huggingface.co/o/r": { "big/file.bin": "o/r" },
    "10.57967/hf/0001": { "big/file.bin": "datasets/o/r" },
    "https://hf.co/spaces/o/r/tree/main/big": { "file.bin": "spaces/o/r" },
  };
  for (const [address, files] of Object.entries(cases)) {
    const got = await here.get(address);
    assert.deepEqual([got.pin.service, filesIn(got.path)], ["huggingface", files]);
  }
  assert.match((await here.fail("huggingface.co/o/gated", "restricted")).next, /Set HF_TOKEN/);
  here.environment.env.HF_TOKEN = "secret";
  assert.deepEqual(filesIn((await here.get("huggingface.co/o/gated")).path), { "big/file.bin": "o/gated" });
});
