import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { gitServer } from "../../../support/git-server.ts";
import { codesOf, filesIn, html, PDF, redirect, status, world } from "../../../support/retrieval.ts";

const FILES = { "README.md": "# Tidepool\n", "src/fit.py": "print(1)\n" };

Deno.test("the package is the commit's tree, whatever its attributes and the user's settings say", async () => {
  await using server = gitServer();
  await using here = world();
  here.place.write(".gitconfig", `[filter "lfs"]\nsmudge = touch ${here.place.path("ran")}\n[core]\nautocrlf = true\n`);
  here.environment.env.HOME = here.place.root;
  const text = {
    ".gitattributes":
      "* text eol=crlf ident\nhidden.txt export-ignore\n*.bin filter=lfs\nu.txt working-tree-encoding=UTF-16\n",
    "hidden.txt": "$Id$\n",
    "mixed.txt": "a\r\nb\n",
    "u.txt": "u\n",
    "big.bin": "version https://git-lfs.github.com/spec/v1\n",
  };
  const repository = server.add("tidepool.git", {
    ...text,
    out: { link: "../../x" },
    lib: { submodule: "1".repeat(40) },
  });
  const got = await here.get(repository.url);
  assert.deepEqual(filesIn(got.path), { ...text, out: "-> ../../x" });
  assert.deepEqual([...Deno.readDirSync(`${got.path}/lib`)], []);
  assert.deepEqual([got.name, got.pin.revision], ["tidepool", repository.git("rev-parse", "HEAD")]);
  assert.deepEqual(codesOf(got), ["files-left-out"]);
  assert.deepEqual([got.grants.run, got.grants.net], [["git"], [new URL(server.origin).host]]);
  assert(!existsSync(here.place.path("ran")));
});

Deno.test("a branch is looked up each time, a commit never again, and the cache serves when the host is gone", async () => {
  await using here = world();
  let url: string;
  {
    await using server = gitServer();
    const repository = server.add("r.git", FILES);
    url = repository.url;
    const first = await here.get(url);
    assert.deepEqual([first.cached, (await here.get(`${url}#${first.pin.revision}`)).cached], [false, true]);
    const asked = server.requests.length;
    assert.deepEqual((await here.get(`${url}#${first.pin.revision}`)).warnings, []);
    assert.equal(server.requests.length, asked);
    const second = repository.commit({ "new.txt": "new" });
    assert.equal((await here.get(url)).pin.revision, second);
  }
  for (const offline of [true, false]) {
    const got = await here.get(url, { offline });
    assert.deepEqual([got.cached, codesOf(got), filesIn(got.path)["new.txt"]], [true, ["stale-copy"], "new"]);
  }
});

Deno.test("GitHub's pages give their revision and folder, and only that folder's files are fetched", async () => {
  await using server = gitServer();
  await using here = world();
  here.environment.standIns["https://github.com"] = server.origin;
  const repository = server.add("o/r", { ...FILES, "docs/p.pdf": PDF, "data.bin": randomBytes(100_000) });
  repository.git("config", "uploadpack.allowFilter", "true");
  const old = repository.git("rev-parse", "HEAD");
  repository.git("tag", "-a", "-m", "First", "v1");
  repository.git("symbolic-ref", "HEAD", "refs/heads/feature/x");
  repository.git("update-ref", "HEAD", old);
  repository.commit({ "src/fit.py": "print(2)\n" });

  const folder = await here.get("github.com/o/r/tree/feature/x/src", { maxBytes: 20_000 });
  assert.deepEqual(filesIn(folder.path), { "fit.py": "print(2)\n" });
  assert.deepEqual([folder.pin.service, folder.pin.resolved, folder.pin.subfolder], [
    "github",
    "https://github.com/o/r.git",
    "src",
  ]);
  assert.equal((await here.get("github.com/o/r/releases/tag/v1")).pin.revision, old);
  assert.deepEqual(filesIn((await here.get(`github.com/o/r@${old.slice(0, 8)}:src`)).path), { "fit.py": "print(1)\n" });
  const paper = await here.get("github.com/o/r/blob/main/docs/p.pdf");
  assert.deepEqual([paper.holds, basename(paper.path)], ["paper", "p.pdf"]);
  assert.deepEqual(codesOf(await here.get("github.com/o/r/blob/master/src/fit.py")), [
    "other-revision",
    "whole-repository",
  ]);
  assert.deepEqual(codesOf(await here.get("o.github.io/r/")), ["pages-site"]);
  assert.deepEqual(codesOf(await here.get("github.com/o/r#usage", { origin: "paper" })), ["other-revision"]);
  assert.match((await here.fail("github.com/o/r#usage", "not-found")).next, /feature\/x, main and v1/);
  await here.fail("github.com/o/r", "too-large", { maxBytes: 20_000, cache: here.place.path("empty") });
});

Deno.test("a revision or a folder that is not there is not found, and is never taken for an option", async () => {
  await using server = gitServer();
  await using here = world();
  const { folder } = server.add("r", FILES);
  for (const ending of ["#--upload-pack%3Dtrue", `#${"a".repeat(40)}`, "#:../up", "#:--help", "#:src/*"]) {
    await here.fail(`file://${folder}${ending}`, "not-found");
  }
  await here.fail("ssh://-oProxyCommand/r", "unsupported");
  await here.fail("ext::true", "unsupported");
  await here.fail(`${server.origin}/missing.git`, "not-found");
});

for (const kind of ["dumb", "oldProtocol"]) {
  Deno.test(`a plain address turns out to be a git server, and gives a commit that no branch names: ${kind}`, async () => {
    await using server = gitServer({ [kind]: true });
    await using here = world();
    const repository = server.add("lab/r", FILES);
    const old = repository.git("rev-parse", "HEAD");
    repository.commit({ "README.md": null });
    assert.deepEqual(filesIn((await here.get(`${repository.url}#${old}`)).path), FILES);
  });
}

Deno.test("git goes to the address that was checked, by the name that was given", async () => {
  await using server = gitServer({ intercept: (request) => request.url.endsWith("/a") ? html("A page")() : undefined });
  await using here = world();
  server.add("r", { "a/b.txt": "b" }).git("symbolic-ref", "HEAD", "refs/heads/never-pushed");
  here.names["forge.test"] = ["127.0.0.1"];
  const got = await here.get(`http://forge.test:${new URL(server.origin).port}/r/tree/HEAD/a`);
  assert.deepEqual(filesIn(got.path), { "b.txt": "b" });
});

Deno.test("git://, ssh and file:// work for the user, and a paper gets only git://, with the flag", async () => {
  await using server = gitServer();
  await using here = world({ GIT_SSH_VARIANT: "simple" });
  const { folder } = server.add("r", FILES);
  here.place.write("ssh.sh", 'exec sh -c "git ${2#git-}"');
  here.environment.env.GIT_SSH_COMMAND = `sh ${here.place.path("ssh.sh")}`;
  for (const address of [`file://${folder}`, `git@forge.test:${folder}`]) {
    assert.deepEqual(filesIn((await here.get(address)).path), FILES);
    await here.fail(address, "private-address", { origin: "paper", allowPrivate: true });
  }

  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const daemons: Promise<unknown>[] = [];
  const serving = (async () => {
    while (daemons.length < 2) {
      const connection = await listener.accept();
      const args = ["daemon", "--inetd", "--export-all", `--base-path=${server.root}`];
      const { stdin, stdout, status } = new Deno.Command("git", { args, stdin: "piped", stdout: "piped" }).spawn();
      daemons.push(Promise.allSettled([connection.readable.pipeTo(stdin), stdout.pipeTo(connection.writable), status]));
    }
  })();
  const address = `git://127.0.0.1:${listener.addr.port}/r`;
  await here.fail(address, "private-address", { origin: "paper" });
  assert.equal(daemons.length, 0);
  assert.deepEqual(filesIn((await here.get(address, { origin: "paper", allowPrivate: true })).path), FILES);
  await serving;
  await Promise.all(daemons);
  await here.fail(address, "private-address", { origin: "paper", offline: true });
});

Deno.test("a token opens a private repository, stays with its host and is written nowhere", async () => {
  const expected = `Basic ${btoa("oauth2:glpat-secret")}`;
  await using elsewhere = gitServer();
  await using server = gitServer({
    intercept({ url, headers }) {
      if (url.includes("/moved")) return redirect("https://forge.example/r/info/refs?service=git-upload-pack");
      return headers.get("authorization") === expected ? undefined : status(401, { "www-authenticate": "Basic" });
    },
  });
  await using here = world();
  Object.assign(here.environment.standIns, {
    "https://gitlab.com": server.origin,
    "https://forge.example": elsewhere.origin,
  });
  const { url } = server.add("g/sub/r.git", FILES);
  elsewhere.add("r", FILES);
  assert.match((await here.fail("gitlab.com/g/sub/r", "restricted")).next, /Set GITLAB_TOKEN/);
  const byLogin = await here.get(url.replace("//", "//oauth2:glpat-secret@"));
  here.environment.env.GITLAB_TOKEN = "glpat-secret";
  const byToken = await here.get("gitlab.com/g/sub/r/-/tree/main/src");
  assert.equal((await here.get("gitlab.com/g/moved")).pin.resolved, "https://forge.example/r");
  assert(elsewhere.requests.every(({ authorization }) => authorization === null));
  assert.doesNotMatch(JSON.stringify([byLogin, byToken]) + here.cacheText(), new RegExp(`glpat|${expected}`));
});

Deno.test("git follows no redirect of its own, and its failures keep their cause", async () => {
  await using here = world();
  const inside = here.site({});
  let later = (): Response => redirect(`${inside.origin}/r/info/refs?service=git-upload-pack`);
  await using server = gitServer({
    intercept: ({ headers }) => headers.get("user-agent")?.includes("reprojury") ? undefined : later(),
  });
  here.environment.standIns["https://forge.example"] = server.origin;
  server.add("r", FILES);
  await here.fail("https://forge.example/r.git", "unsupported", { origin: "paper" });
  assert.deepEqual(inside.requests, []);
  later = () => status(429);
  await here.fail("https://forge.example/r.git", "rate-limited");
});

Deno.test("a fetch that breaks is tried again, and one that hangs is ended", async () => {
  await using here = world();
  const stop = new AbortController();
  const released = Promise.withResolvers<Response>();
  let [posts, hanging] = [0, false];
  await using server = gitServer({
    intercept({ method }) {
      if (method !== "POST") return undefined;
      // The first lists the refs, and the second is the fetch's.
      if (!hanging) return ++posts === 2 ? status(502) : undefined;
      stop.abort();
      return released.promise;
    },
  });
  const { url } = server.add("r.git", FILES);
  await here.get(url);
  assert.deepEqual(here.waits, [2]);
  hanging = true;
  await here.fail(`${url}#:src`, "interrupted", { signal: stop.signal });
  released.resolve(status(500));
  assert.deepEqual([...Deno.readDirSync(`${here.cache}/partial`)], []);
});

Deno.test("files that pack small and unpack large are over the limit, and a missing git is named", async () => {
  await using server = gitServer();
  await using here = world();
  const { folder } = server.add("r", { "zeros.bin": new Uint8Array(1_000_000) });
  assert.match((await here.fail(`file://${folder}`, "too-large", { maxBytes: 50_000 })).next, /--max-download/);
  here.environment.env.PATH = here.place.root;
  assert.equal((await here.fail(`file://${folder}`, "this-machine")).next, "Install git.");
});

Deno.test("a forged tree can neither write outside the package nor pass a symlink off as a paper", async () => {
  await using server = gitServer();
  await using here = world();
  const repository = server.add("r", { "a": PDF, "b": { link: here.place.path("own.pdf") } });
  here.place.write("own.pdf", PDF);
  const [file, link, tree] = ["HEAD:a", "HEAD:b", "HEAD^{tree}"].map((name) => repository.git("rev-parse", name));
  const forge = (branch: string, ...entries: [string, string][]): string => {
    const parts = entries.flatMap(([entry, id]) => [Buffer.from(`${entry}\0`), Buffer.from(id, "hex")]);
    here.place.write("tree", Buffer.concat(parts));
    const forged = repository.git("hash-object", "-w", "--literally", "-t", "tree", here.place.path("tree"));
    repository.git("branch", branch, repository.git("commit-tree", "-m", "Forged", forged));
    return `file://${repository.folder}#${branch}`;
  };
  await here.fail(forge("up", ["40000 ..", tree!]), "unsupported");
  await here.fail(forge("settings", ["40000 .git", tree!]), "unsupported");
  await here.fail(`${forge("twice", ["100644 p.pdf", file!], ["120000 p.pdf", link!])}:p.pdf`, "unsupported");
});
