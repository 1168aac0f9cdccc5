import { testCriterion, withReadme } from "../cases.ts";

testCriterion("release-version", {
  "a manifest": ["pass", { "pyproject.toml": '[project]\nname = "tide"\nversion = "1.2.0"\n', "a.py": "" }, {
    at: "pyproject.toml:3",
  }],
  "Maven's own version": ["pass", {
    "pom.xml": "<parent>\n<version>9</version>\n</parent>\n<version>1.0</version>\n",
    "A.java": "",
  }, { at: "pom.xml:4" }],
  "a line in the README": ["pass?", withReadme("**Authors:** Us\n**Version:** March 2024")],
  "a changelog": ["pass?", { "CHANGELOG.md": "# Changes\n\n## 1.1.0\n\nFixed.", "a.py": "" }],
  "a snapshot": ["fail", { "build.gradle": "version = '1.0-SNAPSHOT'\n", "A.java": "" }],
  "dependencies' versions": [
    "fail?",
    withReadme("Needs Python version 3.11 and R package version 2.1. Copyright 2024."),
  ],
  "a digit in the name before the version": ["pass", { "setup.py": 'setup(name="word2vec", version="1.4")\n' }, {
    says: /"1\.4"/,
  }],
  "a version file": ["pass?", withReadme("", { VERSION: "2.0.1\n" }), { at: "VERSION:1", says: /"2\.0\.1"/ }],
  "an empty version file": ["fail", withReadme("", { VERSION: "\n" })],
  "a lone component": ["pass?", withReadme("", { "tool/Cargo.toml": '[package]\nversion = "0.3.0"\n' }), {
    says: /"0\.3\.0"/,
  }],
  "one of several components": [
    "fail?",
    withReadme("", { "a/Cargo.toml": 'version = "0.3.0"\n', "b/Cargo.toml": 'version = "0.4.0"\n' }),
    { at: "a/Cargo.toml:1" },
  ],
  "only a Maven dependency's": ["fail", { "pom.xml": "<dependencies>\n<version>9</version>\n", "A.java": "" }],
});
