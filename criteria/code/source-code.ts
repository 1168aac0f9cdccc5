import type { Criterion } from "../../core/criterion.ts";

export const sourceCode: Criterion = {
  id: "source-code",
  topic: "Code and Environment",
  subtopic: "Code Availability & Management",
  scope: "artifact",
  question: "Is the authors' tool and analysis code included in source form?",
  additional_information: "Binaries and links can be neither inspected nor preserved with the package.",
  input_needed: "The authors' source files, shipped binaries, and what the docs say about code kept elsewhere.",
  detection_strategy: "Check that the software and analyses that the docs claim exist as readable source.",
  success_failure_conditions: {
    applies: "Not applicable when the package neither contains nor mentions software or computed results of its own.",
    pass: "Each tool, experiment or analysis the docs claim has readable source in the package. Spreadsheet formulas " +
      "count.",
    fail: "Only binaries, JARs or images; only a link to another repository; stubs; computed results without code. " +
      "Preparation code belongs to data-preprocessing; individual missing files to no-broken-references.",
  },
  sources: ["dcas", "aaai", "pwc", "eurosys", "joss"],
};
