import { type Hit, surroundings } from "../docs/docs.ts";
import { CORES, hardwareIn, MEMORY, ORDINARY } from "../docs/hardware.ts";
import type { Facts } from "../facts.ts";
import { anyOf } from "../words.ts";
import { gpusNeeded } from "./gpus.ts";
import { jobRequests } from "./jobs.ts";
import { after, before, countOf, FIRST_HITS, isDenied, type Sign } from "./sign.ts";

const DEVICES: readonly (readonly [string, RegExp])[] = [
  ["FPGA", /\b(?:FPGAs?|zynq|alveo)\b/],
  ["Intel SGX", /\bSGX\b/],
  ["Intel TDX", /\bintel TDX\b/],
  ["AMD SEV", /\b(?:amd SEV|SEV-SNP)\b/],
  ["RDMA network", /\b(?:RDMA|infiniband|connectx)\b/],
  ["persistent memory", /\boptane\b/],
  ["Tofino switch", /\btofino\b/],
  ["Raspberry Pi", /\braspberry pi\b/],
  ["Jetson", /\bjetson\b/],
  ["microcontroller", /\b(?:arduino|esp32|stm32\w{0,8})\b/],
  ["software radio", /\b(?:USRP|hackrf)\b/],
  ["phone", /\b(?:android|rooted) (?:smart)?(?:phone|device)s?\b/],
  ["VR headset", /\b(?:VR headset|hololens|meta quest)\b/],
];
const CLUSTER = anyOf(
  /\b(?:slurm|sbatch|qsub|HPC|supercomputer|cloudlab|high.performance comput\w{1,3})\b/,
  /\b(?:comput(?:e|er|ing|ational)|linux|university|kubernetes|spark|hadoop|[cg]pu|\d{1,4}.node) cluster\b|\bon (?:a|our) cluster\b/,
);
const INSTANCE = /\b[a-z]\d[a-z]{0,3}\.(?:\d{0,2}xlarge|metal)\b/;
const DISK = anyOf(
  /\b\d{1,4}(?:\.\d{1,2})? ?[GT]i?B\+? (?:or more )?(?:of )?(?:(?:free|available|hard|local) ){0,2}(?:disk|storage|space|drive)\b/,
  /\b(?:disk(?: space)?|storage(?: space)?|free space)\b[^.,;\d]{0,24}\d{1,4}(?:\.\d{1,2})? ?[GT]i?B\b(?! (?:of )?(?:ram|memory))/,
);
const OF_NEED =
  /\b(?:requir|need|must|prerequisite|hardware|ran\b|run|tested|equipped|connect|evaluated|conducted|performed|submit|execut)/i;
const KINDS = {
  device: anyOf(...DEVICES.map(([, pattern]) => pattern)),
  cluster: CLUSTER,
  instance: INSTANCE,
  memory: MEMORY,
  cores: CORES,
  disk: DISK,
};
/** One pass over the docs finds all kinds. */
const ANY_KIND = new RegExp(Object.entries(KINDS).map(([kind, { source }]) => `(?<${kind}>${source})`).join("|"), "i");

/** The machine that the docs ask for or say was used, with what is hardest to come by first. */
export function hardwareNeeded(facts: Facts): Sign[] {
  if (!facts.study.hasCode) return [];
  const hits = hardwareIn(facts.docs, ANY_KIND, FIRST_HITS).filter((hit) => !isDenied(hit));
  const ofKind = (kind: keyof typeof KINDS): Hit[] => hits.filter(({ match }) => match.groups![kind]);
  const isNeeded = (hit: Hit): boolean => OF_NEED.test(surroundings(hit));
  const gpus = gpusNeeded(facts);
  const { gpu = [], main = [], disk = [] } = Object.groupBy(
    ofKind("memory"),
    (hit) => isOfGpu(hit) ? "gpu" : /secondary $/i.test(before(hit)) ? "disk" : "main",
  );
  const signs = [
    ...ofKind("device").filter(isNeeded).map((hit) => ({ text: deviceOf(hit), place: hit })),
    ...gpus,
    ...gpus.some(({ text }) => text.includes("GB")) ? [] : largest(gpu, "of GPU memory"),
    ...ofKind("cluster").filter(isNeeded).slice(0, 1).map((hit) => ({ text: "a cluster", place: hit })),
    ...ofKind("instance").slice(0, 1).map((hit) => ({ text: `AWS ${hit.match[0]}`, place: hit })),
    ...largest(main, "of memory"),
    ...mostCores(ofKind("cores")),
    ...largest([...ofKind("disk"), ...disk], "of disk"),
  ];
  // The docs' word stands. The code adds only what they are silent on.
  const kindOf = ({ text }: Sign): string =>
    /GPU(?! memory)|GB of memory|cores|cluster/.exec(text.replace("TB", "GB"))?.[0] ?? text;
  const requested = jobRequests(facts).filter((request) => !signs.some((sign) => kindOf(sign) === kindOf(request)));
  if (signs.length + requested.length > 0) return [...signs, ...requested];
  return facts.docs.find(ORDINARY, FIRST_HITS).filter((hit) => isNeeded(hit) && !isDenied(hit)).slice(0, 1)
    .map((hit) => ({ text: "an ordinary computer", place: hit }));
}

function deviceOf({ match }: Hit): string {
  return DEVICES.find(([, pattern]) => anyOf(pattern).test(match[0]))![0];
}

function isOfGpu(hit: Hit): boolean {
  return /vram|gpu|video/i.test(hit.match[0]) ||
    (!/ram\b/i.test(hit.match[0]) && /(?:gpus?|cards?|[ahv]100|[rg]tx ?\w{4,6})\b[^,;]{0,20}$/i.test(before(hit))) ||
    /^ (?:per|on (?:the|each)) gpu/i.test(after(hit));
}

function largest(hits: readonly Hit[], what: string): Sign[] {
  return hits.map((hit) => {
    const [, size, unit] = /(\d{1,6}(?:\.\d{1,2})?) ?([GT])/i.exec(hit.match[0]) ?? [, "0", "G"];
    const gigabytes = Number(size) * (/t/i.test(unit!) ? 1000 : 1);
    return { text: `${size} ${unit!.toUpperCase()}B ${what}`, place: hit, gigabytes };
  }).sort((a, b) => b.gigabytes - a.gigabytes).slice(0, 1);
}

/** Geologists drill cores too. */
function mostCores(hits: readonly Hit[]): Sign[] {
  return hits.filter((hit) =>
    OF_NEED.test(surroundings(hit)) ||
    /cpu|processor|intel|amd|ram\b|machine|server|laptop|desktop/i.test(surroundings(hit))
  )
    .map((hit) => ({ count: countOf(hit.match[0]), place: hit })).filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count).slice(0, 1).map(({ count, place }) => ({ text: `${count} cores`, place }));
}
