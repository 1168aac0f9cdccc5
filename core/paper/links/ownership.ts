/** Weighs the signs that a link leads to the authors' own material, and not to something that they used or cite. */
import { wordSet } from "../../package/names.ts";
import type { Paper } from "../types.ts";
import { placeKindOf } from "./addresses.ts";
import type { Mention } from "./mentions.ts";

/** A link with this much is the authors' own. No one sign but an outright claim gets there. */
export const OWN = 5;

/** What the paper says of itself. */
export interface Identity {
  /** The capitalised words of its front matter, in lower case. */
  names: ReadonlySet<string>;
  titleWords: ReadonlySet<string>;
  /** What it calls its own tool or dataset. */
  coinages: ReadonlySet<string>;
}

const pattern = (...parts: string[]): RegExp => new RegExp(parts.join("|"), "i");
const THING =
  "(?:codes?|codebase|software|scripts?|implementations?|data|data ?sets?|artifacts?|artefacts?|materials?" +
  "|tools?|toolbox|toolkit|prototype|notebooks?|models?|checkpoints|benchmarks?|repository|package|library|results|corpus|analys[ie]s|resources|files|prompts|proofs|protocols?|stimuli|formali[sz]ation)";
const OFFERED =
  "(?:available|released|found|accessible|accessed|provided|archived|deposited|hosted|shared|published|open[- ]?sourced?|stored|uploaded|public|online)";
const PACKAGE = pattern(
  "\\b(?:replication|reproduc\\w+|reproduction|experimental|research|lab|supplementa\\w+|supporting|online|accompanying|companion) " +
    "(?:package|kit|appendix|compendium|materials?|artifacts?|repository|archive|code|data|files|web ?site)",
  `\\b${THING}\\b.{0,100}\\b(?:to (?:\\w+ )?(?:reproduce|replicate|recreate|re-?run|regenerate)\\b|for (?:reproduc|replicat))`,
  "\\bto (?:reproduce|replicate) (?:our|this|all|the (?:results|experiments|analys|figures))|\\b(?:paper|article|work) is accompanied by",
  '\\b(?:code|data|artifact|scripts)(?: and \\w+)? (?:for|from|of|accompanying):? (?:this |the )?(?:paper|article|study|work|manuscript|["“])',
);
const CLAIM = pattern(
  `\\bour (?:[\\w,-]+ ){0,4}${THING}\\b.{0,160}\\b${OFFERED}`,
  "\\bwe (?:\\w+ ){0,2}(?:release|open[- ]?source|share|publish|deposit|upload|archive|host)(?:e?d)?\\b",
  `\\bwe (?:\\w+ ){0,2}(?:make|made|provide|offer)\\b.{0,100}\\b(?:${THING}|available|public)`,
  `\\b${THING}\\b.{0,100}\\b(?:this|our|the present|the current) (?:paper|work|study|article|manuscript|research|project|experiments?|analys[ie]s|method|approach)\\b.{0,120}\\b${OFFERED}`,
);
const OFFER = pattern(
  `\\b${THING}\\b.{0,140}\\b(?:is|are|be|been|made|freely|publicly|openly) (?:\\w+ ){0,3}${OFFERED}`,
  `^\\W*(?:\\w[\\w-]* (?:[\\w-]+ ){0,3})?${THING}(?: \\w+){0,3} ?(?::|\\b(?:available|at)\\b)`,
  `^\\W*(?:project|demo)? ?(?:page|web ?site|homepage) ?:|\\bour (?:[\\w-]+ ){0,2}(?:${THING}|web ?site|github|page)\\W*(?:\\w+(?:\\W+\\w+){0,2}\\W*)?$`,
);
const POINTS_TO =
  /\b(?:is|are|be|been) (?:\w+ )?(?:available|found|published|archived) (?:\w+ ){0,2}(?:at|on|in|here|from)\b/i;
const CODE_OFFER = /^\W*(?:(?:all|the|an?|full|source|python|r|pytorch|matlab) )*(?:codes?|scripts|implementation)\b/i;
const BORROWED = pattern(
  "\\b(?:obtained|downloaded|taken|retrieved|adapted|collected|borrowed|derived|extracted|sourced|acquired|generated|come|came) (?:\\w+ )?from\\b",
  "\\b(?:provided|released|published|maintained|developed|shared|made available|distributed) by\\b",
  "\\b(?:their|authors[’']|original|official|existing|third-party|baselines?[’']?s?) (?:[\\w-]+ ){0,2}(?:code|implementations?|repositor|data|package|artifact|replication)",
  "\\bwe (?:\\w+ )?(?:use|used|adopt|adopted|employ|employed|rely|relied|follow|leverage|utili[sz]ed?|build on|downloaded)\\b(?!.*\\b(?:our|available)\\b)",
  "\\b(?:of|from|by|in) \\w+ (?:et al\\.?|and \\w+),? [[(]\\d",
  "\\b(?:based|built|builds) (?:up)?on\\b.{0,50}$|\\bet al\\.?,? ?[[(]?[\\d\\w]{0,6}[\\])]?\\W*$|\\be\\.g\\.,? ?$",
);
const AVAILABILITY =
  /availab|reproducib|replicab|open (?:science|research|practices|data)|artifact|supplementa|accessib|data and (?:code|source)|code and data/i;
const PACKAGE_NAME =
  /replicat|reproduc|artifact|artefact|supplement|rep-pkg|compendium|companion|4open\.science|[-_/]paper\b|appendix/i;
const COINED =
  /\b(?:propose|present|introduce|call(?:ed)?|named?|dubbed|develop(?:ed)?),? (?:an? |the )?(\p{Lu}[\p{L}\d-]*\p{Lu}[\p{L}\d+]*|\p{Lu}\p{Ll}{3,}(?=,| \())/gu;
const COMMON = wordSet(
  `the and for with from university department institute school science sciences computer research data
  code learning deep neural model models network networks open source software analysis github master main tree blob
  technology engineering national center centre google microsoft facebook college laboratory study using based`,
);

export function identityOf({ blocks, title, abstract }: Paper): Identity {
  const front = blocks.filter(({ part, kind }) => part === "front" && kind !== "title").slice(0, 60)
    .map(({ text }) => text.slice(0, 500)).filter((text) => !/^(?:key|index|ccs|acm|permission|•|©)|:\/\//i.test(text))
    .join(" ");
  const titleWords = new Set(wordsOf(title));
  const named = [
    /\b\p{Lu}{3,}\b/u.exec(/\p{Ll}/u.test(title) ? title.split(" ")[0]! : "")?.[0] ?? "",
    title.includes(":") ? title.split(":")[0]! : "",
    ...[...abstract.matchAll(COINED)].map(([, name]) => name!),
  ];
  return {
    names: new Set(
      wordsOf(front.match(/\p{Lu}[\p{L}-]+|[\w.]{1,64}(?=@)/gu)?.join(" ") ?? "").filter((name) =>
        !titleWords.has(name)
      ),
    ),
    titleWords,
    coinages: new Set(
      named.filter((name) => name.split(" ").length <= 2).map(squeezed).filter((name) => name.length >= 3),
    ),
  };
}

export function ownershipOf(mention: Mention, identity: Identity): number {
  const { url, block } = mention;
  const place = placeKindOf(url);
  if (place === "literature" || block.part === "checklist") return 0;
  const { host, pathname } = URL.parse(url)!;
  const depth = pathname.split("/").filter(Boolean).length + (host.endsWith(".github.io") ? 1 : 0);
  if (depth === 0 && place !== "site") return 0;
  // Others' deposits are cited as references, and public data come from their providers' own sites.
  const isOnlyData = !/\b(?:code|scripts?|our|we|package|software|materials?)\b/i.test(mention.sentence) &&
    /\bdata/i.test(mention.lead);
  const byPlace = {
    deposit: block.kind === "reference" ? 2.5 : 3.5,
    forge: depth === 1 && !host.includes(":") ? -2 : 2,
    site: (depth === 0 ? -0.5 : 0.5) - (isOnlyData ? 1.5 : 0),
  }[place];
  const isOnePage = /\.pdf$|\/(?:issues|pull|blob|wiki)\/|(?<!index)\.html$/i.test(pathname);
  // Authors cite their earlier work too.
  const named = byName(url, identity) - (block.kind === "reference" && !PACKAGE_NAME.test(url) ? 1 : 0);
  return byPlace - (isOnePage ? 3.5 : 0) + byWords(mention, identity) + Math.max(0, named);
}

function byWords({ block, lead, sentence, before, callers }: Mention, identity: Identity): number {
  const own = wordsWeight(sentence, lead);
  // The words just before a mark say what it stands for. The rest of that sentence may be about anything.
  const called = callers.map((caller) => {
    const isLast = caller.sentence.length - caller.lead.length < 12;
    const near = caller.lead.split(/\[\^?[\w, ]+\]/).at(-1)!.slice(-200);
    const rest = caller.sentence.slice(caller.lead.length, caller.lead.length + 70);
    return wordsWeight(isLast ? near : near.slice(-110) + rest, near) + sectionWeight(caller.block);
  });
  const byCallers = called.length > 0 ? Math.max(...called) : 0;
  if (block.kind === "reference") {
    const shared = (some: ReadonlySet<string>, text: string): number => new Set(wordsOf(text)).intersection(some).size;
    const isByAuthors = shared(identity.names, sentence.slice(0, 120)) >= 2 || /^\W*(?:\d+\W*)?anonym/i.test(sentence);
    const isOnPaper = shared(identity.titleWords, sentence) >= Math.max(3, 0.7 * identity.titleWords.size);
    const isByOthers = !isOnPaper &&
      /^(?:\[[^\]]+\] |\d+\. )?(?:\p{Lu}[\p{L}-]+, \p{Lu}|(?:\p{Lu}\. ?)+\p{Lu})/u.test(sentence) &&
      shared(identity.names, sentence.slice(0, 120)) === 0 && identity.names.size > 3;
    return byCallers + (PACKAGE.test(sentence) ? 2 : -1) + (isByAuthors ? 1.5 : isByOthers ? -5 : 0) +
      (isOnPaper ? 2 : 0);
  }
  const nearby = own === 0 && (CLAIM.test(before) || PACKAGE.test(before)) ? 2 : 0;
  const onTitle = block.part === "front" || callers.some((caller) => caller.block.kind === "title") ? 1 : 0;
  return Math.max(own, byCallers) + Math.min(0, own, byCallers) + nearby + sectionWeight(block) + onTitle;
}

function wordsWeight(sentence: string, lead: string): number {
  const isClaimed = CLAIM.test(sentence);
  const isOffered = OFFER.test(sentence) || OFFER.test(lead);
  const weight = (isClaimed ? 4.5 : isOffered ? 3 : POINTS_TO.test(lead) ? 1.5 : 0) +
    (PACKAGE.test(sentence) ? isClaimed || isOffered ? 2 : 4 : 0) +
    (isOffered && CODE_OFFER.test(sentence) ? 1 : 0) +
    ((isClaimed || isOffered) && /\b(?:code|scripts)\b/i.test(lead) ? 0.5 : 0);
  return BORROWED.test(lead) ? Math.min(weight, 3) - 3.5 : weight;
}

function sectionWeight({ part, section, text }: Mention["block"]): number {
  if (part === "abstract") return 3;
  const runIn = /^[\p{L} -]{4,45}[.:]/u.exec(text)?.[0] ?? "";
  return AVAILABILITY.test(section.split(" / ").at(-1)!) || AVAILABILITY.test(runIn) ? 2 : 0;
}

function byName(url: string, { names, titleWords, coinages }: Identity): number {
  const { host, pathname } = URL.parse(url)!;
  const parts = pathname.split("/").filter(Boolean);
  const [owner = "", project = ""] = host.endsWith(".github.io")
    ? [host.split(".")[0], parts[0] ?? host.split(".")[0]]
    : parts;
  const [ownerName, projectName, projectWords] = [squeezed(owner), squeezed(project), wordsOf(project)];
  const isTheirs = names.values().some((name) => name.length >= 4 && ownerName.includes(name));
  const isCoined = coinages.values().some((name) => (name.length >= 5 ? projectName : projectWords).includes(name));
  const inTitle = projectWords.filter((word) => titleWords.has(word)).length;
  return (isTheirs && project ? 3 : 0) + (isCoined ? 3 : inTitle >= 2 ? 2 : 0) + (PACKAGE_NAME.test(url) ? 3 : 0);
}

function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  const all = `${plain} ${plain.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")}`.toLowerCase().split(/\P{L}+/u);
  return [...new Set(all)].filter((word) => word.length >= 3 && !COMMON.has(word));
}

function squeezed(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}
