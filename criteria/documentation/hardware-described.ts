import { type ArtifactCriterion, type Conclusion, fail, NO_CODE, pass } from "../detector.ts";
import { surroundings } from "../facts/docs/docs.ts";
import type { Facts } from "../facts/facts.ts";
import { anyOf, shorten } from "../facts/words.ts";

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
  detect,
  advise: ({ docs }) =>
    `In ${docs.readmeName}, add "Run on <processor or GPU>, <cores> cores, <size> GB of memory", or say that any laptop will do.`,
};

const CONCRETE = anyOf(
  /\b(?:xeon|epyc|ryzen|opteron|threadripper|core(?:\(TM\)|™)? (?:i[3579]|ultra)|i[3579]-\d{4}\w*|intel i[3579]|apple (?:m[1-5]|silicon)|m[1-5] (?:pro|max|ultra|chip|mac\w*))\b/,
  /\b(?:[vah]100|[ah]800|h200|p100|k[248]0|a[456]000|a40|l40s?|rtx ?a?\d{3,4}\w*|gtx ?\d{3,4}\w*|[1-4]0[6-9]0 ?ti|titan ?(?:xp?|v|rtx)|tesla [a-z]\d+|quadro|geforce|tpu ?v\d)s?\b/,
  /\b(?:\d+|two|four|six|eight|dual|quad|single)[ -](?:(?:physical|logical|virtual|cpu|processor) )?(?:cores?|v?cpus|processors)\b(?! (?:concept|module|script|file|idea|component))/,
  /\b\d+(?:\.\d+)? ?[GT]i?B?s?\+?(?: or more)? (?:of )?(?:(?:main|system|free|gpu|physical|video|DDR\d) )?(?:v?ram|memory)\b|\b(?:v?ram|memory)\b[^.\d]{0,24}\d+ ?[GT]i?B?\b/,
  /\b[a-z]\d[a-z]{0,3}\.(?:\d*x?large|medium|small|micro|metal)\b|\b(?:macbook|imac|thinkpad|raspberry pi|jetson|connectx|optane|xilinx|zynq)\b|\b\d(?:\.\d+)? ?GHz\b.{0,30}\b(?:cpu|processor|intel|amd)/,
);
const ORDINARY = anyOf(
  /\b(?:standard|ordinary|typical|regular|normal|commodity|modern|any|average|personal|consumer)\b[\w ,()-]{0,24}\b(?:laptop|desktop|computer|pc|hardware|workstation)s?\b/,
  /\b(?:no|not? (?:require|need)s? (?:any )?|without) ?(?:(?:special|specific|particular|non-standard|specialized|specialised) )?hardware\b|\bon (?:a|my|our) (?:laptop|desktop)\b/,
);
const VAGUE = /\b(?:GPUs?|CPUs?|cluster|server|HPC|hardware|machine(?! learning)|memory|RAM)\b/;

function detect({ docs, study }: Facts): Conclusion {
  if (!study.hasCode) return NO_CODE;
  const facts = docs.find(CONCRETE, { code: true }).filter((hit) =>
    hit.passage.kind !== "code" || /hardware|machine|system|environment|spec/i.test(surroundings(hit))
  );
  const waived = docs.find(/^\W*(?:none|no (?:special|specific|particular))\b/i).filter(({ passage }) =>
    /hardware[^/]*$/i.test(passage.section)
  );
  const [stated, ...others] = [...facts, ...docs.find(ORDINARY), ...waived];
  if (stated) {
    return pass({
      settled: facts.length > 0 || /\b(?:run|ran|requir|need|suffic|takes?|will do|enough)/i.test(stated.sentence),
      headline: `names the hardware: ${shorten(stated.match[0])}`,
      reason: `${stated.entry.path} says what machine is used or needed ("${shorten(stated.match[0])}").`,
      places: [stated, ...others.slice(0, 1)],
    });
  }
  const vague = docs.find(VAGUE);
  const sections = docs.sections(/hardware|machine|comput\w+ (?:requirements|resources)|system req/i);
  return fail({
    settled: sections.length === 0,
    byAbsence: true,
    headline: vague[0]
      ? `speaks of "${vague[0].match[0]}", but names no model, core count or memory size`
      : "does not describe the machine used",
    reason:
      `Searched ${docs.scope} for a processor or GPU model, a core count, a memory size, an instance type, or a statement that an ordinary computer suffices, and found none.`,
    places: vague.length > 0 ? [...vague.slice(0, 2), ...sections] : [...sections, ...docs.searched()],
  });
}
