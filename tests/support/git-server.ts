import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import { scratch } from "./scratch.ts";

/** Text or bytes make a file, `{ link }` a symlink, `{ submodule }` a pointer to that commit, and `null` deletes. */
export type Files = Record<string, string | Uint8Array | { link: string } | { submodule: string } | null>;

export interface ServedRepository {
  /** `http://127.0.0.1:PORT/NAME` */
  url: string;
  /** The repository itself, for `file://`. */
  folder: string;
  /** Commits on the current branch, `main` at first, and returns the commit. The bytes are stored as they are given. */
  commit(files: Files): string;
  /** Runs git in the repository, and returns what it prints: `git("tag", "v1")`. */
  git(...args: string[]): string;
}

export interface GitServerOptions {
  /** Serve plain files, as a web server without git does. */
  dumb?: boolean;
  /** Speak only the first protocol, which refuses a commit that no branch or tag names. */
  oldProtocol?: boolean;
  /** Sees each request first, and answers it in the server's place by returning a response. */
  intercept?(request: Request): Response | undefined | Promise<Response | undefined>;
}

export interface GitServer extends AsyncDisposable {
  /** `http://127.0.0.1:PORT` */
  origin: string;
  /** The folder that holds the repositories. */
  root: string;
  requests: { path: string; authorization: string | null }[];
  /** A new repository with one commit. `name` may have slashes, and is served with or without its `.git`. */
  add(name: string, files: Files): ServedRepository;
  /** Stores `content` in the server's LFS, which all its repositories share, and returns the pointer to commit. */
  lfs(content: string): string;
}

const ENVIRONMENT = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Author",
  GIT_AUTHOR_EMAIL: "author@example.org",
  GIT_COMMITTER_NAME: "Author",
  GIT_COMMITTER_EMAIL: "author@example.org",
};

/** Git's own HTTP backend, on a loopback port. */
export function gitServer({ dumb, oldProtocol, intercept }: GitServerOptions = {}): GitServer {
  const place = scratch();
  const requests: GitServer["requests"] = [];
  const objects = new Map<string, string>();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname, search } = new URL(request.url);
    requests.push({ path: pathname + search, authorization: request.headers.get("authorization") });
    return await intercept?.(request) ?? await answerLfs(request, objects, origin) ??
      await answer(request, place.root, { dumb, oldProtocol });
  });
  const origin: string = `http://127.0.0.1:${server.addr.port}`;
  return {
    origin,
    root: place.root,
    requests,
    add(name, files) {
      const repository = createRepository(place.path(`${name.replace(/\.git$/, "")}.git`), `${origin}/${name}`);
      repository.commit(files);
      return repository;
    },
    lfs(content) {
      objects.set(createHash("sha256").update(content).digest("hex"), content);
      return pointerTo(content);
    },
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      place[Symbol.dispose]();
    },
  };
}

export function pointerTo(content: string): string {
  const oid = createHash("sha256").update(content).digest("hex");
  return `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${Buffer.byteLength(content)}\n`;
}

/** The batch API, with GitHub's limit on a batch. A download needs the key that came with its link. */
async function answerLfs(request: Request, stored: Map<string, string>, origin: string): Promise<Response | undefined> {
  const { pathname } = new URL(request.url);
  const type = "application/vnd.git-lfs+json";
  if (pathname.startsWith("/lfs-objects/")) {
    const allowed = request.headers.get("authorization") === "RemoteAuth download-key";
    return allowed ? new Response(stored.get(pathname.split("/")[2]!)) : new Response(null, { status: 403 });
  }
  if (!pathname.endsWith(".git/info/lfs/objects/batch")) return undefined;
  if (
    request.method !== "POST" ||
    !["accept", "content-type"].every((name) => request.headers.get(name)?.startsWith(type))
  ) {
    return new Response(null, { status: 406 });
  }
  const asked: { operation: string; objects: { oid: string; size: number }[] } = await request.json();
  if (asked.operation !== "download" || asked.objects.length > 100) return new Response(null, { status: 413 });
  const objects = asked.objects.map(({ oid, size }) => {
    const download = { href: `${origin}/lfs-objects/${oid}`, header: { Authorization: "RemoteAuth download-key" } };
    return {
      oid,
      size,
      ...stored.has(oid) ? { actions: { download } } : { error: { code: 404, message: "Object does not exist" } },
    };
  });
  return Response.json({ transfer: "basic", objects }, { headers: { "content-type": type } });
}

function createRepository(folder: string, url: string): ServedRepository {
  Deno.mkdirSync(dirname(folder), { recursive: true });
  const run = (args: string[]): string => {
    const { success, stdout, stderr } = new Deno.Command("git", {
      args: ["--git-dir", folder, ...args],
      env: ENVIRONMENT,
    }).outputSync();
    if (!success) throw new Error(`git ${args.join(" ")}: ${Buffer.from(stderr)}`);
    return Buffer.from(stdout).toString().trim();
  };
  const git = (...args: string[]): string => {
    const printed = run(args);
    run(["update-server-info"]);
    return printed;
  };
  const store = (content: string | Uint8Array): string => {
    Deno.writeFileSync(join(folder, "incoming"), Buffer.from(content));
    return run(["hash-object", "-w", "--no-filters", join(folder, "incoming")]);
  };
  run(["init", "--bare", "--quiet", "--template=", "--initial-branch=main"]);
  return {
    url,
    folder,
    git,
    commit(files) {
      const parent = run(["for-each-ref", "--format=%(objectname)", run(["symbolic-ref", "HEAD"])]);
      run(["read-tree", parent || "--empty"]);
      for (const [path, file] of Object.entries(files)) {
        const add = (mode: string, id: string) => run(["update-index", "--add", "--cacheinfo", mode, id, path]);
        if (file === null) run(["--work-tree", folder, "update-index", "--force-remove", join(folder, path)]);
        else if (typeof file === "string" || file instanceof Uint8Array) add("100644", store(file));
        else if ("link" in file) add("120000", store(file.link));
        else add("160000", file.submodule);
      }
      const commit = run(["commit-tree", "-m", "Change", ...parent ? ["-p", parent] : [], run(["write-tree"])]);
      git("update-ref", "HEAD", commit);
      return commit;
    },
  };
}

async function answer(request: Request, root: string, options: GitServerOptions): Promise<Response> {
  const { pathname, search } = new URL(request.url);
  const [, name, rest] = /^(.+?)(?:\.git)?\/(info\/refs|git-upload-pack|HEAD|objects\/.+)$/.exec(pathname) ?? [];
  if (!name) return new Response("Not found", { status: 404 });
  const path = `${name}.git/${rest}`;
  if (options.dumb) {
    return await Deno.readFile(root + path).then(
      (content) => new Response(content),
      () => new Response("Not found", { status: 404 }),
    );
  }
  const backend = new Deno.Command("git", {
    args: ["http-backend"],
    env: {
      ...ENVIRONMENT,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: options.oldProtocol ? "" : request.headers.get("git-protocol") ?? "",
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: request.headers.get("content-type") ?? "",
      HTTP_CONTENT_ENCODING: request.headers.get("content-encoding") ?? "",
    },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const fed = (request.body ?? new Blob().stream()).pipeTo(backend.stdin).catch(() => {});
  const [{ stdout }] = await Promise.all([backend.output(), fed]);
  const end = Buffer.from(stdout).indexOf("\r\n\r\n");
  const lines = Buffer.from(stdout.subarray(0, end)).toString().split("\r\n");
  const headers = new Headers(lines.map((line) => line.split(/: (.*)/, 2) as [string, string]));
  return new Response(stdout.subarray(end + 4), { status: parseInt(headers.get("status") ?? "200"), headers });
}
