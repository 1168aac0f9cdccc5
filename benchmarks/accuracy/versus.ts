import type { Inputs, SuiteResult, Table } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Outcome } from "../../core/model/finding.ts";
import { mean } from "../../core/statistics/descriptive.ts";
import type { Corpus } from "../loading/corpus.ts";
import { firedRules, type Peer, peerVersion } from "../peers/peer.ts";
import { countColumn, rateCells, rateColumn, rateFigure, withInterval } from "../running/figures.ts";
import { digestOfValue } from "../running/provenance.ts";
import type { Session } from "../running/session.ts";
import type { Judgement } from "./judgements.ts";
import { groupsOf, isRight, jackknifeInterval, precisionOf, rateOf } from "./scores.ts";
import { baselineFigure } from "./tables.ts";

const TARGET_LEAD = 0.18;

interface Paired extends Judgement {
  peerOutcome: Outcome;
}

export function assertMapped(peer: Peer): void {
  if (Object.keys(peer.criteria ?? {}).length > 0) return;
  throw new InputError(
    `To score ${peer.name}, give a peer file that maps criteria to its rules. See docs/benchmarks.md.`,
  );
}

/** Our accuracy beside a peer's, on the same labels of the criteria that both cover. */
export async function accuracyVersus(
  peer: Peer,
  corpus: Corpus,
  { judgements, inputs }: { judgements: Judgement[]; inputs: Inputs },
  session: Session,
): Promise<SuiteResult> {
  const version = await peerVersion(peer);
  const shared = judgements.filter(({ criterion, label }) => peer.criteria![criterion] && label !== "not-applicable");
  const groups = groupsOf(shared, "package");
  const paired: Paired[] = [];
  let crashes = 0;
  for (const [index, group] of groups.entries()) {
    session.progress(`Running ${peer.name} on package ${index + 1} of ${groups.length}`);
    const pkg = corpus.packages.find(({ name }) => name === group[0]!.package)!;
    const fired = await session.packageStep(pkg, { step: "peer", peer, version }, (path) => firedRules(peer, path));
    // Leaving its crashes out is the kinder way to the peer.
    if (!fired) crashes++;
    for (const judgement of fired ? group : []) {
      const fails = peer.criteria![judgement.criterion]!.some((rule) => fired!.includes(rule));
      paired.push({ ...judgement, peerOutcome: fails ? "fail" : "pass" });
    }
  }
  if (paired.length === 0) {
    const cause = crashes > 0 ? "gave no readable findings. Try its command by hand" : "covers none of these labels";
    throw new InputError(`${peer.name} ${cause}.`);
  }
  const table = criterionTable(paired, peer.name);
  const lead = (rows: readonly Paired[]) =>
    mean(rows.map((row) => Number(isRight(row)) - Number(isRight(asPeer(row)))));
  const theirs = paired.map(asPeer);
  return {
    key: `accuracy-vs-${peer.name}`,
    title: `Accuracy beside ${version} on ${corpus.name}: ${table.rows.length} shared criteria`,
    figures: [
      {
        key: "lead",
        label: "Our lead",
        unit: "points",
        better: "higher",
        value: lead(paired),
        interval: jackknifeInterval(paired, lead, { lowest: -1 }),
        target: corpus.hasTargets && !inputs.settings.only ? TARGET_LEAD : undefined,
      },
      rateFigure("accuracy", "reprojury", rateOf(paired, isRight)),
      { ...rateFigure("peer_accuracy", peer.name, rateOf(theirs, isRight)), better: undefined },
      baselineFigure(paired),
      rateFigure("fail_precision", "Fail precision, reprojury", precisionOf(paired, "fail")),
      {
        ...rateFigure("peer_fail_precision", `Fail precision, ${peer.name}`, precisionOf(theirs, "fail")),
        better: undefined,
      },
    ],
    tables: corpus.totalsOnly ? [] : [table],
    charts: corpus.totalsOnly ? [] : [{
      title: `Accuracy beside ${peer.name}`,
      kind: "bars",
      table: table.key,
      label: "criterion",
      series: ["accuracy", "peer_accuracy"].map(withInterval),
    }],
    notes: [
      `${peer.name}'s rules were not written to our criteria. It counts as failing one when any rule that is mapped to ` +
      "it fires. Labels of not-applicable are left out, since it has no such outcome.",
      ...crashes > 0
        ? [`It gave no readable findings on ${crashes} of the packages, which are left out for both.`]
        : [],
    ],
    inputs: {
      ...inputs,
      digests: { ...inputs.digests, [peer.name]: digestOfValue(peer) },
      settings: { ...inputs.settings, peer: version },
    },
  };
}

function asPeer(row: Paired): Paired {
  return { ...row, outcome: row.peerOutcome };
}

function criterionTable(paired: Paired[], name: string): Table {
  return {
    key: "shared",
    title: "By shared criterion",
    columns: [
      { key: "criterion", label: "Criterion" },
      countColumn("labels", "Labels"),
      rateColumn("accuracy", "reprojury"),
      rateColumn("peer_accuracy", name),
    ],
    rows: groupsOf(paired, "criterion").map((group) => ({
      criterion: group[0]!.criterion,
      labels: group.length,
      ...rateCells("accuracy", rateOf(group, isRight)),
      ...rateCells("peer_accuracy", rateOf(group.map(asPeer), isRight)),
    })),
  };
}
