import { testCriterion, withReadme } from "../cases.ts";

testCriterion("release-version", {
  "a manifest": ["pass", { "pyproject.toml": '[project]\nname = "tide"\nversion = "1.2.0"\n', "a.py": "" }, {
    at: "pyproject.toml:3",
  }],
  "Maven's own version": ["pass", {
    "pom.xml": "<parent>\n<version>9</version>\n</parent>\n<version>1.0</version>\n",
    "A.java": "",
  }, { at: "pom.xml:4" }],
  "a line in the README": ["pass", withReadme("**Authors:** Us\n**Version:** March 2024")],
  "a changelog": ["pass", { "CHANGELOG.md": "# Changes\n\n## 1.1.0\n\nFixed.", "a.py": "" }],
  "a snapshot": ["fail", { "build.gradle": "version = '1.0-SNAPSHOT'\n", "A.java": "" }],
  "dependencies' versions": [
    "fail",
    withReadme("Needs Python version 3.11 and R package version 2.1. Copyright 2024."),
  ],
});
