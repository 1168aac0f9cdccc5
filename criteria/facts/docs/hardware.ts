/** How docs describe a machine. */

import type { Reading } from "../text/sentences.ts";
import { isOfOthers, objectionTo, plainWith } from "../text/stance.ts";
import { DATA, phrases } from "../text/word-lists.ts";
import { anyOf } from "../words.ts";
import { type Docs, type Hit, type Search, surroundings } from "./docs.ts";
import { type DocSentence, phraseOf, readingOf, sentenceOf } from "./sentences.ts";

const PROCESSOR = anyOf(
  phrases(`
    xeon, epyc, ryzen, opteron, threadripper, graviton, graviton2, graviton3, snapdragon, apple silicon, core ultra,
    celeron, pentium, radeon, power9, ampere altra`),
  /\b(?:(?:core(?:\(TM\)|™)?|intel|an) i[3579]|i[3579](?:-\d{4}\w*| (?:cpu|processor|laptop))|(?:apple|an) m[1-5]|m[1-5] (?:pro|max|ultra|chip|mac\w*))\b/,
);
export const GPU_MODEL = anyOf(
  /\b(?:[vah]100|[ah]800|g?h200|p100|k[248]0|a[456]000|a40|l40s?|[rg]tx ?a?\d{3,4}\w*|[1-4]0[6-9]0 ?ti|titan ?(?:xp?|v|rtx)|tesla [a-z]\d+|quadro|geforce|tpu ?v\d)s?\b/,
  /(?<=\dx)[vah]100\b|\b(?:nvidia (?:t4|l4|a10g?|a30|b200|[2-5]0[6-9]0)|(?:t4|l4|a10g?|[2-5]0[6-9]0)(?= (?:gpu|card))|mi[1-3][05]0x?)\b/,
);
export const CORES =
  /\b(?:\d+|two|four|six|eight|twelve|sixteen|dual|quad|single)[ -](?:(?:physical|logical|virtual|cpu|processor) )?(?:cores?|v?cpus|processors)\b(?! (?:concept|module|script|file|idea|component))/;
export const MEMORY =
  /\b\d+(?:\.\d+)? ?(?:[GT]i?B?s?|gigs?|[gt][ie][gr]abytes?)\+?(?: or more)? (?:of )?(?:(?:main|system|free|gpu|physical|video|unified|DDR\d) )?(?:v?ram|memory)\b|\b(?:v?ram|memory)\b[^.\d]{0,24}\d+ ?[GT]i?B\b/;
const MACHINE = anyOf(
  phrases(`
    macbook*, imac, mac mini, mac studio, mac pro, thinkpad, chromebook, surface pro, surface laptop, dell xps,
    dell precision, dell latitude, optiplex, elitebook, poweredge, dgx, raspberry pi, jetson, connectx, optane, xilinx,
    zynq, free tier, colab pro, free colab`),
  /\b[a-z]\d[a-z]{0,3}\.(?:\d*x?large|medium|small|micro|metal)\b|\b[a-z]\d[a-z]?-(?:standard|highmem|highcpu)-\d|\bstandard_[a-z]{1,2}\d/,
  /\b\d(?:\.\d+)? ?GHz\b.{0,30}\b(?:cpu|processor|intel|amd)|\b(?:nodes?|machines?|instances?) of type \w{1,9}\d/,
  /\b(?:gpu|card|machine|computer|laptop|node|server)s? (?:with|has|have|having) (?:at least |about )?\d{1,4} ?(?:[GT]i?B|gig\w{0,6}|threads)\b(?! (?:of )?(?:free|disk|stor|space))/,
  /\b\d{1,3} ?GB (?:\w{1,12} )?(?:gpu|graphics card|laptop|machine)|\b(?:gigs|gigabytes) of (?:v?ram|memory)/,
);
const CONCRETE = anyOf(PROCESSOR, GPU_MODEL, CORES, MEMORY, MACHINE);
export const ORDINARY = anyOf(
  /\b(?:standard|ordinary|typical|regular|normal|commodity|modern|recent|any|average|personal|consumer|office|everyday|basic|cheap|old|modest|entry.level|mid.range|common|plain)\b[\w ,()-]{0,24}\b(?:laptop|desktop|computer|pc|hardware|workstation)s?\b/,
  /\b(?:ordinary|everyday|commodity|modest|any(?: recent| modern| current)?) machine\b(?! learning)|\bwh(?:at|ich)ever (?:laptop|computer|machine|pc)\b|\bno (?:special|unusual|particular) comput/,
  /\b(?:no|(?:not|n['’]t) (?:require|need) (?:any )?|without) ?(?:(?:special|specific|particular|non-standard|speciali[sz]ed|dedicated) )?hardware\b/,
  /\b(?:on|with) (?:an?|my|our|your|the) (?:[\w'’-]{1,20} ){0,2}(?:laptop|desktop)\b|\b(?:an? (?:laptop|desktop)|any machine) (?:is|will|should|suffices|does|can)\b/,
);
/** Under a heading on hardware, these say that any machine will do. */
const NO_NEEDS = /^\W*(?:none|nothing|no (?:special|specific|particular))\b/i;
const VAGUE = /\b(?:GPUs?|CPUs?|HPC|RAM|(?:a|our) (?:cluster|server)|(?:of|much|enough|more) memory)\b/;
const ON_MACHINES = phrases(`hardware, machine, machines, system, environment, specs, specification*, requirement*,
  prerequisite*, resources, computational, platform, setup`);
const USES = phrases(`
  run, runs, ran, running, use, used, using, need*, requir*, train*, tested, execut*, conducted, performed, equipped,
  takes, took, suffic*, enough, will do, recommend*, works, computed, taken, hosted, developed, fine, cope`);
const isPlain = plainWith(`
  trained tested conducted performed equipped takes took enough suffices hardware processor processors threads ghz gib
  vram disk ssd storage space instance aws ubuntu linux windows macos debian lts os system xeon epyc ryzen gold silver
  platinum geforce rtx gtx tesla ti r tm x apple pro max physical available minutes hours cuda`);

/** Matches in prose, and in code blocks that are said to describe a machine, as others are logs and commands. */
export function hardwareIn(docs: Docs, pattern: RegExp, { most }: Pick<Search, "most"> = {}): Hit[] {
  return docs.find(pattern, { code: true, most }).filter((hit) =>
    hit.passage.kind !== "code" || /hardware|machine|system|environment|spec/i.test(surroundings(hit))
  );
}

export function readHardware(docs: Docs): Reading<DocSentence>[] {
  return [
    ...hardwareIn(docs, CONCRETE).map((hit) => read(hit, true)),
    ...docs.find(ORDINARY).map((hit) => read(hit, false)),
    ...docs.find(NO_NEEDS).filter(({ passage }) => /hardware/i.test(passage.heading))
      .map((hit) => ({ sentence: sentenceOf(hit), yes: true, phrase: hit.sentence })),
    ...docs.find(VAGUE).filter(({ passage }) => passage.kind !== "heading")
      .map((hit) => readingOf(hit, "names no model, core count or memory size")),
  ];
}

function read(hit: Hit, isConcrete: boolean): Reading<DocSentence> {
  const [sentence, phrase] = [sentenceOf(hit), phraseOf(hit)];
  const { text, heading, context, kind } = sentence;
  const isUsed = USES.test(text) || ON_MACHINES.test(`${heading} ${context}`);
  // "It will not run with less than 16 GB" denies a smaller machine.
  const isLeast = /\b(?:less than|fewer than|under|below|without|older than)\b/i.test(phrase.before);
  const isOfData = DATA.test(phrase.before);
  const lacks = (isLeast ? undefined : objectionTo(phrase)) ??
    (isOfOthers(text) && !/\b(?:we|our)\b/i.test(text) || (!isUsed && (isOfData || kind === "heading"))
      ? "does not say that this code ran on it"
      : undefined);
  // Geologists drill cores too.
  const isAmbiguous = /cores?$/i.test(phrase.text) && !/cpu|processor|ram\b|memory|machine|server|node|ghz/i.test(text);
  const sure = isUsed && !isAmbiguous && isPlain(`${phrase.before} ${phrase.after}`) &&
    (isConcrete || USES.test(text));
  return { sentence, phrase: phrase.text, yes: !lacks, sure: !lacks && sure, lacks };
}
