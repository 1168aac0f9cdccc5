import { type ArtifactCriterion, type Conclusion, NO_CODE, pass } from "../detector.ts";
import { readHardware } from "../facts/docs/hardware.ts";
import type { Facts } from "../facts/facts.ts";
import { shorten } from "../facts/words.ts";
import { unsaid } from "../unsaid.ts";

export const hardwareDescribed: ArtifactCriterion = {
  id: "hardware-described",
  topic: "Documentation",
  subtopic: "Experimental & Methodological",
  scope: "artifact",
  question: "Do the docs describe the machine used or needed?",
  additional_information: "Reviewers are assigned by the hardware that they have, and timings mean little without it.",
  input_needed: "Passages of the docs on processors, accelerators, memory or cloud instances.",
  detection_strategy:
    "Look in prose, not in logs or scheduler directives, for a concrete hardware fact or a statement that any " +
    "computer will do.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass:
      "At least one concrete hardware fact (processor or GPU model, core count, memory size, cloud instance type), " +
      "or an explicit statement that an ordinary computer suffices.",
    fail: 'Operating system, CUDA version or disk space only; "a GPU" or "our server"; resources visible only in ' +
      "scheduler directives or logs.",
  },
  sources: ["eurosys", "ssde", "dcas", "neurips", "aaai"],
  rests_on: ["docs"],
  fixed_by: "Hardware",
  detect,
  advise: ({ docs }) =>
    `In ${docs.readmeName}, add "Run on <processor or GPU>, <cores> cores, <size> GB of memory", or say that any laptop will do.`,
};

function detect({ docs, study, sentences }: Facts): Conclusion {
  if (!study.hasCode) return NO_CODE;
  const machines = sentences.ask("hardware", readHardware(docs));
  const [first] = machines.yes;
  if (!first) {
    return unsaid(machines, {
      headline: "does not describe the machine used",
      searched: `${docs.scope} for a processor or GPU model, a core count, a memory size, an instance type, or a ` +
        "statement that an ordinary computer suffices",
      lacks: "names no model, core count or memory size",
      places: docs.searched(/hardware|machine(?! learning)|comput\w{1,12} (?:requirements|resources)|system req/i),
    });
  }
  const { sentence, phrase = sentence.text } = first;
  return pass({
    doubts: [!machines.isSure && "the machine may not be named as the one to run on"],
    headline: `names the hardware: ${shorten(phrase)}`,
    reason: `${sentence.path} says what machine is used or needed ("${shorten(phrase)}").`,
    places: machines.places.slice(0, 2),
  });
}
