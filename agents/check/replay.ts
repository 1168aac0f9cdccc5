import { canonicalJson } from "../../core/system/hash.ts";
import type { Readings } from "../../core/model/reading.ts";
import type { Replay, ReplayDifference, ReportedVerdict } from "../../core/model/report.ts";
import type { Bundle } from "../../core/store/bundle.ts";
import { checkEntry } from "./record.ts";
import { deriveVerdicts } from "./verdicts.ts";

/** Derives a check's verdicts again from its stored findings and ballots. It needs neither a model nor the package. */
export function replayCheck(bundle: Bundle): Replay {
  const { profile, criteria: planned, outline } = checkEntry(bundle, "plan.json");
  const criteria = checkEntry(bundle, "criteria.json").criteria.filter(({ id }) => planned.includes(id));
  const polls = checkEntry(bundle, "ballots.json");
  const readings = bundle.json("readings.json") as Readings | undefined;
  const verdicts = deriveVerdicts(
    { profile, criteria, waivers: outline?.waivers },
    checkEntry(bundle, "findings.json"),
    polls,
    readings,
  );
  const stored = checkEntry(bundle, "verdicts.json");
  const differences = Array.from(
    { length: Math.max(stored.length, verdicts.length) },
    (_, index) => differenceOf(stored[index], verdicts[index]),
  ).filter(({ fields }) => fields.length > 0);
  const ballots = [...polls, ...readings?.polls ?? []].reduce((count, poll) => count + poll.ballots.length, 0);
  return { run_id: bundle.listing.id, equal: differences.length === 0, ballots, differences, verdicts };
}

function differenceOf(stored: ReportedVerdict | undefined, replayed: ReportedVerdict | undefined): ReplayDifference {
  const either = { ...replayed, ...stored } as ReportedVerdict;
  const fields = Object.keys(either) as (keyof ReportedVerdict)[];
  return {
    criterion: either.criterion,
    stored: stored?.outcome ?? null,
    replayed: replayed?.outcome ?? null,
    fields: fields.filter((field) => canonicalJson(stored?.[field]) !== canonicalJson(replayed?.[field])),
  };
}
