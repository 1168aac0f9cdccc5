import { testCriterion, withReadme } from "../cases.ts";

const mit = "MIT License\n\nPermission is hereby granted, free of charge";

testCriterion("licence", {
  "a licence file": ["pass", withReadme("", { LICENSE: mit }), { at: "LICENSE:1" }],
  "the British spelling": ["pass", withReadme("", { "LICENCE.txt": mit })],
  "a licences folder": ["pass", withReadme("", { "Licenses/MIT.txt": mit })],
  "BSD's text without its name": [
    "pass",
    withReadme("", { COPYING: "Copyright us\n\nRedistribution and use in source\nand binary forms" }),
  ],
  "the README": ["pass?", withReadme("The data are licensed under CC BY-NC 4.0.")],
  "a manifest": ["pass", { DESCRIPTION: "Package: tide\nLicense: GPL-3\n", "R/a.R": "" }, { at: "DESCRIPTION:2" }],
  "a denial in the words of a grant": [
    "fail",
    withReadme("", {
      LICENSE:
        "Copyright 2024 Acme. All rights reserved. No permission is granted to use, copy or distribute this code.",
    }),
  ],
  "a denial with an exception": ["pass", withReadme("", { LICENSE: "Do not use it except for research purposes." })],
  "a copyright notice": ["fail", withReadme("", { LICENSE: "Copyright 2024 Tide Lab. All rights reserved." })],
  "a pointer to nothing": ["fail?", withReadme("This is open source. See LICENSE.")],
  "an affiliation": ["fail?", withReadme("We work at MIT.")],
  "only vendored code's": ["fail", withReadme("", { "third_party/lib/LICENSE": mit })],
  "the component that holds most code": ["pass?", {
    "README.md": "# Tide",
    "tide/DESCRIPTION": "License: MIT\n",
    "tide/R/a.R": "f()",
  }, { at: "tide/DESCRIPTION:1" }],
  "a lesser component": ["fail?", withReadme("", { "tide/DESCRIPTION": "License: MIT\n", "a.R": "f()" }), {
    says: /covers only its own folder/,
  }],
  "a heading over no name": ["fail?", withReadme("## License\n\nThis work is licensed."), {
    at: "README.md:3",
  }],
  "a licence that cannot be read": ["undecided?", withReadme("", { "LICENSE.pdf": "%PDF-1.4\n" }), {
    at: "LICENSE.pdf",
  }],
});
