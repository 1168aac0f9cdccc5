import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { packTar } from "modern-tar";
import { pointerTo } from "../../../support/git-server.ts";
import { codesOf, filesIn, leftOutOf, redirect, status, world } from "../../../support/retrieval.ts";

const ANONYMOUS = "https://anonymous.4open.science";
const ARCHIVE = "https://archive.softwareheritage.org";

async function zipOf(files) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return new Response(await writer.close());
}

/** The service's answers for a repository whose zip has `files`, and lacks `omitted`. */
async function anonymized(id, files, omitted = []) {
  const paths = [...Object.keys(files), ...omitted];
  const below = (folder) => paths.filter((path) => !folder || path.startsWith(`${folder}/`));
  const folders = paths.flatMap((path) => path.split("/").map((_, end, parts) => parts.slice(0, end).join("/")));
  return {
    [`/api/repo/${id}/zip`]: await zipOf(files),
    [`/api/repo/${id}/files/counts`]: Object.fromEntries(folders.map((folder) => [folder, below(folder).length])),
    [`/api/repo/${id}/files`]: ({ searchParams }) => {
      const path = searchParams.get("path");
      const entries = below(path).map((one) => one.slice(path && path.length + 1).split("/"));
      return [...new Map(entries.map(([name, more]) => [name, { name, path, size: more ? undefined : 9 }])).values()];
    },
  };
}

Deno.test("Anonymous GitHub: what it masks or omits is listed, and a folder in the link is kept", async () => {
  await using here = world();
  const code = {
    "README.md": "Get the data from XXXX\n",
    "fit.py": "# See arXiv:XXXX.XXXXX\n",
    "w.pt": pointerTo("w"),
  };
  const files = {
    ...{ "LICENSE": "Copyright XXXX-1", "docs/a.md": "a", ".gitmodules": '[submodule "lib"]\n\tpath = lib\n' },
    ...Object.fromEntries(Object.entries(code).map(([name, text]) => [`code/${name}`, text])),
  };
  const site = here.site(await anonymized("tide-1A2B", files, ["paper.pdf", "code/figures/1.png"]), ANONYMOUS);
  const got = await here.get("anonymous.4open.science/r/tide-1A2B/README.md");
  assert.deepEqual([got.name, got.pin.service, filesIn(got.path)], ["tide-1A2B", "anonymous-github", files]);
  assert.deepEqual(leftOutOf(got), {
    ...{ "code/README.md": "masked", "code/figures/1.png": "omitted", "code/w.pt": "omitted" },
    ...{ lib: "omitted", "paper.pdf": "omitted" },
  });
  assert(!site.requests.some(({ url }) => url.search === "?path=docs"));
  const folder = await here.get(`${ANONYMOUS}/r/tide-1A2B/code/README.md`);
  assert.deepEqual([folder.pin.subfolder, filesIn(folder.path)], ["code", code]);
  assert.deepEqual(leftOutOf(folder), { "README.md": "masked", "figures/1.png": "omitted", "w.pt": "omitted" });
  site.pages["/api/repo/tide-1A2B/files/counts"] = status(429, { "retry-after": "900" });
  assert.deepEqual(leftOutOf(await here.get(`${ANONYMOUS}/r/tide-1A2B/docs`)), { ".": "unlisted" });
});

Deno.test("Anonymous GitHub: it is given time to prepare, and an expired link never gives the authors away", async () => {
  await using here = world();
  const github = here.site({}, "https://github.com");
  const pages = await anonymized("slow", { a: "a" });
  const zip = pages["/api/repo/slow/zip"];
  here.site({
    ...pages,
    "/api/repo/slow/zip": (_url, _headers, earlier) => earlier < 4 ? status(425) : zip.clone(),
    "/api/repo/never/zip": status(425),
    "/api/repo/old/zip": status(410),
    "/api/repo/moved/zip": redirect("https://github.com/real-author/r"),
  }, ANONYMOUS);
  assert.deepEqual([codesOf(await here.get(`${ANONYMOUS}/r/slow`)), here.waits], [[], [0.5, 2, 8, 20]]);
  assert.match((await here.fail(`${ANONYMOUS}/r/never`, "unreachable")).message, /still preparing/);
  for (const id of ["old", "moved"]) {
    const refused = await here.fail(`${ANONYMOUS}/r/${id}`, "not-found");
    assert.match(refused.message, /expired/);
    assert.doesNotMatch(JSON.stringify(refused), /real-author/);
  }
  assert.deepEqual(github.requests, []);
});

Deno.test("an export that is broken, or unpacks past the limit, is refused", async () => {
  await using here = world();
  here.site({ ...await anonymized("large", { zeros: "0".repeat(100_000) }), "/api/repo/cut/zip": "PK" }, ANONYMOUS);
  await here.fail(`${ANONYMOUS}/r/large`, "too-large", { maxBytes: 10_000 });
  assert.match((await here.fail(`${ANONYMOUS}/r/cut`, "unreachable")).message, /does not open/);
});

Deno.test("Software Heritage: every kind of identifier leads to a directory, which the vault packs", async () => {
  await using here = world();
  const [dir, rev, rel, snp, cnt] = ["d", "e", "f", "a", "c"].map((digit) => digit.repeat(40));
  const top = `swh:1:dir:${dir}`;
  const file = (name, body) => ({ header: { name: `${top}/${name}`, size: body.length }, body });
  const other = (name, type, linkname?) => ({ header: { name: `${top}/${name}`, size: 0, type, linkname } });
  const skipped = "This content has not been retrieved in the Software Heritage archive due to its size.";
  const tar = await packTar([
    ...[other("", "directory"), other("src", "directory"), other("lib", "directory"), file("src/fit.py", "fit")],
    ...[
      file("big.csv", skipped),
      other("out", "symlink", here.place.root),
      file("out/planted", "x"),
      file("../../up", "y"),
    ],
  ]);
  const branches = {
    "HEAD": { target_type: "alias", target: "refs/tags/v1" },
    "refs/tags/v1": { target_type: "release", target: rel },
  };
  let requested = false;
  const site = here.site({
    "/api/1/origin/https://github.com/o/r/visit/latest/": { snapshot: snp },
    [`/api/1/snapshot/${snp}/`]: ({ searchParams }) => ({
      branches: { [searchParams.get("branches_from")]: branches[searchParams.get("branches_from")] },
    }),
    [`/api/1/release/${rel}/`]: { target_type: "revision", target: rev },
    [`/api/1/revision/${rev}/`]: { directory: dir },
    [`/api/1/content/sha1_git:${cnt}/raw/`]: "print(1)",
    // Only a POST, which has a body, starts the packing.
    [`/api/1/vault/flat/${top}/`]: (_, headers, earlier) => {
      requested ||= headers.has("content-length");
      return requested ? { status: ["new", "pending"][earlier] ?? "done" } : status(404);
    },
    [`/api/1/vault/flat/${top}/raw/`]: redirect("https://storage.example/bundle"),
  }, ARCHIVE);
  here.site({ "/bundle": new Response(gzipSync(tar)) }, "https://storage.example");

  const got = await here.get(`${top};origin=https://github.com/o/r;anchor=swh:1:rev:${rev};path=/`, {
    origin: "paper",
  });
  assert.deepEqual(filesIn(got.path), {
    "src/fit.py": "fit",
    "big.csv": skipped,
    "out (2)": `-> ${here.place.root}`,
    "out/planted": "x",
    up: "y",
  });
  assert.deepEqual([got.pin.revision, leftOutOf(got), here.waits], [top, { "big.csv": "omitted", lib: "omitted" }, [
    10,
    10,
  ]]);
  assert.equal(
    (await here.get(`${ARCHIVE}/browse/origin/directory/?origin_url=https://github.com/o/r`)).path,
    got.path,
  );
  assert.deepEqual(filesIn((await here.get(`${ARCHIVE}/swh:1:rev:${rev};path=/src/`)).path), { "fit.py": "fit" });
  assert.equal(Deno.readTextFileSync((await here.get(`swh:1:cnt:${cnt}`)).path), "print(1)");
  await here.fail(`swh:1:rev:${dir}`, "not-found");
  site.requests.length = 0;
  await here.get(`${top};origin=https://github.com/o/r`);
  assert.deepEqual(site.requests, []);
});
