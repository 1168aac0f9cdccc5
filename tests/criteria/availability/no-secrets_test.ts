import { notebook, testCriterion } from "../cases.ts";

const token = "ghp_" + "q7Rk2Lm9Xv4Tb8Nc1Zd6Wf3Hs5Jy0PaUe7Gi";

testCriterion("no-secrets", {
  "a placeholder": ["pass", { "a.py": 'api_key = "YOUR_API_KEY_HERE"' }],
  "an environment lookup": ["pass", { "a.py": 'token = os.environ["GITHUB_TOKEN"]' }],
  "a local database": ["pass", { "a.py": 'url = "postgres://app:s3cr3tpw@localhost/db"' }],
  "a token, commented out": ["fail", { "a.py": `x = 1\n# old: ${token}` }, {
    at: "a.py:2",
    blocks: true,
    settled: true,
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
  "a saved login": ["fail", { "a.R": "", ".httr-oauth": new Uint8Array(200) }, { at: ".httr-oauth" }],
  "a token in a vendored library": ["fail", { "a.py": "", "third_party/lib/b.py": `t = "${token}"` }, {
    at: "third_party/lib/b.py:1",
  }],
  "a token in a test": ["fail", { "a.py": "", "tests/test_a.py": `t = "${token}"` }, { settled: false }],
});
