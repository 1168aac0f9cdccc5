import assert from "node:assert/strict";
import { basename } from "node:path";
import {
  codesOf,
  digest,
  filesIn,
  html,
  leftOutOf,
  type Pages,
  PDF,
  redirect,
  status,
  world,
} from "../../../support/retrieval.ts";

const ZENODO = "https://zenodo.org";
const FILES = { "README.md": "# Tidepool", "code and data.zip": "PK".repeat(100) };

function zenodoRecord(id: string, files: Record<string, string>, base = `/api/records/${id}`): Pages {
  const entries = Object.entries(files);
  return {
    [base]: (_, headers) =>
      headers.get("accept") === "application/vnd.inveniordm.v1+json" ? { id, versions: { index: 2 } } : status(406),
    [`${base}/files`]: {
      entries: entries.map(([key, text]) => ({ key, size: text.length, checksum: `md5:${digest("md5", text)}` })),
    },
    ...Object.fromEntries(
      entries.map(([key, text]) => [new URL(`${base}/files/${key}/content`, ZENODO).pathname, text]),
    ),
  };
}

Deno.test("Zenodo: a concept is looked up each time and a version once, also behind a shortener", async () => {
  await using here = world();
  const site = here.site({ ...zenodoRecord("12", FILES), "/api/records/10": redirect("/api/records/12") }, ZENODO);
  here.site({ "/x": redirect("http://zenodo.org/record/12") }, "https://short.example");
  const got = await here.get("10.5281/zenodo.10", { origin: "paper" });
  assert.deepEqual([got.name, filesIn(got.path)], ["zenodo-12", FILES]);
  assert.deepEqual([got.pin.resolved, got.pin.revision], [`${ZENODO}/records/12`, "2"]);
  const [md5, sha256] = ["md5", "sha256"].map((algorithm) => digest(algorithm, FILES["README.md"]));
  assert.deepEqual(got.pin.files[0], { path: "README.md", size: 10, sha256, checksum: `md5:${md5}` });
  for (const address of ["https://short.example/x", "zenodo.org/records/12"]) assert((await here.get(address)).cached);
  assert.equal(
    basename((await here.get("zenodo.org/records/12/files/code%20and%20data.zip")).path),
    "code and data.zip",
  );
  site.requests.length = 0;
  await here.get("10.5281/zenodo.12");
  assert.equal(site.requests.length, 0);
  Object.assign(site.pages, zenodoRecord("13", { "p.pdf": PDF }), { "/api/records/10": redirect("/api/records/13") });
  assert.equal((await here.get("10.5281/zenodo.10")).holds, "paper");
});

Deno.test("Zenodo: oversized files are left out and named, and a wrong or missing one costs only itself", async () => {
  await using here = world();
  const site = here.site(zenodoRecord("12", FILES), ZENODO);
  const part = await here.get("zenodo.org/records/12", { maxBytes: 100 });
  assert.deepEqual(Object.keys(filesIn(part.path)), ["README.md"]);
  assert.deepEqual(part.pin.left_out, [{ path: "code and data.zip", size: 200, reason: "too-large" }]);
  assert.match(part.warnings[0]!.message, /code and data.zip \(200 B\).*--max-download/);
  await here.fail("zenodo.org/records/12", "too-large", { maxBytes: 5 });
  const readme = "/api/records/12/files/README.md/content";
  const cases = [["# Tidepoo!", "checksum"], ["# Tidepool and more", "checksum"], [status(404), "not-found"], [
    status(504),
    "unreachable",
  ]] as const;
  for (const [page, cause] of cases) {
    site.pages[readme] = page;
    const options = { cache: here.place.path(`${cause}${page}`.replace(/\W/g, "")) };
    const rest = await here.get("zenodo.org/records/12", options);
    assert.deepEqual([leftOutOf(rest), Object.keys(filesIn(rest.path))], [{ "README.md": "failed" }, [
      "code and data.zip",
    ]]);
    assert.match((await here.fail("zenodo.org/records/12/files/README.md", cause, options)).message, /README.md/);
  }
  site.pages[readme] = FILES["README.md"];
  assert.deepEqual(filesIn((await here.get("zenodo.org/records/12")).path), FILES);
});

Deno.test("Zenodo: a gateway's failure is waited out, and the next run fetches only what is still missing", async () => {
  await using here = world({ REPROJURY_CONTACT: "chair@example.org" });
  const storage = here.site({ "/b": "b" }, "https://storage.example");
  const site = here.site({
    ...zenodoRecord("12", { a: "a", b: "b", c: "c" }),
    "/api/records/12/files/a/content": (_url, _headers, earlier) =>
      earlier < 4 ? status(504, { "retry-after": "3000" }) : "a",
    "/api/records/12/files/b/content": redirect("https://storage.example/b"),
    "/api/records/12/files/c/content": status(504),
  }, ZENODO);
  const first = await here.get("10.5281/zenodo.12");
  assert.deepEqual(first.pin.left_out, [{ path: "c", size: 1, reason: "failed", detail: "zenodo.org answered 504" }]);
  assert.match(site.requests[0]!.headers.get("user-agent")!, /^reprojury\/\S+ \(.*; chair@example.org\)$/);
  assert.doesNotMatch(storage.requests[0]!.headers.get("user-agent")!, /chair/);
  site.pages["/api/records/12/files/c/content"] = "c";
  site.requests.length = 0;
  const second = await here.get("10.5281/zenodo.12");
  assert.deepEqual([filesIn(second.path), second.warnings], [{ a: "a", b: "b", c: "c" }, []]);
  assert.equal(site.requests.filter(({ url }) => url.pathname.endsWith("/content")).length, 1);
});

Deno.test("a host that fails file after file is not asked for the rest, and a name that is taken is listed", async () => {
  await using here = world();
  const files = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`f${n}`, "x"]));
  const site = here.site(zenodoRecord("12", { ...files, A: "1", a: "2" }), ZENODO);
  for (const name in files) site.pages[`/api/records/12/files/${name}/content`] = status(500);
  const got = await here.get("10.5281/zenodo.12");
  assert.deepEqual([filesIn(got.path), got.pin.left_out!.length, leftOutOf(got).a], [
    { "A": "1", "a (2)": "2" },
    41,
    "name-clash",
  ]);
  assert(new Set(site.requests.map(({ url }) => url.pathname)).size < 24);
});

Deno.test("Zenodo: restricted, removed, limited and garbled records say so", async () => {
  await using here = world();
  here.site({
    "/api/records/1": { id: "1", access: { embargo: { active: true, until: "2031-01-01" } } },
    "/api/records/1/files": status(403, { "retry-after": "32", "x-ratelimit-remaining": "131" }),
    "/api/records/2": status(410),
    "/api/records/3": status(429, { "retry-after": "60" }),
    "/api/records/4": html("Down for maintenance"),
  }, ZENODO);
  const { message, next } = await here.fail("10.5281/zenodo.1", "restricted");
  assert.match(message + next, /embargo until 2031-01-01.*ZENODO_TOKEN/);
  await here.fail("10.5281/zenodo.2", "not-found");
  assert.match((await here.fail("10.5281/zenodo.3", "rate-limited")).next, /ZENODO_TOKEN/);
  assert.deepEqual(here.waits, [60]);
  await here.fail("10.5281/zenodo.4", "unreachable");
});

Deno.test("Zenodo: a token is not sent on to storage, an expired one is dropped, and a secret link opens a draft", async () => {
  await using here = world({ ZENODO_TOKEN: "secret-token" });
  const storage = here.site({ "/blob": "a" }, "https://storage.example");
  const site = here.site({
    ...zenodoRecord("1", { a: "a" }),
    "/api/records/1/files/a/content": redirect("https://storage.example/blob"),
    ...zenodoRecord("2", { b: "b" }),
    "/api/records/2": (_, headers) => headers.has("authorization") ? status(401) : { id: "2" },
    ...zenodoRecord("3", { c: "c" }, "/api/records/3/draft"),
  }, ZENODO);
  const first = await here.get("10.5281/zenodo.1");
  assert(site.requests.every(({ headers }) => headers.get("authorization") === "Bearer secret-token"));
  assert.equal(storage.requests[0]!.headers.get("authorization"), null);
  assert.deepEqual(codesOf(await here.get("10.5281/zenodo.2")), ["token-refused"]);
  const draft = await here.get("zenodo.org/records/3?preview=1&token=secret-link");
  assert(site.requests.slice(-3).every(({ url }) => url.search === "?token=secret-link"));
  assert.doesNotMatch(JSON.stringify([first, draft]) + here.cacheText(), /secret/);
});

Deno.test("Zenodo: a draft's link still works once it is published, and files of no stated size share the limit", async () => {
  await using here = world();
  here.site({
    ...zenodoRecord("12", FILES),
    "/api/records/12/files": { entries: Object.keys(FILES).map((key) => ({ key })) },
  }, ZENODO);
  const { pin } = await here.get("zenodo.org/uploads/12", { maxBytes: 205 });
  assert.deepEqual([pin.revision, pin.files.map(({ path }) => path)], ["2", ["README.md"]]);
  assert.deepEqual(pin.left_out, [{ path: "code and data.zip", reason: "too-large" }]);
  assert.match((await here.fail("zenodo.org/records/12/files/x.zip", "not-found")).message, /has no file x\.zip/);
});

Deno.test("another InvenioRDM is known by its ids, and a look-alike is followed as a link", async () => {
  await using here = world();
  here.site({ ...zenodoRecord("abcde-12345", FILES), "/records/other-thing": PDF }, "https://data.example");
  assert.equal((await here.get("https://data.example/records/abcde-12345")).pin.service, "invenio");
  assert.equal((await here.get("https://data.example/records/other-thing")).pin.service, "direct");
});

Deno.test("OSF: pages, folders, components and linked storage, through a view-only link", async () => {
  await using here = world();
  const API = "https://api.osf.io";
  const to = (path: string) => ({ links: { related: { href: `${API}/v2/${path}` } } });
  const file = (name: string) => ({
    type: "files",
    attributes: { kind: "file", name, size: name.length, extra: { hashes: { sha256: digest("sha256", name) } } },
    links: { download: `https://osf.io/download/?name=${name}` },
  });
  const folder = (attributes: object, path: string) => ({ attributes, relationships: { files: to(path) } });
  const project = (id: string, title: string) => ({
    id,
    type: "registrations",
    attributes: { title },
    relationships: { files: to(`${id}/files/`), children: to(`${id}/children/`) },
  });
  const pages: Pages = {
    "/v2/guids/ab3de/": (url) => redirect(`/v2/registrations/ab3de/${url.search}`),
    "/v2/registrations/ab3de/": { data: project("ab3de", "Study") },
    "/v2/ab3de/files/": { data: [folder({ provider: "osfstorage" }, "top/"), folder({ provider: "box" }, "lapsed/")] },
    "/v2/top/": (url) =>
      url.searchParams.has("page")
        ? { data: [folder({ kind: "folder", name: "data" }, "data/")], links: { next: null } }
        : { data: [file("README")], links: { next: `${API}/v2/top/?page=2` } },
    "/v2/data/": { data: [file("a.csv")] },
    "/v2/ab3de/children/": { data: [project("child", "Study 1/2")] },
    "/v2/child/files/": { data: [folder({ provider: "osfstorage" }, "data/")] },
    "/v2/child/children/": { data: [] },
    "/v2/guids/prepr/": { data: { type: "preprints", attributes: {}, relationships: { primary_file: to("paper/") } } },
    "/v2/paper/": { data: file("%PDF-") },
    "/v2/guids/gone1/": { data: { type: "registrations", attributes: { withdrawn: true } } },
    "/v2/guids/priva/": status(401),
    "/download/": (url) => redirect(`https://files.osf.io/v1/file${url.search}`),
    "/v1/file": (url) => url.searchParams.get("name")!,
  };
  const site = here.site(pages, API, "https://osf.io", "https://files.osf.io");
  const got = await here.get("https://osf.io/ab3de/?view_only=secret");
  assert.deepEqual(filesIn(got.path), { "README": "README", "data/a.csv": "a.csv", "Study 1-2/a.csv": "a.csv" });
  assert.deepEqual(got.pin.left_out?.map(({ path }) => path), ["box"]);
  assert(site.requests.every(({ url }) => url.searchParams.get("view_only") === "secret"));
  assert.equal(site.requests[2]!.url.searchParams.get("page[size]"), "100");
  assert.doesNotMatch(JSON.stringify(got) + here.cacheText(), /secret/);
  assert.equal((await here.get("osf.io/preprints/psyarxiv/prepr")).holds, "paper");
  await here.fail("osf.io/gone1", "not-found");
  assert.match((await here.fail("osf.io/priva", "restricted")).next, /OSF_TOKEN/);
});

Deno.test("OSF: a long folder is listed whole, and one that cannot be says so", async () => {
  await using here = world();
  const API = "https://api.osf.io";
  const to = (path: string) => ({ files: { links: { related: { href: `${API}/v2/${path}/` } } } });
  const file = (name: string) => ({
    id: name,
    attributes: { kind: "file", name, size: 1 },
    links: { download: `${API}/x` },
  });
  const folder = (name: string) => ({ id: name, attributes: { kind: "folder", name }, relationships: to(name) });
  const names = Array.from({ length: 102 }, (_, n) => `${n}.csv`);
  here.site({
    "/v2/guids/ab3de/": { data: { type: "nodes", attributes: {}, relationships: to("storage") } },
    "/v2/storage/": { data: [{ attributes: { provider: "osfstorage" }, relationships: to("top") }] },
    "/v2/top/": { data: ["long", "short", "garbled", "limited", "later"].map(folder) },
    "/v2/long/": (url) => {
      const second = url.searchParams.has("page");
      // Unsorted, the last entry of a page comes again, and pushes another out.
      const page = !second ? names.slice(0, 100) : [names[url.searchParams.has("sort") ? 100 : 99]!, names[101]!];
      return {
        data: page.map(file),
        links: { next: second ? null : `${API}/v2/long/${url.search}&page=2`, meta: { total: 102 } },
      };
    },
    "/v2/short/": { data: [file("a"), file("a")], meta: { total: 2 } },
    "/v2/garbled/": html("Maintenance"),
    "/v2/limited/": status(429, { "retry-after": "3000" }),
    "/x": "x",
  }, API);
  const got = await here.get("osf.io/ab3de");
  assert.deepEqual(Object.keys(filesIn(got.path)).sort(), [...names.map((name) => `long/${name}`), "short/a"].sort());
  assert.deepEqual(leftOutOf(got), { garbled: "unlisted", later: "unlisted", limited: "unlisted", short: "unlisted" });
  assert.match(got.warnings[1]!.message, /too many requests.*later and limited.*OSF_TOKEN/);
});

Deno.test("Figshare: a private link's file needs no page, and without one the challenge is named", async () => {
  await using here = world();
  const attachment = (name: string) => (url: URL) =>
    url.search === "?private_link=0a1b2c"
      ? new Response("x", { headers: { "content-disposition": `attachment; filename=${name}` } })
      : status(403);
  here.site({ "/s/0a1b2c": status(202, { "x-amzn-waf-action": "challenge" }) }, "https://figshare.com");
  here.site({
    "/files/7": attachment("code.zip"),
    "/files/8": attachment("fit.R"),
    "/articles/4000": attachment("all.zip"),
  }, "https://ndownloader.figshare.com");
  const got = async (address: string) => {
    const result = await here.get(`https://figshare.com/${address}`);
    return [basename(result.path), leftOutOf(result)];
  };
  assert.deepEqual(await got("s/0a1b2c?file=7"), ["code.zip", {}]);
  assert.deepEqual(await got("s/0a1b2c?file=8"), ["fit.R", { ".": "unlisted" }]);
  assert.deepEqual(await got("articles/dataset/Title/4000?private_link=0a1b2c"), ["all.zip", {}]);
  const { message, next } = await here.fail("https://figshare.com/s/0a1b2c", "restricted");
  assert.match(message + next, /only browsers.*\?file=/);
  assert.doesNotMatch(here.cacheText(), /0a1b2c/);
});

Deno.test("Figshare: paged files in their folders, collections, embargoes and private links", async () => {
  await using here = world();
  const file = (id: number, more = {}) => ({
    id,
    name: `${id}.txt`,
    size: 1,
    computed_md5: digest("md5", "x"),
    download_url: "https://ndownloader.figshare.com/files/1",
    ...more,
  });
  const many = Array.from({ length: 1001 }, (_, id) => file(id, { is_link_only: id % 1000 !== 0 }));
  here.site({
    "/v2/articles/1000/versions/2": { version: 2, files: many.slice(0, 10), folder_structure: { 1000: "data/raw" } },
    "/v2/articles/1000/versions/2/files": ({ searchParams }) => {
      const [page, size] = [Number(searchParams.get("page")), Number(searchParams.get("page_size"))];
      return many.slice((page - 1) * size, page * size);
    },
    "/v2/collections/2000/articles": [{ id: 2001 }, { id: 3000 }],
    "/v2/articles/2001": { title: "Code", files: [file(1, { name: "../../../up.txt" })] },
    "/v2/articles/3000": { title: "Data", is_embargoed: true, embargo_date: "2031-01-01" },
    "/v2/account/articles/3000": (_, headers) =>
      headers.get("authorization") === "token mine" ? { is_embargoed: true, files: [file(3)] } : status(403),
    "/files/1": "x",
    "/s/0a1b2c": html(
      '<script>{"downloadUrl":"https:\\u002F\\u002Ffigshare.com\\u002Fndownloader\\u002Farticles\\u002F4000"}',
    ),
    "/articles/4000": (url) =>
      url.search === "?private_link=0a1b2c"
        ? new Response("PK", { headers: { "content-disposition": "attachment; filename=4000.zip" } })
        : status(403),
  }, ...["api.", "ndownloader.", ""].map((host) => `https://${host}figshare.com`));
  const got = await here.get("10.6084/m9.figshare.1000.v2");
  assert.deepEqual([filesIn(got.path), got.pin.revision], [{ "0.txt": "x", "data/raw/1000.txt": "x" }, "2"]);
  assert.match(got.warnings[0]!.message, /elsewhere.*995 more/);
  const collection = await here.get("10.6084/m9.figshare.c.2000");
  assert.deepEqual([filesIn(collection.path), codesOf(collection)], [{ "Code/up.txt": "x" }, [
    "files-left-out",
    "files-renamed",
  ]]);
  assert.match((await here.fail("10.6084/m9.figshare.3000", "restricted")).message, /2031-01-01/);
  const shared = await here.get("https://figshare.com/s/0a1b2c");
  assert.equal(basename(shared.path), "4000.zip");
  assert.doesNotMatch(JSON.stringify(shared) + here.cacheText(), /0a1b2c/);
  here.environment.env.FIGSHARE_TOKEN = "mine";
  assert.deepEqual(filesIn((await here.get("10.6084/m9.figshare.3000")).path), { "3.txt": "x" });
});

Deno.test("Dataverse: found by DOI, with original tables, pages, restricted files and preview links", async () => {
  await using here = world({ DATAVERSE_TOKEN: "secret-key" });
  const ROOT = "https://data.example";
  const entry = (id: number, label: string, more = {}, table = {}) => ({
    label,
    dataFile: { id, filesize: 1, checksum: { type: "SHA-1", value: digest("sha1", "x") }, ...table },
    ...more,
  });
  const entries = [
    entry(1, "t.tab", { directoryLabel: "data" }, { filesize: 99, originalFileName: "t.dta", originalFileSize: 1 }),
    entry(2, "closed.csv", { restricted: true }),
    entry(3, "guestbook.csv"),
  ];
  const value = `${ROOT}/citation?persistentId=doi:10.7910/DVN/ABC`;
  here.site({ "/api/handles/10.7910/DVN/ABC": { values: [{ type: "URL", data: { value } }] } }, "https://doi.org");
  const version = { datasetPersistentId: "doi:10.7910/DVN/ABC", versionNumber: 2, versionMinorNumber: 1 };
  const site = here.site({
    "/api/datasets/:persistentId/versions/:latest-published": { data: version },
    "/api/datasets/:persistentId/versions/2.1/files": ({ searchParams }) => ({
      data: entries.slice(Number(searchParams.get("offset"))).slice(0, 2),
      totalCount: 3,
    }),
    "/api/datasets/privateUrlDatasetVersion/secret-key": { data: { versionState: "DRAFT", files: [entries[1]] } },
    "/api/files/1": { data: entries[0] },
    "/api/access/datafile/1": (url) => url.search === "?format=original" ? "x" : "converted",
    "/api/access/datafile/2": (_, headers) => headers.get("x-dataverse-key") === "secret-key" ? "x" : status(403),
    "/api/access/datafile/3": status(400),
  }, ROOT);
  const open = await here.get("https://doi.org/10.7910/DVN/ABC");
  assert.deepEqual([open.name, open.pin.revision, filesIn(open.path)], ["dataverse-ABC", "2.1", { "data/t.dta": "x" }]);
  assert.match(open.warnings[0]!.message, /closed.csv.*DATAVERSE_HOST to https:\/\/data.example/);
  assert.deepEqual(leftOutOf(open), { "closed.csv": "restricted", "guestbook.csv": "guestbook" });
  assert.equal(basename((await here.get(`${ROOT}/file.xhtml?fileId=1`)).path), "t.dta");
  assert(site.requests.every(({ headers }) => !headers.has("x-dataverse-key")));
  const preview = await here.get(`${ROOT}/privateurl.xhtml?token=secret-key`);
  assert.deepEqual([preview.pin.revision, filesIn(preview.path)], ["draft", { "closed.csv": "x" }]);
  here.environment.env.DATAVERSE_HOST = "data.example";
  assert.deepEqual(filesIn((await here.get(value)).path), { "closed.csv": "x", "data/t.dta": "x" });
  assert.doesNotMatch(JSON.stringify(preview) + here.cacheText(), /secret/);
});

Deno.test("Dataverse: a table's checksum may be of its converted rows, and a guestbook is called one", async () => {
  await using here = world();
  const md5 = digest("md5", "1\t2\n");
  const table = (id: number, originalFileSize: number) => ({
    label: `${id}.tab`,
    dataFile: { id, md5, originalFileName: `${id}.dta`, originalFileSize },
  });
  const files = [table(1, 5), table(2, 6), { label: "3.do", dataFile: { id: 3, md5, filesize: 5 } }];
  const version = (files?: object[]) => ({ data: { versionNumber: 1, files } });
  here.site({
    "/api/datasets/1/versions/:latest-published": version(),
    "/api/datasets/1/versions/1.0/files": ({ searchParams }) => ({
      data: files.slice(Number(searchParams.get("offset"))),
      totalCount: 4,
    }),
    "/api/datasets/2/versions/:latest-published": version([table(4, 5)]),
    ...Object.fromEntries([1, 2, 3].map((id) => [`/api/access/datafile/${id}`, "stata"])),
    "/api/access/datafile/4": status(400),
  }, "https://data.example");
  const got = await here.get("https://data.example/dataset.xhtml?id=1");
  assert.deepEqual(got.pin.files, [{ path: "1.dta", size: 5, sha256: digest("sha256", "stata") }]);
  assert.deepEqual(leftOutOf(got), { ".": "unlisted", "2.dta": "failed", "3.do": "failed" });
  assert.match((await here.fail("https://data.example/dataset.xhtml?id=2", "restricted")).message, /guestbook/);
});

Deno.test("Dryad: anyone may list a dataset, and a token downloads it", async () => {
  await using here = world();
  const file = (id: number, open = true) => ({
    _links: open ? { "stash:download": { href: `/api/v2/files/${id}/download` } } : {},
    ...{ path: `${id}.csv`, size: 1, digestType: "sha-256", digest: digest("sha256", "x") },
  });
  const page = (files: object[], next?: string) => ({
    _links: next ? { next: { href: next } } : {},
    total: 21,
    _embedded: { "stash:files": files },
  });
  const ids = Array.from({ length: 20 }, (_, id) => id);
  const site = here.site({
    "/api/v2/datasets/doi%3A10.5061%2Fdryad.ab12": {
      _links: { "stash:version": { href: "/api/v2/versions/7" } },
      versionNumber: 3,
    },
    "/api/v2/datasets/doi%3A10.5061%2Fdryad.draft": {
      identifier: "doi:10.5061/dryad.draft",
      message: "Identifier cannot be viewed.",
    },
    "/api/v2/versions/7/files": (url) =>
      url.searchParams.has("page")
        ? page([file(20, false)])
        : page(ids.map((id) => file(id)), "/api/v2/versions/7/files?page=2"),
    ...Object.fromEntries(
      ids.map((
        id,
      ) => [
        `/api/v2/files/${id}/download`,
        (_: URL, headers: Headers) => headers.get("authorization") === "Bearer mine" ? "x" : status(401),
      ]),
    ),
  }, "https://datadryad.org");
  assert.match((await here.fail("10.5061/dryad.ab12", "restricted")).next, /Set DRYAD_TOKEN/);
  assert(site.requests.length < 10);
  here.environment.env.DRYAD_TOKEN = "mine";
  const got = await here.get("https://datadryad.org/dataset/doi:10.5061/dryad.ab12");
  assert.deepEqual([got.name, got.pin.revision, got.pin.files.length, leftOutOf(got)], ["dryad-ab12", "3", 20, {
    "20.csv": "restricted",
  }]);
  assert.equal(got.pin.files[0]!.checksum, `sha256:${digest("sha256", "x")}`);
  assert.match((await here.fail("10.5061/dryad.draft", "restricted")).message, /not published/);
});

Deno.test("Mendeley Data: the latest or a numbered version, in its folders and past the first page", async () => {
  await using here = world();
  const BASE = "/public-api/datasets/abcde12345";
  const content_details = {
    download_url: "https://data.mendeley.com/public-files/x",
    size: 1,
    sha256_hash: digest("sha256", "x"),
  };
  const listings: Record<string, object[]> = {
    root: [{ filename: "README.md", content_details }],
    d: [],
    r: [...Array.from({ length: 1000 }, (_, n) => ({ filename: `${n}.csv` })), {
      filename: "last.csv",
      content_details,
    }],
  };
  const site = here.site({
    [BASE]: { version: 2 },
    [`${BASE}/folders/2`]: [{ id: "r", name: "raw", parent_id: "d" }, { id: "d", name: "data" }],
    [`${BASE}/files`]: ({ searchParams: query }) =>
      query.get("version") === "2"
        ? listings[query.get("folder_id")!]?.slice(Number(query.get("$start"))).slice(0, Number(query.get("$limit"))) ??
          status(500)
        : status(404),
    "/public-files/x": "x",
  }, "https://data.mendeley.com");
  const got = await here.get("10.17632/abcde12345");
  assert.deepEqual([got.pin.revision, filesIn(got.path)], ["2", { "README.md": "x", "data/raw/last.csv": "x" }]);
  site.pages[`${BASE}/folders/2`] = [{ id: "lost", name: "lost" }, { id: "d", name: "later" }];
  assert.deepEqual(leftOutOf(await here.get("data.mendeley.com/datasets/abcde12345/2")), { lost: "unlisted" });
});

Deno.test("a service that needs a browser or a login says so, and is not asked", async () => {
  await using here = world();
  const cases = {
    "https://doi.org/10.3886/E123456V1": /openICPSR.*login/,
    "https://www.openicpsr.org/openicpsr/project/123456/version/V1/view": /openICPSR.*login/,
    "10.24433/CO.1234567.v1": /Code Ocean.*login/,
    "https://codeocean.com/capsule/1234567/tree/v1": /Code Ocean.*login/,
    "http://datadryad.org/share/LINK_NOT_FOR_PUBLICATION/secret": /Dryad/,
    "https://data.mendeley.com/preview/abcde12345?a=secret-key": /Mendeley.*browser/,
  };
  for (const [address, message] of Object.entries(cases)) {
    const refused = await here.fail(address, "restricted");
    assert.match(refused.message, message);
    assert.deepEqual(refused.grants.net, []);
    assert.doesNotMatch(refused.address, /secret/);
  }
});

Deno.test("a file's address from an API may not be private, and a listing that never ends is cut off", async () => {
  await using here = world();
  const inside = here.site({ "/a": "x" });
  here.site({
    "/v2/articles/1000": { files: [{ id: 1, name: "a", size: 1, download_url: `${inside.origin}/a` }] },
    "/v2/articles/2000": {},
    "/v2/articles/2000/files": Array(1000).fill({}),
  }, "https://api.figshare.com");
  await here.fail("10.6084/m9.figshare.1000", "private-address");
  assert.deepEqual(inside.requests, []);
  await here.fail("10.6084/m9.figshare.2000", "too-large");
});

Deno.test("arXiv: the latest version is pinned, and the paper comes even if the API does not answer", async () => {
  await using here = world();
  const feed = (entry: string) => `<feed><id>http://arxiv.org/api/x</id>${entry}</feed>`;
  const replies: Record<string, string> = {
    "2401.00001": feed("<entry><id>http://arxiv.org/abs/2401.00001v3</id></entry>"),
    "2401.00002": feed(""),
    "2401.00003": "",
  };
  here.site(
    {
      "/api/query": (url) => replies[url.searchParams.get("id_list")!] ?? status(429),
      "/pdf/2401.00001v3": PDF,
      "/pdf/2401.00003": PDF,
      "/pdf/hep-th/9901001": PDF,
    },
    "https://arxiv.org",
    "https://export.arxiv.org",
  );
  const got = await here.get("arxiv.org/abs/2401.00001");
  assert.deepEqual([got.holds, got.pin.revision, basename(got.path)], ["paper", "v3", "arxiv-2401.00001v3.pdf"]);
  await here.get("arXiv:2401.00001v3");
  assert.deepEqual(codesOf(await here.get("arXiv:2401.00001v3", { offline: true })), []);
  assert.deepEqual(codesOf(await here.get("arXiv:2401.00001", { offline: true })), ["stale-copy"]);
  await here.fail("arXiv:2401.00002", "not-found");
  assert.equal((await here.get("arXiv:2401.00003")).holds, "paper");
  assert.equal((await here.get("arXiv:hep-th/9901001")).name, "arxiv-hep-th-9901001");
});
