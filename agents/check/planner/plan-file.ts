/** A plan as a file that people edit. */
import { dirname, relative, resolve } from "node:path";
import { dump } from "js-yaml";
import type { Choices, PlanOutline } from "../../../core/model/plan.ts";
import { fields, parseWith, text } from "../../../core/schema/fields.ts";
import { isObject } from "../../../core/schema/json.ts";
import { readYamlFile, reasons, SWITCH, TEXTS, VERSION } from "../../../core/schema/yaml-file.ts";
import { isVenueFile } from "./names.ts";

const PLAN = fields({
  plan_version: VERSION,
  profile: text(1000).optional(),
  anonymous: SWITCH.default(false),
  packs: TEXTS,
  skip: reasons("The plan leaves it out"),
  waive: reasons(),
  feedback: TEXTS,
});

/** Its names of criteria are checked later, with the venue's own at hand. It also takes what `plan --format json` prints. */
export function readPlanFile(path: string): Choices {
  return readYamlFile(path, (whole) => {
    const printed = isObject(whole) && whole.schema_version === 1 && whole.choices;
    const { plan_version: _, profile, ...choices } = parseWith(PLAN, printed || whole);
    return { ...profile && { profile: isVenueFile(profile) ? resolve(dirname(path), profile) : profile }, ...choices };
  });
}

/** `path` is where the text will be kept, from which it names a venue's file. */
export function planFileText(choices: Choices, { subtopics }: PlanOutline, path: string): string {
  const { profile = "default", anonymous, packs, skip, waive, feedback } = choices;
  const entry = (comment: string, name: string, value: unknown): string => {
    const isEmpty = typeof value === "object" && Object.keys(value!).length === 0;
    return `# ${comment}\n${isEmpty ? `${name}:\n` : dump({ [name]: value }, { lineWidth: -1 })}`;
  };
  return [
    entry("Edit this, then give it to `reprojury check` or `reprojury plan` with --plan.", "plan_version", 1),
    entry(
      "A profile's name, or a venue's file.",
      "profile",
      isVenueFile(profile) ? relative(dirname(path), profile) : profile,
    ),
    entry("For double-blind review.", "anonymous", anonymous),
    entry("Judged whatever the study seems to be: qualitative, llm-study.", "packs", packs),
    entry('Not judged. Indent a line "NAME: reason" for each criterion, subtopic, topic or pack.', "skip", skip),
    entry("Judged, but not held against the package. Likewise, and each needs its reason.", "waive", waive),
    entry("What was said to get here. It is only a record.", "feedback", feedback),
    [
      "# What is judged:",
      ...subtopics.map(({ subtopic, criteria }) => `#   ${subtopic.replace(/\s+/g, " ")}: ${criteria.join(", ")}`),
      "",
    ].join("\n"),
  ].join("\n");
}
