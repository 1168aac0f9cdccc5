/** A chair's own profile and criteria, in one file with no code. */
import type { Criterion, VenueRule } from "../../core/criterion.ts";
import { InputError } from "../../core/errors.ts";
import { listField, objectField, refuseUnknown, textField, wrongField } from "../harness/fields.ts";
import type { Json, JsonObject } from "../harness/json.ts";
import { findProfile, idsNamed, packIn } from "./names.ts";
import type { Venue } from "./terms.ts";
import { readYamlFile, reasonsField, switchField, textsField } from "./yaml-file.ts";

const FIELDS = "venue_version name description extends required optional skip packs anonymous models waivers criteria"
  .split(" ");
const CRITERION_FIELDS = "id question scope topic subtopic required applies pass fail advice rule".split(" ");
const RULE_LISTS = ["files", "mentions", "no_files", "no_mentions", "if_mentions"] as const;
const MOST_CRITERIA = 100;
const TEXT_LENGTH = 600;

export function readVenueFile(path: string, catalogue: readonly Criterion[]): Venue {
  return readYamlFile(path, (fields, sha256) => {
    refuseUnknown(fields, FIELDS);
    if (Number(fields.venue_version ?? 1) !== 1) {
      throw wrongField("venue_version", "1, in this version of reprojury", fields.venue_version);
    }
    const name = textField(fields.name, "name", 60);
    const own = listField(
      fields.criteria ?? [],
      "criteria",
      MOST_CRITERIA,
      (item, at) => parseCriterion(item, at, name),
    );
    const all = [...catalogue, ...own.map(({ criterion }) => criterion)];
    const repeated = all.find(({ id }, at) => all.findIndex((other) => other.id === id) < at);
    if (repeated) throw new InputError(`the id ${repeated.id} is taken. Give your criterion another`);
    const ids = (field: string): string[] => textsField(fields[field], field).flatMap((named) => idsNamed(all, named));
    const skip = Object.fromEntries(
      reasonsField(fields.skip, "skip", `${name} does not ask for it`).flatMap(([named, reason]) =>
        idsNamed(all, named).map((id) => [id, reason])
      ),
    );
    const torn = ids("required").find((id) => Object.hasOwn(skip, id) || ids("optional").includes(id));
    if (torn) throw new InputError(`${torn} is required, and also optional or skipped. Keep one of them`);
    const inherited = fields.extends === undefined
      ? []
      : findProfile(textField(fields.extends, "extends", 60)).required;
    const required = new Set([
      ...inherited,
      ...ids("required"),
      ...own.filter(({ required }) => required).map(({ criterion }) => criterion.id),
    ])
      .difference(new Set([...ids("optional"), ...Object.keys(skip)]));
    return {
      profile: {
        name,
        description: textField(fields.description ?? name, "description", TEXT_LENGTH),
        required: [...required],
      },
      sha256,
      criteria: all.slice(catalogue.length),
      skip,
      packs: textsField(fields.packs, "packs").map((pack) => packIn(all, pack)),
      anonymous: switchField(fields.anonymous, "anonymous", false),
      models: switchField(fields.models, "models", true),
      waivable: Array.isArray(fields.waivers)
        ? ids("waivers")
        : switchField(fields.waivers, "waivers", true)
        ? null
        : [],
    };
  });
}

function parseCriterion(item: Json, name: string, venue: string): { criterion: Criterion; required: boolean } {
  const fields = objectField(item, name);
  refuseUnknown(fields, CRITERION_FIELDS, `${name}.`);
  const text = (field: string, otherwise?: string): string =>
    textField(fields[field] ?? otherwise, `${name}.${field}`, TEXT_LENGTH);
  const [id, scope, topic] = [text("id"), text("scope", "artifact"), text("topic", `Asked for by ${venue}`)];
  if (!/^[a-z][a-z\d-]{1,59}$/.test(id)) throw wrongField(`${name}.id`, "lower-case letters, digits and hyphens", id);
  if (scope !== "artifact" && scope !== "paper") throw wrongField(`${name}.scope`, "artifact or paper", scope);
  const rule = fields.rule === undefined
    ? undefined
    : parseRule(objectField(fields.rule, `${name}.rule`), `${name}.rule`);
  if (scope === "paper" && (rule?.files || rule?.no_files)) {
    throw new InputError(`${name}.rule names files, but a paper has only text. Use mentions, or the scope artifact`);
  }
  const criterion: Criterion = {
    id,
    topic,
    subtopic: text("subtopic", topic),
    scope,
    question: text("question"),
    additional_information: `It is ${venue}'s own criterion.`,
    input_needed: scope === "paper" ? "The paper's text." : "The package's files and docs.",
    detection_strategy: rule ? describeRule(rule) : "Search for the question, and put what is found to the jury.",
    success_failure_conditions: {
      applies: text("applies", "Always."),
      pass: text("pass"),
      fail: text("fail", "Nothing shows that it is met."),
    },
    sources: [],
    ...fields.advice !== undefined && { advice: text("advice") },
    ...rule && { rule },
  };
  return { criterion, required: switchField(fields.required, `${name}.required`, true) };
}

function parseRule(fields: JsonObject, name: string): VenueRule {
  refuseUnknown(fields, [...RULE_LISTS, "settles"], `${name}.`);
  const lists = RULE_LISTS.map((list) => [list, textsField(fields[list], `${name}.${list}`)] as const).filter((
    [, { length }],
  ) => length > 0);
  if (lists.length === 0) {
    throw new InputError(`${name} is empty. Give it one of ${RULE_LISTS.join(", ")}, or leave it out`);
  }
  return { ...Object.fromEntries(lists), settles: switchField(fields.settles, `${name}.settles`, true) };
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
