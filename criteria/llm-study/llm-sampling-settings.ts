import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY, mayNotCover } from "../doubts.ts";
import type { Facts } from "../facts/facts.ts";
import { statementsOn } from "../facts/study/accounts.ts";
import { generationSettings } from "../facts/study/generation-settings.ts";
import type { ModelCall } from "../facts/study/model-calls.ts";
import { generatesText, modelSigns } from "../facts/study/packs.ts";
import { anyOf, listOf } from "../facts/words.ts";
import { mayBeSaid } from "../unsaid.ts";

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
  rests_on: ["docs", "code", "settings"],
  exhaustive: true,
  detect,
  advise: ({ docs }) =>
    `Give the temperature and output limit of each model in ${docs.readmeName}, or say there that the defaults were used.`,
};

const USED_DEFAULTS = anyOf(
  /\bdefault (?:\w+ )?(?:temperature|settings|(?:hyper)?parameters|configuration|values)\b|\b(?:left|kept) (?:at|to|as) (?:\w+ )?defaults?\b/,
  /\b(?:cannot|could not|can't) be (?:set|changed|controlled|configured)\b/,
);
const ON_GENERATION = /temperature|sampling|decoding|generation|\bLLMs?\b|\bAPI\b|GPT|claude|gemini|language model/i;

function detect(facts: Facts): Conclusion {
  const { docs, study } = facts;
  const signs = modelSigns(facts);
  if (signs.length === 0 || !generatesText(facts)) {
    return notApplicable("The package shows no text from a language model.", { doubts: [MAY_APPLY], places: signs });
  }
  const defaults = statementsOn(docs, USED_DEFAULTS).filter(({ sentence }) => ON_GENERATION.test(sentence));
  if (defaults[0]) {
    const reason = `${defaults[0].entry.path} says that defaults were used, or could not be changed.`;
    return pass({
      doubts: [mayNotCover("model")],
      headline: "says that defaults were used",
      reason,
      places: [...defaults, ...signs],
    });
  }
  const settings = generationSettings(facts);
  const values = settings.flatMap(({ inCode, stated }) => [...inCode, ...stated].slice(0, 2));
  const spoken = statementsOn(docs, /temperature|\bdefaults?\b|\btokens\b|greedy/i).filter(({ sentence }) =>
    ON_GENERATION.test(sentence)
  );
  const inOtherWords = spoken.length > 0 ? "the docs speak of the settings" : mayBeSaid(
    docs,
    "setting*, parameter*, option*, configur*, sampl*, decod*, determinis*, length, limit*, unchanged",
  );
  const unset = settings.filter(({ inCode, stated }) => inCode.length + stated.length === 0);
  const omitted = settings.filter(({ omittedBy, stated }) => omittedBy.length > 0 && stated.length === 0);
  const requests = [...new Set(omitted.flatMap(({ omittedBy }) => omittedBy))];
  const leftOutBy = (request: ModelCall): string =>
    listOf(omitted.filter(({ omittedBy }) => omittedBy.includes(request)).map(({ name }) => name));
  const [request] = requests;
  if (request) {
    const names = leftOutBy(request);
    return fail({
      doubts: [
        request.runs === "locally" && "a local model's defaults come with its weights",
        unset.length === 0 && "other calls set it, and this one may be no part of the study",
        inOtherWords,
      ],
      problems: requests.map((call) => ({
        kind: "unset-generation-setting",
        subject: "",
        place: call,
        message: `calls a model without its ${leftOutBy(call)}`,
        fix: `Pass the value in this call, or say in ${docs.readmeName} that the default was used.`,
        certain: call.runs !== "locally" && unset.length > 0 && !inOtherWords,
      })),
      byAbsence: true,
      headline: `calls a model without its ${names}`,
      reason: `${request.entry.path} leaves the ${names} to the default, and the docs do not say so.`,
      suggestion: `Set the ${names} in ${request.entry.path}, or say in ${docs.readmeName} that the default was used.`,
      places: [request, ...values, ...spoken],
    });
  }
  if (unset[0]) {
    const names = listOf(unset.map(({ name }) => name));
    return fail({
      doubts: [
        unset.length < settings.length && "one setting is given, and the other may be in other words",
        inOtherWords,
      ],
      byAbsence: true,
      headline: `shows that a model was prompted, but not its ${names}`,
      reason:
        `Searched code, configuration, tables and docs for a value of the ${names}, and for a word on defaults, and found none.`,
      suggestion: `Give the ${names} of each model in ${docs.readmeName}, or say there that the defaults were used.`,
      places: [...signs.slice(0, 2), ...values, ...spoken],
    });
  }
  return pass({
    doubts: [
      !(study.callsModel.length > 0 &&
        settings.every(({ inCode }) => new Set(study.callsModel).isSubsetOf(new Set(inCode)))) &&
      mayNotCover("call to a model"),
    ],
    headline: "records the settings",
    reason: `The temperature and the output limit have values in ${listOf(values.map(({ entry }) => entry.path))}.`,
    places: [...values, ...signs.slice(0, 2)],
  });
}
