import { testCriterion, withReadme } from "../cases.ts";

const mit = "MIT License\n\nPermission is hereby granted, free of charge";

testCriterion("licence", {
  "a licence file": ["pass", withReadme("", { LICENSE: mit }), { at: "LICENSE:1", settled: true }],
  "the British spelling": ["pass", withReadme("", { "LICENCE.txt": mit })],
  "a licences folder": ["pass", withReadme("", { "Licenses/MIT.txt": mit })],
  "BSD's text without its name": [
    "pass",
    withReadme("", { COPYING: "Copyright us\n\nRedistribution and use in source\nand binary forms" }),
  ],
  "the README": ["pass", withReadme("The data are licensed under CC BY-NC 4.0.")],
  "a manifest": ["pass", { DESCRIPTION: "Package: tide\nLicense: GPL-3\n", "R/a.R": "" }, { at: "DESCRIPTION:2" }],
  "a copyright notice": ["fail", withReadme("", { LICENSE: "Copyright 2024 Tide Lab. All rights reserved." })],
  "a pointer to nothing": ["fail", withReadme("This is open source. See LICENSE.")],
  "an affiliation": ["fail", withReadme("We work at MIT.")],
  "only vendored code's": ["fail", withReadme("", { "third_party/lib/LICENSE": mit })],
});
