/** A chair's own profile and criteria, in one file with no code. */
import * as z from "zod";
import type { Criterion, VenueRule } from "../../../core/model/criterion.ts";
import { InputError } from "../../../core/system/errors.ts";
import { fields, list, parseWith, text } from "../../../core/schema/fields.ts";
import { withoutNulls } from "../../../core/schema/json.ts";
import { readYamlFile, reasons, SWITCH, TEXTS, VERSION } from "../../../core/schema/yaml-file.ts";
import { findProfile, idsNamed, packIn } from "./names.ts";
import type { Venue } from "./terms.ts";

const RULE_LISTS = ["files", "mentions", "no_files", "no_mentions", "if_mentions"] as const;
const SENTENCE = text(600);
/** Stands for a reason that names the venue, until its name has been read. */
const NOT_ASKED_FOR = "The venue does not ask for it";

const RULE = fields({
  files: TEXTS,
  mentions: TEXTS,
  no_files: TEXTS,
  no_mentions: TEXTS,
  if_mentions: TEXTS,
  settles: SWITCH.default(true),
}).refine(
  (rule) => RULE_LISTS.some((name) => rule[name].length > 0),
  `is empty. Give it one of ${RULE_LISTS.join(", ")}, or leave it out`,
).transform((rule): VenueRule => Object.fromEntries(Object.entries(rule).filter(([, value]) => `${value}` !== "")));

const CRITERION = fields({
  id: SENTENCE.regex(/^[a-z][a-z\d-]{1,59}$/, "must be lower-case letters, digits and hyphens"),
  question: SENTENCE,
  scope: SENTENCE.pipe(z.enum(["artifact", "paper"], "must be artifact or paper")).default("artifact"),
  topic: SENTENCE.optional(),
  subtopic: SENTENCE.optional(),
  required: SWITCH.default(true),
  applies: SENTENCE.default("Always."),
  pass: SENTENCE,
  fail: SENTENCE.default("Nothing shows that it is met."),
  advice: SENTENCE.optional(),
  rule: RULE.optional(),
}).refine(({ scope, rule }) => scope !== "paper" || !(rule?.files || rule?.no_files), {
  path: ["rule"],
  error: "names files, but a paper has only text. Use mentions, or the scope artifact",
});

const VENUE = fields({
  venue_version: VERSION,
  name: text(60),
  description: SENTENCE.optional(),
  extends: text(60).optional(),
  required: TEXTS,
  optional: TEXTS,
  skip: reasons(NOT_ASKED_FOR),
  badges: z.record(text(60), TEXTS, "must give each badge's name a list of criteria").default({}),
  packs: TEXTS,
  anonymous: SWITCH.default(false),
  models: SWITCH.default(true),
  waivers: z.union([SWITCH, list(text(2000), 500)], "must be true, false or a list of criteria").default(true),
  criteria: list(z.preprocess(withoutNulls, CRITERION), 100).default([]),
});

export function readVenueFile(path: string, catalogue: readonly Criterion[]): Venue {
  return readYamlFile(path, (value, sha256) => {
    const venue = parseWith(VENUE, value);
    const { name, description = name, anonymous, models, waivers } = venue;
    const criteria = venue.criteria.map((own) => criterionOf(own, name));
    const all = [...catalogue, ...criteria];
    const repeated = all.find(({ id }, at) => all.findIndex((other) => other.id === id) < at);
    if (repeated) throw new InputError(`the id ${repeated.id} is taken. Give your criterion another`);
    const ids = (names: string[]): string[] => names.flatMap((named) => idsNamed(all, named));
    const skip = Object.fromEntries(
      Object.entries(venue.skip).flatMap(([named, reason]) =>
        idsNamed(all, named).map((id) => [id, reason === NOT_ASKED_FOR ? `${name} does not ask for it` : reason])
      ),
    );
    const notRequired = new Set([...ids(venue.optional), ...Object.keys(skip)]);
    const torn = ids(venue.required).find((id) => notRequired.has(id));
    if (torn) throw new InputError(`${torn} is required, and also optional or skipped. Keep one of them`);
    const base = venue.extends === undefined ? undefined : findProfile(venue.extends);
    const required = new Set([
      ...base?.required ?? [],
      ...ids(venue.required),
      ...venue.criteria.filter(({ required }) => required).map(({ id }) => id),
    ]).difference(notRequired);
    const own = Object.entries(venue.badges).map(([name, named]) => ({ name, required: ids(named) }));
    // What the venue adds to its base profile, it adds to each badge that takes all of that profile.
    const badges = own.length > 0 ? own : base?.badges?.map((badge) => {
      const added = base.required.every((id) => badge.required.includes(id)) ? required : [];
      return { ...badge, required: [...new Set([...badge.required, ...added]).difference(notRequired)] };
    });
    return {
      profile: { name, description, required: [...required], ...badges && { badges } },
      sha256,
      criteria,
      skip,
      packs: venue.packs.map((pack) => packIn(all, pack)),
      anonymous,
      models,
      waivable: Array.isArray(waivers) ? ids(waivers) : waivers ? null : [],
    };
  });
}

function criterionOf(own: z.infer<typeof CRITERION>, venue: string): Criterion {
  const { id, topic = `Asked for by ${venue}`, subtopic = topic, scope, question, applies, pass, fail, advice, rule } =
    own;
  return {
    id,
    topic,
    subtopic,
    scope,
    question,
    additional_information: `It is ${venue}'s own criterion.`,
    input_needed: scope === "paper" ? "The paper's text." : "The package's files and docs.",
    detection_strategy: rule ? describeRule(rule) : "Search for the question, and put what is found to the jury.",
    success_failure_conditions: { applies, pass, fail },
    sources: [],
    ...advice && { advice },
    ...rule && { rule },
  };
}

function describeRule(rule: VenueRule): string {
  const verbs = {
    files: "Look for a file named",
    mentions: "Look for the words",
    no_files: "Fail on a file named",
    no_mentions: "Fail on the words",
    if_mentions: "Apply it only where the text has",
  };
  return RULE_LISTS.flatMap((list) => rule[list] ? [`${verbs[list]} ${rule[list].join(" or ")}.`] : []).join(" ");
}
