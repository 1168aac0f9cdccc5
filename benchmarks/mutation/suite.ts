import type { SuiteResult, Table } from "../../core/model/bench/result.ts";
import { counted } from "../../criteria/facts/words.ts";
import { rateOf } from "../accuracy/scores.ts";
import type { Corpus } from "../loading/corpus.ts";
import { countColumn, rateColumn, rateFigure, textColumns } from "../running/figures.ts";
import { shownDigests, sourceDigest } from "../running/provenance.ts";
import type { Session } from "../running/session.ts";
import type { Mutation } from "./mutation.ts";
import { mutatePackage, type Trial } from "./trials.ts";

const MAX_EDITS_NAMED = 3;

interface PlacedTrial extends Trial {
  package: string;
  breaks: string | undefined;
}

export async function measureMutations(
  corpus: Corpus,
  mutations: readonly Mutation[],
  session: Session,
  { listFaults = false } = {},
): Promise<SuiteResult> {
  const { packages, totalsOnly } = corpus;
  const ids = mutations.map(({ id }) => id);
  const mutationsDigest = sourceDigest(["benchmarks/mutation"]);
  const trials: PlacedTrial[] = [];
  const digests: Record<string, string> = {};
  for (const [index, pkg] of packages.entries()) {
    const announce = ({ id }: Mutation): void =>
      session.progress(
        `Mutating package ${index + 1} of ${packages.length}${totalsOnly ? "" : `: ${id}, ${pkg.name}`}`,
      );
    const done = await session.packageStep(
      pkg,
      { step: "mutate", ids, code: session.codeDigest, mutationsDigest },
      (path) => mutatePackage(path, mutations, announce),
    );
    digests[pkg.name] = done.digest;
    for (const trial of done.trials) {
      trials.push({ ...trial, package: pkg.name, breaks: mutations[ids.indexOf(trial.mutation)]!.breaks });
    }
  }
  const breaking = trials.filter(({ breaks }) => breaks);
  const harmless = trials.filter(({ breaks }) => !breaks);
  const tables = [mutationTable(mutations, trials), faultTable(trials, listFaults)];
  return {
    key: "mutation",
    title: `Mutations of ${corpus.name}: ${trials.length} trials on ${counted(packages.length, "package")}, rules only`,
    figures: [
      rateFigure("exact", "Breaks that change that verdict alone", rateOf(breaking, isClean)),
      rateFigure("caught", "Breaks that are caught", rateOf(breaking, (trial) => !has(trial, "missed"))),
      rateFigure("unmoved", "Harmless changes that change nothing", rateOf(harmless, isClean)),
    ],
    tables: totalsOnly ? [] : tables,
    charts: totalsOnly ? [] : [{
      title: "Trials with exactly the expected verdicts",
      kind: "bars",
      table: "mutations",
      label: "mutation",
      series: [{ column: "clean" }],
    }],
    notes: [
      "A break is tried only on packages that pass its criterion, and where it can be made without breaking more.",
      ...trials.every(isClean) || listFaults || totalsOnly
        ? []
        : ["`deno task bench mutation --faults` lists each fault."],
    ],
    inputs: {
      ...corpus.inputs,
      digests: {
        ...corpus.inputs.digests,
        mutations: mutationsDigest,
        ...shownDigests(digests, corpus),
      },
      settings: { ...corpus.inputs.settings, tried: ids },
    },
  };
}

function isClean({ faults }: Trial): boolean {
  return faults.length === 0;
}

function has({ faults }: Trial, kind: Trial["faults"][number]["kind"]): boolean {
  return faults.some((fault) => fault.kind === kind);
}

function mutationTable(mutations: readonly Mutation[], trials: PlacedTrial[]): Table {
  const untried = mutations.filter(({ id }) => !trials.some(({ mutation }) => mutation === id));
  return {
    key: "mutations",
    title: "By mutation",
    columns: [
      { key: "mutation", label: "Mutation" },
      { key: "breaks", label: "Must fail" },
      countColumn("trials", "Trials"),
      countColumn("missed", "Missed"),
      countColumn("side_effects", "Side effects"),
      rateColumn("clean", "As expected"),
    ],
    rows: mutations.filter((mutation) => !untried.includes(mutation)).map(({ id, breaks, description }) => {
      const own = trials.filter(({ mutation }) => mutation === id);
      return {
        mutation: id,
        breaks: breaks ?? "nothing",
        description,
        trials: own.length,
        missed: own.filter((trial) => has(trial, "missed")).length,
        side_effects: own.filter((trial) => has(trial, "side effect")).length,
        clean: rateOf(own, isClean).value,
      };
    }),
    note: untried.length > 0 ? `No package fitted ${untried.map(({ id }) => id).join(", ")}.` : undefined,
  };
}

/** Reasons name places in a package, so they are kept only on request. */
function faultTable(trials: PlacedTrial[], listed: boolean): Table {
  const identity = ["mutation", "criterion", "package"];
  const shown = { fault: "Fault", ...listed && { edited: "Edited", reason: "Reason now" } };
  return {
    key: "faults",
    title: "Faults",
    columns: [
      ...identity.map((key) => ({ key, label: key })),
      ...textColumns(shown),
    ],
    identity,
    layout: listed ? "records" : "data",
    watch: ["fault"],
    rows: trials.toSorted((a, b) => a.mutation.localeCompare(b.mutation, "en")).flatMap((trial) =>
      trial.faults.map(({ kind, criterion, before, after, reason }) => ({
        mutation: trial.mutation,
        criterion,
        package: trial.package,
        fault: `${kind}: ${before} → ${after}`,
        ...listed && { edited: trial.edited.slice(0, MAX_EDITS_NAMED).join("; "), reason },
      }))
    ),
  };
}
