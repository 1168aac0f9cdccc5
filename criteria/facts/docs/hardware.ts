/** How docs describe a machine. */

import { anyOf } from "../words.ts";
import { type Docs, type Hit, type Search, surroundings } from "./docs.ts";

const PROCESSOR =
  /\b(?:xeon|epyc|ryzen|opteron|threadripper|core(?:\(TM\)|™)? (?:i[3579]|ultra)|i[3579]-\d{4}\w*|intel i[3579]|apple (?:m[1-5]|silicon)|m[1-5] (?:pro|max|ultra|chip|mac\w*))\b/;
export const GPU_MODEL =
  /\b(?:[vah]100|[ah]800|h200|p100|k[248]0|a[456]000|a40|l40s?|rtx ?a?\d{3,4}\w*|gtx ?\d{3,4}\w*|[1-4]0[6-9]0 ?ti|titan ?(?:xp?|v|rtx)|tesla [a-z]\d+|quadro|geforce|tpu ?v\d)s?\b/;
export const CORES =
  /\b(?:\d+|two|four|six|eight|dual|quad|single)[ -](?:(?:physical|logical|virtual|cpu|processor) )?(?:cores?|v?cpus|processors)\b(?! (?:concept|module|script|file|idea|component))/;
export const MEMORY =
  /\b\d+(?:\.\d+)? ?[GT]i?B?s?\+?(?: or more)? (?:of )?(?:(?:main|system|free|gpu|physical|video|DDR\d) )?(?:v?ram|memory)\b|\b(?:v?ram|memory)\b[^.\d]{0,24}\d+ ?[GT]i?B?\b/;
const MACHINE =
  /\b[a-z]\d[a-z]{0,3}\.(?:\d*x?large|medium|small|micro|metal)\b|\b(?:macbook|imac|thinkpad|raspberry pi|jetson|connectx|optane|xilinx|zynq)\b|\b\d(?:\.\d+)? ?GHz\b.{0,30}\b(?:cpu|processor|intel|amd)/;
export const CONCRETE = anyOf(PROCESSOR, GPU_MODEL, CORES, MEMORY, MACHINE);
export const ORDINARY = anyOf(
  /\b(?:standard|ordinary|typical|regular|normal|commodity|modern|any|average|personal|consumer)\b[\w ,()-]{0,24}\b(?:laptop|desktop|computer|pc|hardware|workstation)s?\b/,
  /\b(?:no|not? (?:require|need)s? (?:any )?|without) ?(?:(?:special|specific|particular|non-standard|specialized|specialised) )?hardware\b|\bon (?:a|my|our) (?:laptop|desktop)\b/,
);

/** Matches in prose, and in code blocks that are said to describe a machine, as others are logs and commands. */
export function hardwareIn(docs: Docs, pattern: RegExp, { most }: Pick<Search, "most"> = {}): Hit[] {
  return docs.find(pattern, { code: true, most }).filter((hit) =>
    hit.passage.kind !== "code" || /hardware|machine|system|environment|spec/i.test(surroundings(hit))
  );
}
