import { type ArtifactCriterion, type Conclusion, fail, NO_CODE, pass } from "../detector.ts";
import { CONCRETE, hardwareIn, ORDINARY } from "../facts/docs/hardware.ts";
import type { Facts } from "../facts/facts.ts";
import { shorten } from "../facts/words.ts";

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

const VAGUE = /\b(?:GPUs?|CPUs?|cluster|server|HPC|hardware|machine(?! learning)|memory|RAM)\b/;

function detect({ docs, study }: Facts): Conclusion {
  if (!study.hasCode) return NO_CODE;
  const concrete = hardwareIn(docs, CONCRETE);
  const waived = docs.find(/^\W*(?:none|no (?:special|specific|particular))\b/i).filter(({ passage }) =>
    /hardware/i.test(passage.heading)
  );
  const [stated, ...others] = [...concrete, ...docs.find(ORDINARY), ...waived];
  if (stated) {
    return pass({
      doubts: [
        concrete.length === 0 && !/\b(?:run|ran|requir|need|suffic|takes?|will do|enough)/i.test(stated.sentence) &&
        "the machine may not be named as the one to run on",
      ],
      headline: `names the hardware: ${shorten(stated.match[0])}`,
      reason: `${stated.entry.path} says what machine is used or needed ("${shorten(stated.match[0])}").`,
      places: [stated, ...others.slice(0, 1)],
    });
  }
  const vague = docs.find(VAGUE);
  const sections = docs.sections(/hardware|machine|comput\w{1,12} (?:requirements|resources)|system req/i);
  return fail({
    doubts: [sections.length > 0 && "the section on hardware may describe it in other words"],
    byAbsence: true,
    headline: vague[0]
      ? `speaks of "${vague[0].match[0]}", but names no model, core count or memory size`
      : "does not describe the machine used",
    reason:
      `Searched ${docs.scope} for a processor or GPU model, a core count, a memory size, an instance type, or a statement that an ordinary computer suffices, and found none.`,
    places: vague.length > 0 ? [...vague.slice(0, 2), ...sections] : [...sections, ...docs.searched()],
  });
}
