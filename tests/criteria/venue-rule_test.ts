import assert from "node:assert/strict";
import { paperFrom } from "../../core/paper/open.ts";
import { Examination } from "../../criteria/assess.ts";
import { withDetector } from "../../criteria/venue-rule.ts";
import { memoryPackage } from "../support/memory-package.ts";
import { paper, withReadme } from "./cases.ts";

const examination = await Examination.of({
  pkg: await memoryPackage(withReadme("We seek the\nC++ badge.", { "docs/Appendix.tex": "x" })),
  paper: await paperFrom("PAPER.md", new TextEncoder().encode(paper("It was preregistered.")["PAPER.md"])),
});

for (
  const [name, [lean, said, rule, scope = "artifact"]] of Object.entries({
    "a file by its name": ["pass", /docs\/Appendix/, { files: ["appendix.*"] }],
    "a file by its path": ["fail", /Searched the package's files for src.*Meet this condition/, {
      files: ["src/*.tex"],
    }],
    "a phrase across lines, which is no pattern": ["pass", /README/, { mentions: ["the c++ badge"] }],
    "part of a word": ["fail", /files and README\.md/, { mentions: ["bad"], files: ["STATUS"] }],
    "a forbidden file": ["fail", /forbids \*\.tex/, { no_files: ["*.tex"], mentions: ["badge"] }],
    "nothing forbidden": ["pass", /none of "draft"/, { no_mentions: ["draft"] }],
    "a condition that is not met": ["not-applicable", /"GPU"/, { if_mentions: ["GPU"], files: ["STATUS"] }],
    "a phrase in the paper": ["pass", /PAPER/, { mentions: ["preregistered"] }, "paper"],
    "no rule": ["undecided", /only a jury or a person/],
  })
) {
  Deno.test(`a venue's rule: ${name}`, () => {
    const finding = examination.judge(withDetector({ scope, rule, success_failure_conditions: { pass: "It is." } }));
    assert.equal(finding.lean, lean);
    assert.match(`${finding.reason} ${finding.suggestion} ${finding.excerpts[0]?.path}`, said);
  });
}
