import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { modelSigns } from "../facts/study/packs.ts";
import type { Place } from "../facts/tree.ts";

export const llmSamplingSettings: ArtifactCriterion = {
  id: "llm-sampling-settings",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "artifact",
  question: "Are the generation settings recorded?",
  additional_information: "Defaults differ between services, and change over time.",
  input_needed: "Arguments of calls to models, configuration, and the docs.",
  detection_strategy: "Look for a temperature and an output limit with values, or a statement that defaults were used.",
  success_failure_conditions: {
    applies: "Not applicable when no language model generates text.",
    pass:
      "For each model, temperature (or greedy decoding) and output limit are set in code, configuration or docs, or docs say defaults were used or could not be changed. With this pack on, hyperparameter-values ignores generation settings.",
    fail: "Calls that silently rely on defaults; settings exposed as arguments with no recorded values.",
  },
  sources: ["llm-se", "guide-llm"],
  detect,
  advise: ({ docs }) =>
    `Give the temperature and output limit of each model in ${docs.readmeName}, or say there that the defaults were used.`,
};

const TEMPERATURE =
  /temperature\W{1,12}(?:(?:of|to|type=float, default)\W{1,3})?\d|do_sample\W{1,4}false|greedy decoding/i;
const LIMIT = /(?:max_?(?:new_|output_|completion_)?tokens|num_predict|max_length)\W{1,12}(?:type=int, default=)?\d/i;

function detect(facts: Facts): Conclusion {
  const { tree, docs, code } = facts;
  const signs = modelSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no text from a language model.", { settled: false });
  const entries = [...[...code.sources, ...docs.all].map(({ entry }) => entry), ...tree.settings(/./).slice(0, 100)];
  const find = (setting: RegExp): Place[] =>
    entries.map((entry) => tree.placeOf(entry, setting)).filter(({ line }) => line).slice(0, 2);
  const [temperatures, limits] = [find(TEMPERATURE), find(LIMIT)];
  const defaults = docs.find(/\bdefault (?:\w+ )?(?:temperature|settings|parameters)\b/i);
  const places = [...temperatures, ...limits, ...defaults];
  if ((temperatures[0] && limits[0]) || defaults[0]) {
    return pass({ settled: false, headline: "records the settings", reason: "The settings have values.", places });
  }
  return fail({
    settled: false,
    byAbsence: true,
    headline: "shows that a model was prompted, but not its temperature and output limit",
    reason: "Searched code, configuration and docs for a temperature and an output limit, and did not find both.",
    places: [...signs.slice(0, 2), ...places],
  });
}
