import { join } from "node:path";
import { startReader } from "../../agents/check/reader/client.ts";
import { type Chart, type Figure, type Inputs, noInputs, type SuiteResult } from "../../core/model/bench/result.ts";
import { median, ratio, sum } from "../../core/statistics/descriptive.ts";
import { counted } from "../../criteria/facts/words.ts";
import type { Corpus } from "../loading/corpus.ts";
import { type Peer, peerVersion } from "../peers/peer.ts";
import { shownDigests, sourceDigest } from "../running/provenance.ts";
import { scratchFolder } from "../running/scratch.ts";
import type { Session } from "../running/session.ts";
import { EXTREMES, generatePackage, LOGS, SEED, type Shape, usualTimes } from "./generated.ts";
import { type Entrant, peerKey, raceTable, timesSha256sum } from "./race-table.ts";
import { race, type RaceOptions } from "./race.ts";

const TARGET_MEDIAN_SECONDS = 1;
const TARGET_SPEED_UP = 1.5;
const TARGET_TIMES_SHA256SUM = 3;
const TARGET_MEGABYTES = 512;

/** Times each package of a corpus. */
export async function speedOnCorpus(corpus: Corpus, options: RaceOptions, session: Session): Promise<SuiteResult> {
  const { packages, totalsOnly } = corpus;
  const { inputs, identity } = await describe(options, session);
  const entrants: Entrant[] = [];
  for (const [index, pkg] of packages.entries()) {
    session.progress(`Timing package ${index + 1} of ${packages.length}${totalsOnly ? "" : `: ${pkg.name}`}`);
    entrants.push(await session.packageStep(pkg, identity, (path) => enter(pkg.name, path, options)));
  }
  entrants.sort((a, b) => a.check.seconds - b.check.seconds);
  const times = entrants.map(({ check }) => check.seconds);
  return {
    key: "speed",
    title: `Speed on ${corpus.name}: ${counted(packages.length, "package")}, rules only`,
    figures: [
      {
        ...secondsFigure("median_seconds", "Median package", median(times)),
        target: corpus.hasTargets ? TARGET_MEDIAN_SECONDS : undefined,
      },
      secondsFigure("slowest_seconds", "Slowest package", Math.max(...times)),
      secondsFigure("total_seconds", "All packages", sum(times)),
      memoryFigure("peak_megabytes", "Highest peak of memory", entrants),
      ...options.peers.flatMap((_, index) => peerFigures(entrants, options.peers, index, corpus.hasTargets)),
    ],
    tables: totalsOnly ? [] : [raceTable("packages", "By package", entrants, options.peers)],
    charts: totalsOnly ? [] : [timeChart("Time for each package", "bars", "packages", options.peers)],
    notes: notesOn(entrants, options),
    inputs: {
      ...inputs,
      digests: { ...corpus.inputs.digests, ...shownDigests(digestsOf(entrants), corpus) },
    },
  };
}

/** Times generated packages at multiples of a usual one. */
export async function speedWithGrowth(factors: number[], options: RaceOptions, session: Session): Promise<SuiteResult> {
  const { entrants, inputs } = await enterGenerated(factors.map(usualTimes), options, session);
  return {
    key: "speed-growth",
    title: "Speed as a usual package grows",
    figures: entrants.flatMap((entrant, index) => [
      secondsFigure(`seconds_${factors[index]}x`, `Time at ${entrant.name}`, entrant.check.seconds),
      memoryFigure(`megabytes_${factors[index]}x`, `Peak memory at ${entrant.name}`, [entrant]),
    ]),
    tables: [raceTable("growth", "By size", entrants, options.peers)],
    charts: [timeChart("Time as a package grows", "lines", "growth", options.peers)],
    notes: ["A usual package is generated: 20 Python scripts, 50 tables and 2.3 MB.", ...notesOn(entrants, options)],
    inputs,
  };
}

/** Times 100,000 files and a gigabyte. Peers sit this out. */
export async function speedAtExtremes(racing: RaceOptions, session: Session): Promise<SuiteResult> {
  const options = { ...racing, peers: [] };
  const { entrants, inputs } = await enterGenerated(EXTREMES, options, session);
  return {
    key: "speed-extremes",
    title: "Speed at 100,000 files and 1 GB",
    figures: [
      ...entrants.map((entrant): Figure => ({
        key: `times_sha256sum_${entrant.name.replaceAll(",", "").replaceAll(" ", "_").toLowerCase()}`,
        label: `Against sha256sum: ${entrant.name}`,
        unit: "ratio",
        better: "lower",
        value: timesSha256sum(entrant),
        target: TARGET_TIMES_SHA256SUM,
      })),
      { ...memoryFigure("peak_megabytes", "Highest peak of memory", entrants), target: TARGET_MEGABYTES },
    ],
    tables: [raceTable("extremes", "By shape", entrants, [])],
    charts: [timeChart("Time beside sha256sum", "bars", "extremes", [])],
    notes: notesOn(entrants, options),
    inputs,
  };
}

/** Times the search for credentials through a log of 100 MB and of 1 GB. */
export async function speedOfSearch(racing: RaceOptions, session: Session): Promise<SuiteResult> {
  const options = { ...racing, peers: [] };
  const { entrants, inputs } = await enterGenerated(LOGS, options, session);
  const growths = LOGS.flatMap(({ log }, index): Figure[] =>
    index % 2 === 0 ? [] : [{
      key: `growth_${log!.form.replace(" ", "_")}`,
      label: `Processor time at ten times the size: ${log!.form}`,
      unit: "ratio",
      better: "lower",
      value: ratio(entrants[index]!.check.cpuSeconds ?? 0, entrants[index - 1]!.check.cpuSeconds ?? 0),
      target: 10,
    }]
  );
  return {
    key: "speed-search",
    title: "Searching 1 GB of text",
    figures: [...growths, {
      ...memoryFigure("peak_megabytes", "Highest peak of memory", entrants),
      target: TARGET_MEGABYTES,
    }],
    tables: [raceTable("search", "By form and size", entrants, [])],
    charts: [],
    notes: notesOn(entrants, options),
    inputs,
  };
}

async function describe(options: RaceOptions, session: Session): Promise<{ inputs: Inputs; identity: object }> {
  const peers = await Promise.all(options.peers.map(peerVersion));
  const code = [session.codeDigest, sourceDigest(["cli", "reports", "benchmarks/speed"])];
  return {
    inputs: { ...noInputs(), settings: { rounds: options.rounds, ...peers.length > 0 && { peers } } },
    identity: { step: "race", options, peers, code },
  };
}

async function enterGenerated(shapes: readonly Shape[], options: RaceOptions, session: Session) {
  const { inputs, identity } = await describe(options, session);
  const entrants: Entrant[] = [];
  for (const shape of shapes) {
    session.progress(`Timing a generated package: ${shape.name}`);
    entrants.push(
      await session.step([shape, identity], async () => {
        using scratch = scratchFolder("generated");
        generatePackage(join(scratch.path, "package"), shape);
        return await enter(shape.name, join(scratch.path, "package"), options);
      }),
    );
  }
  return { entrants, inputs: { ...inputs, digests: digestsOf(entrants), seeds: [SEED] } };
}

/** Indexing it first also fills Deno's cache of compiled code, as any earlier check would have. */
async function enter(name: string, path: string, options: RaceOptions): Promise<Entrant> {
  const reader = startReader(path);
  const { digest, files } = await reader.call("index", null).finally(() => reader[Symbol.asyncDispose]());
  const outer = files.filter((file) => !file.path.includes("!/"));
  return { name, digest, files: outer.length, bytes: sum(outer.map(({ size }) => size)), ...await race(path, options) };
}

function digestsOf(entrants: Entrant[]): Record<string, string> {
  return Object.fromEntries(entrants.map(({ name, digest }) => [name, digest]));
}

function secondsFigure(key: string, label: string, value: number | null): Figure {
  return { key, label, unit: "seconds", better: "lower", value };
}

function memoryFigure(key: string, label: string, entrants: Entrant[]): Figure {
  const peaks = entrants.flatMap(({ check }) => check.megabytes ?? []);
  return { key, label, unit: "megabytes", better: "lower", value: peaks.length > 0 ? Math.max(...peaks) : null };
}

/** Over the packages that the peer finished. */
function peerFigures(entrants: Entrant[], peers: Peer[], index: number, hasTarget: boolean): Figure[] {
  const pairs = entrants.flatMap(({ check, peers }) => peers[index] ? [{ ours: check, theirs: peers[index] }] : []);
  const total = (side: "ours" | "theirs", field: "seconds" | "cpuSeconds"): number =>
    sum(pairs.map((pair) => pair[side][field] ?? NaN));
  const speedUp = (key: string, label: string, value: number | null): Figure => (
    { key: `${peerKey(peers, index)}_${key}`, label, unit: "ratio", better: "higher", value }
  );
  const { name } = peers[index]!;
  const wins = pairs.filter(({ ours, theirs }) => ours.seconds < theirs.seconds).length;
  return [
    {
      ...secondsFigure(`${peerKey(peers, index)}_seconds`, `All packages, ${name}`, null),
      value: pairs.length > 0 ? total("theirs", "seconds") : null,
      better: undefined,
    },
    {
      ...speedUp("speed_up", `Speed-up over ${name}`, ratio(total("theirs", "seconds"), total("ours", "seconds"))),
      detail: `faster on ${wins} of ${pairs.length}`,
      target: hasTarget ? TARGET_SPEED_UP : undefined,
    },
    speedUp(
      "cpu_speed_up",
      "The same in processor time",
      ratio(total("theirs", "cpuSeconds"), total("ours", "cpuSeconds")),
    ),
    speedUp(
      "median_speed_up",
      "The median package's speed-up",
      median(pairs.map(({ ours, theirs }) => theirs.seconds / ours.seconds)),
    ),
  ];
}

function timeChart(title: string, kind: Chart["kind"], table: string, peers: Peer[]): Chart {
  const columns = ["seconds", ...peers.map((_, index) => `${peerKey(peers, index)}_seconds`), "sha256sum_seconds"];
  const series = columns.map((column) => ({ column }));
  return { title, kind, table, label: "package", series, logarithmic: kind === "lines" };
}

function notesOn(entrants: Entrant[], { rounds, peers, limitSeconds }: RaceOptions): string[] {
  const taken = rounds === 1 ? "of one run" : `the median of ${rounds} runs taken in turns`;
  const unfinished = peers.flatMap(({ name }, index) => {
    const count = entrants.filter((entrant) => !entrant.peers[index]).length;
    return count > 0
      ? [`${name} failed, or ran past ${limitSeconds} s, on ${count} of these. It has no time there.`]
      : [];
  });
  return [
    `Each time is ${taken}, from start to exit, with the files in the page cache. Memory adds up the peaks of all ` +
    "of a command's processes.",
    ...unfinished,
  ];
}
