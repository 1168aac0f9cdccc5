/** Finds the criteria that a few everyday words stand for. */
import type { Criterion } from "../../../core/model/criterion.ts";
import { slug } from "./names.ts";

const THEORY = "assumptions-stated formal-claims complete-proofs proof-intuition theory-cited complexity-analysis";

/** Words that are in no criterion's name, or in too many. */
const NICKNAMES: [words: RegExp, ids: string][] = [
  [/^licen[sc](?:es?|ing)$/, "licence"],
  [/^(?:docker(?:file)?|apptainer|singularity|containers)$/, "container"],
  [/^(?:dois?|zenodo|archiving)$/, "persistent-identifier"],
  [/^(?:(?:model-|pre-?trained-)?weights|checkpoints?|pre-?trained-models?)$/, "trained-models"],
  [/^(?:seeds?|randomness)$/, "random-seeds"],
  [/^(?:tests?|testing)$/, "smoke-test"],
  [/^(?:stat(?:istic)?s|statistical-(?:tests?|reporting))$/, "variability-reported significance-tests"],
  [/^(?:error-bars|confidence-intervals)$/, "variability-reported"],
  [/^(?:theory|theorems?|proofs?|maths?|mathematics|theoretical)$/, THEORY],
  [/^(?:irb|consent|ethics-approval)$/, "ethics-and-consent"],
  [/^(?:requirements|dependencies)$/, "dependency-list pinned-versions"],
  [/^(?:data-availability|data-sharing)$/, "data-available raw-data"],
  [/^code-availability$/, "source-code"],
  [
    /^(?:data|datasets?)$/,
    "data-dictionary data-provenance data-preprocessing dataset-statistics data-splits data-available open-formats raw-data",
  ],
  [/^(?:runtime|running-time|duration)$/, "run-time"],
  [/^(?:comments|docstrings)$/, "code-documentation"],
  [/^privacy$/, "no-personal-data no-secrets"],
];
const GROUP_NICKNAMES: Record<string, string> = {
  docs: "documentation",
  llm: "llm-study",
  llms: "llm-study",
  rigour: "rigor",
};
const FILLER =
  /(?<=^|-)(?:the|a|an|any|all|our|my|of|on|for|about|whole|entire|please|also|too|again|back|related|checks?|checking|criteri(?:a|on)|topics?|subtopics?|sections?|parts?|stuff|things?|questions?|packs?|ones?)(?=-|$)/g;
const STEM_LENGTH = 5;

/** The ids that a list such as "ethics, Docker and the seeds" names. Undefined if any item names nothing. */
export function idsMentioned(criteria: readonly Criterion[], list: string): string[] | undefined {
  // A name may itself hold "and", as in "Code and Environment".
  const whole = idsOfItem(criteria, list);
  if (whole) return whole;
  const [byComma, byWord] = [list.split(/,\s*(?:and |or )?/), list.split(/ (?:and|or|nor|&|plus) /)];
  const items = byComma.length > 1 ? byComma : byWord;
  const found = items.length > 1 ? items.map((item) => idsMentioned(criteria, item)) : [undefined];
  return found.every((ids) => ids !== undefined) ? [...new Set(found.flat())] : undefined;
}

function idsOfItem(criteria: readonly Criterion[], item: string): string[] | undefined {
  const bare = slug(slug(item).replace(FILLER, ""));
  const wanted = Object.hasOwn(GROUP_NICKNAMES, bare) ? GROUP_NICKNAMES[bare]! : bare;
  if (wanted === "") return undefined;
  const nicknamed = NICKNAMES.find(([words]) => words.test(wanted))?.[1].split(" ");
  const stems = stemsOf(wanted);
  const has = (name = ""): boolean => stems.every((stem) => stemsOf(slug(name)).includes(stem));
  // From the most exact reading to the loosest.
  const readings: ((criterion: Criterion) => boolean | undefined)[] = [
    ({ id }) => id === wanted || id === slug(item),
    ({ id }) => nicknamed?.includes(id),
    ({ pack }) => pack === wanted,
    ({ topic }) => has(topic),
    ({ subtopic }) => has(subtopic),
    ({ id }) => has(id),
  ];
  return readings.map((fits) => criteria.filter(fits).map(({ id }) => id)).find(({ length }) => length > 0);
}

function stemsOf(name: string): string[] {
  return name.split("-").map((word) => word.replace(/s$/, "").slice(0, STEM_LENGTH));
}
