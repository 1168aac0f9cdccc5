import { fenced, testCriterion, withReadme } from "../cases.ts";

testCriterion("container", {
  "a Dockerfile": ["pass", withReadme("", { "a.py": "", "docker/Dockerfile": "# base\nFROM python:3.12\n" }), {
    at: "docker/Dockerfile:2",
  }],
  "Nix": ["pass", { "a.py": "", "shell.nix": "pkgs.mkShell {}" }],
  "a prebuilt image": ["pass?", withReadme(fenced("docker pull tidelab/artifact:1.0"))],
  "a database's image": [
    "fail?",
    withReadme(fenced("docker pull postgres"), {
      "a.py": "",
      "docker-compose.yml": "services:\n  db:\n    image: postgres\n",
    }),
  ],
  "conda": ["fail", { "a.py": "", "environment.yml": "dependencies:\n- numpy\n" }, {
    says: /FROM python.*environment\.yml/,
  }],
  "Stata alone": ["not-applicable", { "a.do": "di 1" }],
});
