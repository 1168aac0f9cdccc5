import assert from "node:assert/strict";
import { scrambled } from "../../core/package/fixtures.ts";
import { findingFor, notebook, testCriterion } from "../cases.ts";

const token = "ghp_" + "q7Rk2Lm9Xv4Tb8Nc1Zd6Wf3Hs5Jy0PaUe7Gi";
const pem = (label, body) => `-----BEGIN ${label}-----\n${body.replace(/.{64}/g, "$&\n")}\n-----END ${label}-----\n`;
const key = (kind = "RSA") => pem(`${kind} PRIVATE` + " KEY", scrambled(300));
const certificate = (says) => pem("CERTIFICATE", btoa(says.padEnd(120)));

testCriterion("no-secrets", {
  "a placeholder": ["pass", { "a.py": 'api_key = "YOUR_API_KEY_HERE"' }],
  "an environment lookup": ["pass", { "a.py": 'token = os.environ["GITHUB_TOKEN"]' }],
  "a local database": ["pass", { "a.py": 'url = "postgres://app:s3cr3tpw@localhost/db"' }],
  "a token, commented out": ["fail", { "a.py": `x = 1\n# old: ${token}` }, {
    at: "a.py:2",
    blocks: true,
  }],
  "a token in a notebook": ["fail", { "a.ipynb": notebook(`login("${token}")`) }],
  "a token in a log": ["fail", { "a.py": "", "run.log": `auth ${token}` }, { at: "run.log:1" }],
  "a filled-in environment file": ["fail", { "a.py": "", ".env": "API_KEY=" + "9f3Kx72LmQ81zRt4Vb6Nw0Yc\n" }, {
    at: ".env:1",
  }],
  "a remote connection string": ["fail", { "a.R": 'u <- "mongodb://lab:' + 'Zx81kq0w@db.tide-lab.org/x"' }],
  "a key handed to a client": ["fail", { "a.R": 'library(maps)\nset_key("' + '9f3Kx72LmQ81zRt4Vb6Nw0Yc")' }, {
    at: "a.R:2",
  }],
  "a placeholder handed to a client": ["pass", { "a.R": 'set_key("YOUR_API_KEY_GOES_RIGHT_HERE")' }],
  "a saved login": ["fail?", { "a.R": "", ".httr-oauth": new Uint8Array(200) }, { at: ".httr-oauth" }],
  "a token in a vendored library": ["fail", { "a.py": "", "third_party/lib/b.py": `t = "${token}"` }, {
    at: "third_party/lib/b.py:1",
  }],
  "a token in a test": ["fail?", { "a.py": "", "tests/test_a.py": `t = "${token}"` }],
  "says what it did not search": ["pass", { "a.py": "" }, { says: /Git history.* not searched/ }],
  "an encrypted file": ["pass?", { "a.py": "", "keys.gpg": new Uint8Array(99) }, {
    says: /keys.gpg is encrypted/,
  }],
  "the end of a long log": ["fail", { "a.py": "", "run.log": "step done\n".repeat(130_000) + token }, {
    at: "run.log:130001",
    blocks: true,
  }],
  "the address of a remote": [
    "fail",
    { "a.py": "", ".git/config": `[remote]\nurl = https://${token}@github.com/a/b` },
    {
      at: ".git/config:2",
      blocks: true,
    },
  ],
  "the token of a CI job's checkout": ["pass", {
    "a.py": "",
    ".git/config": `extraheader = AUTHORIZATION: basic ${btoa(`x-access-token:ghs_${scrambled(36)}`)}`,
  }],
  "a Kaggle login": ["fail", {
    "a.py": "",
    "kaggle.json": `{"username":"ada","key":"${scrambled(32, "0123456789abcdef")}"}`,
  }, {
    at: "kaggle.json:1",
    blocks: true,
  }],
  "a key in a recorded web page": ["fail?", {
    "a.py": "",
    "pages/save.1": `\0\0<script src="?key=AIza${scrambled(35)}">`,
  }, { blocks: false }],
  "a key in a manual's example": ["pass", {
    "a.py": "",
    "tool/examples/keys/get.rst": `get --api-key ${scrambled(30)}`,
  }],
  "an SSH key": ["fail", { "a.py": "", "id_ed25519": key("OPENSSH") }, { blocks: true }],
  "the key of a public server": ["fail", {
    "tls/site.key": key(),
    "tls/site.crt": certificate("CA Issuers: http://ca.tidelab.org/root.crt"),
  }, { blocks: true }],
  "the key of a certificate that the authors made": ["pass?", {
    "tls/server.key": key(),
    "tls/server.crt": certificate("CN=server"),
  }, { blocks: false, says: /made for tests/ }],
  "a key among examples": ["pass?", { "a.py": "", "examples/party.pem": key() }, { blocks: false }],
  "a guess is no blocker": ["fail?", { "a.py": `secret = "${scrambled(40, "0123456789abcdef")}"` }, {
    blocks: false,
  }],
});

Deno.test("a password in a file of logins is masked even where no secrets are sought", async () => {
  const finding = await findingFor("portable-paths", {
    "a.py": 'open("/home/ada/a.csv")  # limpetshell\n',
    ".pgpass": "db.tidelab.org:5432:tides:ada:limpetshell\n",
  });
  assert.match(finding.excerpts[0].context, /# \[masked\]/);
});
