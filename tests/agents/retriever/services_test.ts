import assert from "node:assert/strict";
import { basename } from "node:path";
import { codesOf, digest, filesIn, html, type Pages, PDF, redirect, status, world } from "../../support/retrieval.ts";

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
  here.site({ "/x": redirect(`${ZENODO}/record/12`) }, "https://short.example");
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

Deno.test("Zenodo: oversized files are left out and named, and a wrong or missing one fails it all", async () => {
  await using here = world();
  const site = here.site(zenodoRecord("12", FILES), ZENODO);
  const part = await here.get("zenodo.org/records/12", { maxBytes: 100 });
  assert.deepEqual(Object.keys(filesIn(part.path)), ["README.md"]);
  assert.deepEqual(part.pin.left_out, [{ path: "code and data.zip", size: 200, reason: "too-large" }]);
  assert.match(part.warnings[0]!.message, /code and data.zip \(200 B\).*--max-download/);
  await here.fail("zenodo.org/records/12", "too-large", { maxBytes: 5 });
  const readme = "/api/records/12/files/README.md/content";
  const cases = [["# Tidepoo!", "checksum"], ["# Tidepool and more", "checksum"], [status(404), "not-found"]] as const;
  for (const [page, cause] of cases) {
    site.pages[readme] = page;
    assert.match((await here.fail("zenodo.org/records/12", cause)).message, /README.md/);
  }
  site.pages[readme] = FILES["README.md"];
  assert.deepEqual(filesIn((await here.get("zenodo.org/records/12")).path), FILES);
});

Deno.test("Zenodo: restricted, removed, limited and garbled records say so", async () => {
  await using here = world();
  here.site({
    "/api/records/1": { id: "1", access: { embargo: { active: true, until: "2031-01-01" } } },
    "/api/records/1/files": status(403),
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
  assert.match(got.warnings[0]!.message, /only links.*994 more/);
  const collection = await here.get("10.6084/m9.figshare.c.2000");
  assert.deepEqual([filesIn(collection.path), codesOf(collection)], [{ "Code/up.txt": "x" }, [
    "files-left-out",
    "files-renamed",
  ]]);
  assert.match((await here.fail("10.6084/m9.figshare.3000", "restricted")).message, /2031-01-01/);
  const shared = await here.get("https://figshare.com/s/0a1b2c");
  assert.equal(basename(shared.path), "4000.zip");
  assert.doesNotMatch(JSON.stringify(shared) + here.cacheText(), /0a1b2c/);
  here.surroundings.env.FIGSHARE_TOKEN = "mine";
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
  assert.match(open.warnings[0]!.message, /closed.csv.*guestbook.csv.*DATAVERSE_HOST to https:\/\/data.example/);
  assert.equal(basename((await here.get(`${ROOT}/file.xhtml?fileId=1`)).path), "t.dta");
  assert(site.requests.every(({ headers }) => !headers.has("x-dataverse-key")));
  const preview = await here.get(`${ROOT}/privateurl.xhtml?token=secret-key`);
  assert.deepEqual([preview.pin.revision, filesIn(preview.path)], ["draft", { "closed.csv": "x" }]);
  here.surroundings.env.DATAVERSE_HOST = "data.example";
  assert.deepEqual(filesIn((await here.get(value)).path), { "closed.csv": "x", "data/t.dta": "x" });
  assert.doesNotMatch(JSON.stringify(preview) + here.cacheText(), /secret/);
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
  };
  here.site(
    {
      "/api/query": (url) => replies[url.searchParams.get("id_list")!] ?? status(429),
      "/pdf/2401.00001v3": PDF,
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
  assert.equal((await here.get("arXiv:hep-th/9901001")).name, "arxiv-hep-th-9901001");
});

Deno.test("Anonymous GitHub: a repository comes as its zip, unless it has expired", async () => {
  await using here = world();
  here.site({ "/api/repo/tide-1A2B/zip": "PK", "/api/repo/old/zip": status(410) }, "https://anonymous.4open.science");
  const got = await here.get("anonymous.4open.science/r/tide-1A2B/README.md");
  assert.deepEqual([got.pin.service, basename(got.path)], ["anonymous-github", "tide-1A2B.zip"]);
  assert.match((await here.fail("https://anonymous.4open.science/r/old", "not-found")).message, /expired/);
});
