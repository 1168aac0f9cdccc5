import assert from "node:assert/strict";
import * as fc from "fast-check";
import { addressesIn } from "../../../core/paper/links/addresses.ts";
import { isSourceAddress } from "../../../core/sources/address.ts";
import { RetrievalFault } from "../../../core/sources/fault.ts";
import { parseAddress, parseLink } from "../../../core/sources/parse/parse.ts";
import { addressFrom } from "../../../core/sources/parse/repositories.ts";
import { withoutSecrets } from "../../../core/sources/redact.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const github = (more = {}) => ({ kind: "git", service: "github", url: "https://github.com/o/r.git", ...more });
const gitlab = (more = {}) => ({ kind: "git", service: "gitlab", url: "https://gitlab.com/g/sub/r.git", ...more });
const git = (url: string, more = {}) => ({ kind: "git", service: "git", url, ...more });
const zenodo = (more = {}) => ({ kind: "zenodo", origin: "https://zenodo.org", id: "123", ...more });
const HASH = "a".repeat(40);
const swh = (type, more = {}) => ({ kind: "software-heritage", type, id: HASH, ...more });
const hub = (name, more = {}) => ({
  kind: "git",
  service: "huggingface",
  url: `https://huggingface.co/${name}.git`,
  ...more,
});
const figshare = (more = {}) => ({ kind: "figshare", type: "articles", id: "1234567", ...more });
const dataverse = (more = {}) => ({ kind: "dataverse", root: "https://data.uni.edu", type: "datasets", ...more });
const doi = (name: string) => ({ kind: "handle", resolver: "https://doi.org", name });
const link = (url: string): [string, object] => [url, { kind: "link", url }];

const MEANINGS: [string, object][] = [
  ["github.com/o/r", github()],
  ["<http://www.GitHub.com/o/r.git/>.", github()],
  ["https://github.com/o/r).", github()],
  ["git://github.com/o/r.git", github()],
  ["https://github.com/o/r#readme", github()],
  ["https://github.com/o/r?tab=readme-ov-file#usage", github()],
  ["https://github.com/o/r/issues/4", github()],
  ["https://github.com/o/r#v1", github({ revision: "v1", mayBeAnchor: true })],
  ["https://github.com/o/r.git#feature/x:a/b/", github({ revision: "feature/x", subfolder: "a/b" })],
  ["https://github.com/o/r#:my%20code", github({ subfolder: "my code" })],
  ["github.com/o/r@feature/x", github({ revision: "feature/x" })],
  ["git+https://github.com/o/r.git@v1#egg=r&subdirectory=a", github({ revision: "v1", subfolder: "a" })],
  ["https://github.com/o/r/tree/feature/x/a#usage", github({ revisionAndPath: "feature/x/a" })],
  ["https://github.com/o/r/tree/pkg@1.0/a", github({ revisionAndPath: "pkg@1.0/a" })],
  ["https://github.com/o/r/blob/main/a.py#L3", github({ revisionAndPath: "main/a.py" })],
  ["https://colab.research.google.com/github/o/r/blob/main/a.ipynb", github({ revisionAndPath: "main/a.ipynb" })],
  ["https://github.com/o/r/commit/abc1234", github({ revision: "abc1234" })],
  ["https://github.com/o/r/releases/tag/v1.0", github({ revision: "refs/tags/v1.0" })],
  ["https://github.com/o/r/pull/7/files", github({ revision: "refs/pull/7/head" })],
  ["o.github.io/r/docs/index.html#top", github({ orElse: "https://o.github.io/r/docs/index.html#top" })],
  ["https://o.github.io/", github({ url: "https://github.com/o/o.github.io.git", orElse: "https://o.github.io/" })],
  ["https://gist.github.com/o/abcdef12", github({ url: "https://gist.github.com/abcdef12.git" })],
  link("https://o.github.io/r/paper.pdf"),
  link("https://github.com/o/r/releases/download/v1/a.zip"),
  link("https://github.com/o/r/releases/latest"),
  link("https://github.com/o/r/archive/refs/tags/v1.zip"),
  link("https://github.com/o"),
  link("https://github.com.example.org/o/r"),
  ["gitlab.com/g/sub/r", gitlab()],
  ["https://gitlab.com/g/sub/r/-/tree/main/a?ref_type=heads", gitlab({ revisionAndPath: "main/a" })],
  ["https://gitlab.com/g/sub/r/-/releases/v1", gitlab({ revision: "refs/tags/v1" })],
  link("https://gitlab.com/g/r/-/archive/main/r-main.zip"),
  ["https://git.uni.edu/g/r/-/tree/main/a", git("https://git.uni.edu/g/r", { revisionAndPath: "main/a" })],
  [
    "https://bitbucket.org/o/r/src/main/a/",
    git("https://bitbucket.org/o/r.git", { service: "bitbucket", revisionAndPath: "main/a" }),
  ],
  [
    "https://codeberg.org/o/r/src/branch/main/a",
    git("https://codeberg.org/o/r.git", { service: "codeberg", revisionAndPath: "main/a" }),
  ],
  ["http://127.0.0.1:8000/r.git@v1:a", git("http://127.0.0.1:8000/r.git", { revision: "v1", subfolder: "a" })],
  ["git+https://uni.edu/r@v1", git("https://uni.edu/r", { revision: "v1" })],
  ["git://127.0.0.1:9000/r#v1", git("git://127.0.0.1:9000/r", { revision: "v1" })],
  ["git@uni.edu:o/r.git@v1", git("git@uni.edu:o/r.git", { revision: "v1" })],
  ["ssh://me:secret@uni.edu:2222/r#:a", git("ssh://me@uni.edu:2222/r", { subfolder: "a" })],
  ["file:///srv/r.git#v1", git("file:///srv/r.git", { revision: "v1" })],
  ["10.5281/zenodo.123", zenodo()],
  ["DOI: 10.5281/ZENODO.123.", zenodo()],
  ["doi:https://doi.org/10.5281/zenodo.123", zenodo()],
  ["http://dx.doi.org/10.5281%2Fzenodo.123", zenodo()],
  ["info:doi/10.5281/zenodo.123", zenodo()],
  ["https://zenodo.org/doi/10.5281/zenodo.123", zenodo()],
  ["zenodo.org/record/123#.Yabc", zenodo()],
  ["https://zenodo.org/records/123/latest", zenodo({ state: "latest" })],
  ["https://zenodo.org/records/123?preview=1&token=k", zenodo({ state: "draft", token: "k" })],
  ["https://zenodo.org/records/123/files/a%20b.zip?download=1", zenodo({ file: "a b.zip" })],
  ["doi.org/10.17605/OSF.IO/AB3DE", { kind: "osf", id: "ab3de" }],
  ["https://osf.io/ab3de/files/osfstorage?view_only=k", { kind: "osf", id: "ab3de", viewOnly: "k" }],
  ["https://osf.io/preprints/psyarxiv/ab3de_v2", { kind: "osf", id: "ab3de_v2" }],
  ["10.6084/m9.figshare.1234567.v2", figshare({ version: "2" })],
  ["10.6084/m9.figshare.c.1234567", figshare({ type: "collections" })],
  ["https://figshare.com/articles/dataset/Title/1234567/3?file=9", figshare({ version: "3" })],
  ["https://figshare.com/articles/dataset/2020/1234567", figshare()],
  ["https://uni.figshare.com/articles/Title/1234567", figshare()],
  ["https://figshare.com/s/0a1b2c", { kind: "figshare-private", key: "0a1b2c" }],
  [
    "https://figshare.com/ndownloader/files/9",
    { kind: "link", service: "figshare", url: "https://ndownloader.figshare.com/files/9" },
  ],
  [
    "https://data.uni.edu/dataset.xhtml?persistentId=doi:10.1/A&version=2.1",
    dataverse({ id: "doi:10.1/A", version: "2.1" }),
  ],
  ["https://data.uni.edu/citation?persistentId=hdl:1/A", dataverse({ id: "hdl:1/A" })],
  ["https://data.uni.edu/file.xhtml?fileId=7", dataverse({ type: "files", id: "7" })],
  ["https://data.uni.edu/previewurl.xhtml?token=k", dataverse({ type: "preview", id: "k" })],
  link("https://journal.org/citation?id=4"),
  ["10.7910/DVN/ABC", doi("10.7910/DVN/ABC")],
  ["https://doi.org/10.1016/S0140-6736(20)30183-5).", doi("10.1016/S0140-6736(20)30183-5")],
  ["hdl:1902.1/123", { kind: "handle", resolver: "https://hdl.handle.net", name: "1902.1/123" }],
  ["arXiv:2401.01234v2 [cs.SE]", { kind: "arxiv", id: "2401.01234v2" }],
  ["2401.01234", { kind: "arxiv", id: "2401.01234" }],
  ["arxiv.org/pdf/2401.01234.pdf", { kind: "arxiv", id: "2401.01234" }],
  ["https://arxiv.org/abs/math.GT/0309136", { kind: "arxiv", id: "math/0309136" }],
  ["10.48550/arXiv.2401.01234", { kind: "arxiv", id: "2401.01234" }],
  link("https://cdn.example.org/pkg@1.0/a.zip"),
  ["https://figshare.com/s/0a1b2c?file=9", { kind: "figshare-private", key: "0a1b2c", file: "9" }],
  ["doi:10.5061/dryad.ab12/3", { kind: "dryad", doi: "10.5061/dryad.ab12" }],
  ["datadryad.org/stash/dataset/doi:10.7272%2FQ6AB", { kind: "dryad", doi: "10.7272/Q6AB" }],
  ["https://doi.org/10.17632/ABCDE12345.3", { kind: "mendeley", id: "abcde12345", version: "3" }],
  ["https://data.mendeley.com/datasets/abcde12345", { kind: "mendeley", id: "abcde12345" }],
  ["anonymous.4open.science/r/x-1/my%20code/", { kind: "anonymous-github", id: "x-1", path: "my code/" }],
  [`swh:1:dir:${HASH};origin=https://uni.edu/r;path=/src/.`, swh("dir")],
  [`swh:1:cnt:${"b".repeat(40)};anchor=swh:1:rev:${HASH};path=/a%20b.R;lines=9`, swh("rev", { path: "/a b.R" })],
  [`https://archive.softwareheritage.org/swh:1:snp:${HASH}/`, swh("snp")],
  [`https://archive.softwareheritage.org/browse/directory/${HASH}/?origin_url=https://uni.edu/r`, swh("dir")],
  [`https://archive.softwareheritage.org/browse/revision/${HASH}/?path=src`, swh("rev", { path: "src" })],
  [
    "https://archive.softwareheritage.org/browse/origin/directory/?origin_url=https://uni.edu/r&release=v1",
    swh("origin", { id: "https://uni.edu/r", branch: "refs/tags/v1" }),
  ],
  ["hf://datasets/o/r@v1/data", hub("datasets/o/r", { revisionAndPath: "v1/data" })],
  ["https://huggingface.co/o/r/blob/main/README.md", hub("o/r", { revisionAndPath: "main/README.md" })],
  ["https://huggingface.co/datasets/o/r/viewer/default/train", hub("datasets/o/r")],
  link("https://huggingface.co/o/r/resolve/main/code.zip"),
  link("https://huggingface.co/papers/2401.01234"),
  link("https://huggingface.co/datasets/squad"),
];

Deno.test("each spelling of an address is recognised and understood", () => {
  for (const [address, meaning] of MEANINGS) {
    assert(isSourceAddress(address), address);
    assert.deepEqual([address, JSON.parse(JSON.stringify(parseAddress(address).target))], [address, meaning]);
  }
});

Deno.test("an address in a repository's own files is http or git, whatever it or the repository's own is", () => {
  const cases = [
    ["https://uni.edu/o/r.git", "../lib.git", "https://uni.edu/o/lib.git"],
    ["https://uni.edu/o/r", "./lib/", "https://uni.edu/o/r/lib"],
    ["git@uni.edu:o/r.git", "../../p/lib", "https://uni.edu/p/lib"],
    ["file:///r", "ssh://git@uni.edu:2222/o/lib", "https://uni.edu/o/lib"],
    ["file:///r", "git@uni.edu:/o/lib", "https://uni.edu/o/lib"],
    ["file:///r", "git://github.com/o/lib", "https://github.com/o/lib"],
    ["file:///r", "https://me:secret@uni.edu/lib?x#y", "https://uni.edu/lib"],
    ...["../lib", "/srv/lib", "file:///srv/lib", "C:\\lib", "ext::true", "--help", ""].map((one) => ["file:///r", one]),
  ];
  for (const [base, address, expected] of cases) assert.equal(addressFrom(base, address)?.href, expected);
});

Deno.test("a SWHID or a deposit that a paper prints without a scheme can be followed", () => {
  const text = `See swh:1:dir:${HASH}, or data.mendeley.com/datasets/abcde12345/2.`;
  assert.deepEqual(addressesIn(text).map(({ url }) => parseAddress(url).target.kind), [
    "software-heritage",
    "mendeley",
  ]);
});

Deno.test("names of files and folders are not addresses", () => {
  const names = [
    "",
    ".",
    "tidepool",
    "paper.pdf",
    "code.tar.gz",
    "v1.2/data",
    "./github.com/o/r",
    "C:\\code",
    "C:/code",
  ];
  assert.deepEqual([...names, "2401.01234.pdf", "doi.txt", "arxiv", "me@work", "a.b/c"].filter(isSourceAddress), []);
});

Deno.test("what a server names can only be a web address", () => {
  for (const address of ["file:///etc", "ssh://uni.edu/r.git", "git://uni.edu/r", "ftp://uni.edu/a.zip"]) {
    assert.throws(() => parseLink(new URL(address)), RetrievalFault);
  }
});

Deno.test("logins and the keys of private links are kept out of a shown address", () => {
  for (
    const [address, shown] of [
      ["https://me:p@ss@uni.edu/r.git@v1", "https://uni.edu/r.git@v1"],
      ["https://me:p/ss@uni.edu/r.git", "https://uni.edu/r.git"],
      ["me:pass@uni.edu/r.git", "uni.edu/r.git"],
      ["ssh://me:pass@uni.edu/r", "ssh://me@uni.edu/r"],
      ["https://osf.io/ab3de/?view_only=k&x=1", "https://osf.io/ab3de/?view_only=[masked]&x=1"],
      ["https://figshare.com/s/0a1b", "https://figshare.com/s/[masked]"],
      ["https://s3.org/a?X-Amz-Signature=k", "https://s3.org/a?X-Amz-Signature=[masked]"],
    ] as const
  ) assert.equal(withoutSecrets(address), shown);
  for (const plain of ["git@uni.edu:o/r.git@v1", "github.com/o/r@v1", "http://uni.edu:80/r@v1", "doi:10.1000/a@b"]) {
    assert.equal(withoutSecrets(plain), plain);
  }
});

const STARTS = ["", "https://", "git://", "ssh://", "file://", "git@", "git+https://", "doi:", "arXiv:", "ext::"];
const HOSTS = ["github.com", "gitlab.com", "zenodo.org", "osf.io", "doi.org", "o.github.io", "[::1]", "10.5281"];
const PIECES = [
  "/",
  "/",
  "/-/",
  "tree",
  "r",
  ".git",
  "@",
  "#",
  ":",
  "?",
  "=",
  "%",
  "%2F",
  "..",
  "-",
  " ",
  "1",
  "é",
  ")",
];

testProperty(
  "any text gives a target or a fault, and git is only ever given a known transport",
  [fc.constantFrom(...STARTS), fc.constantFrom(...HOSTS), soupOf(...PIECES)],
  (start: string, host: string, rest: string) => {
    withoutSecrets(start + host + rest);
    try {
      const { target } = parseAddress(start + host + rest);
      if (target.kind === "git") assert.match(target.url, /^(?:(?:https?|git|ssh|file):\/\/|[\w.-]+@\w)/);
    } catch (error) {
      if (!(error instanceof RetrievalFault)) throw error;
    }
  },
  1000,
);

testProperty(
  "a password reaches neither the target nor the shown address",
  [
    fc.constantFrom("https", "http", "ssh", "git", "git+https"),
    fc.constantFrom(...HOSTS.slice(0, -1)),
    soupOf(...PIECES),
  ],
  (scheme: string, host: string, rest: string) => {
    const address = `${scheme}://me:hunter2@${host}/${rest}`;
    assert(!withoutSecrets(address).includes("hunter2"));
    assert(!JSON.stringify(parseAddress(address).target).includes("hunter2"));
  },
);

testProperty(
  "whatever .gitmodules says, it gives http, git or nothing",
  [
    fc.constantFrom("file:///r", "git@uni.edu:r", "https://uni.edu/r"),
    fc.constantFrom(...STARTS, "../"),
    soupOf(...HOSTS, ...PIECES),
  ],
  (base: string, start: string, rest: string) =>
    assert.match(addressFrom(base, start + rest)?.protocol ?? "git:", /^(?:https?|git):$/),
  1000,
);

const NAME = fc.array(fc.stringMatching(/^[a-z][a-z\d_-]{0,5}\d$/), { minLength: 1, maxLength: 3 });

testProperty(
  "a revision and a subfolder come back as they were written",
  [
    fc.constantFrom("github.com/o/r", "http://uni.edu/r.git", "git@uni.edu:r", "file:///r"),
    fc.constantFrom("#", "@"),
    NAME,
    NAME,
  ],
  (repository: string, mark: string, revision: string[], subfolder: string[]) => {
    const { target } = parseAddress(`${repository}${mark}${revision.join("/")}:${subfolder.join("/")}`);
    assert.deepEqual(target, {
      ...parseAddress(repository).target,
      revision: revision.join("/"),
      subfolder: subfolder.join("/"),
    });
  },
);
