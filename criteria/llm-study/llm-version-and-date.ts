import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY } from "../doubts.ts";
import type { Facts } from "../facts/facts.ts";
import { statementsOn } from "../facts/study/accounts.ts";
import { type NamedModel, namedModels, RUN_DATE, runDates } from "../facts/study/model-runs.ts";
import { modelSigns } from "../facts/study/packs.ts";
import { listOf } from "../facts/words.ts";
import { mayBeSaid } from "../unsaid.ts";

export const llmVersionAndDate: ArtifactCriterion = {
  id: "llm-version-and-date",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "artifact",
  question: "Is it recorded exactly which model answered, and when?",
  additional_information: "A hosted model changes behind its name, so the date is part of its identity.",
  input_needed: "Model identifiers and dates in docs, configuration, code and logs.",
  detection_strategy: "Tell hosted models from local ones, then look for an exact identifier and, if hosted, a date.",
  success_failure_conditions: {
    applies: "Not applicable when no language model is used.",
    pass:
      "Hosted models: the exact identifier plus the month of the runs, in docs, configuration or logs. Local models: the exact checkpoint name, with size and any quantisation.",
    fail:
      '"ChatGPT" or a family name; a hosted identifier with no run date; a model\'s release date offered as the run date.',
  },
  sources: ["llm-se", "guide-llm"],
  rests_on: ["docs", "code", "settings"],
  exhaustive: true,
  detect,
  advise: ({ docs }) =>
    `In ${docs.readmeName}, give each model's exact identifier, and for a hosted model the month of the runs.`,
};

function detect(facts: Facts): Conclusion {
  const { docs, study, data, tree } = facts;
  const signs = modelSigns(facts);
  if (signs.length === 0) {
    return notApplicable("The package shows no use of a language model.", { doubts: [MAY_APPLY] });
  }
  const names = modelsUsed(namedModels(facts));
  const families = [...Map.groupBy(names, ({ family }) => family).values()];
  const best = families.map((alike) => alike.find(({ exact }) => exact) ?? alike[0]!);
  const vague = best.filter(({ exact }) => !exact);
  if (best.length === 0 || vague.some(({ hosted }) => hosted) || vague.length * 2 > best.length) {
    const given = listOf(vague.map(({ name }) => name));
    const doubts = [
      vague.length < best.length && "the models with no exact name may not have been used",
      study.callsModel.length > 0 && "the code may build the model's name from parts",
      mayBeSaid(docs, "version*, snapshot*, checkpoint*, revision*, release*"),
    ];
    return fail({
      doubts,
      problems: vague.map((model) => ({
        kind: "inexact-model",
        subject: model.family,
        place: model,
        message: `names ${model.name}, but not its exact version`,
        fix: `In ${docs.readmeName}, give the model's exact identifier or checkpoint.`,
        certain: !doubts.some(Boolean),
      })),
      byAbsence: true,
      headline: given ? `names ${vague[0]!.name}, but not its exact version` : "shows a model, but not which one",
      reason: "Searched code, configuration, tables and docs for an exact identifier or checkpoint, and found " +
        (given ? `only ${given}.` : "none."),
      places: [...vague.slice(0, 3), ...signs],
    });
  }
  const hosted = best.filter(({ hosted }) => hosted);
  const dates = hosted.length > 0 ? runDates(facts) : [];
  if (hosted.length > 0 && dates.length === 0) {
    const [given, dated] = [listOf(hosted.map(({ name }) => name)), statementsOn(docs, RUN_DATE)];
    const doubts = [
      !(hosted.some(({ entry }) => entry.role === "code") && study.callsModel.some(({ runs }) => !runs)) &&
      "no code was seen to call the hosted model",
      dated.length > 0 && "a date in the docs may be that of the runs",
      mayBeSaid(docs, "spring, summer, autumn, fall, winter, week*, month*, dated, accessed, queried"),
      data.files.length + tree.withEnding("log", "out").length > 0 && "the data or the logs may date the runs",
    ];
    return fail({
      doubts,
      problems: hosted.map((model) => ({
        kind: "undated-model",
        subject: model.family,
        place: model,
        message: `names ${model.name}, but not when it was run`,
        fix: `Say in ${docs.readmeName} in which month you ran it. A date in a model's name is its release.`,
        certain: !doubts.some(Boolean),
      })),
      byAbsence: true,
      headline: `names ${hosted[0]!.name}, but not when it was run`,
      reason:
        `Searched the docs, logs, tables of results and file names for the date of the runs of ${given}, and found none.`,
      suggestion: `Say in ${docs.readmeName} in which month you ran ${given}. A date in a model's name is its release.`,
      places: [...hosted.slice(0, 2), ...dated.slice(0, 2), ...signs],
    });
  }
  return pass({
    doubts: [
      hosted.length > 0 && "the date may not be that of the runs",
      vague.length > 0 && "one of the models has no exact name",
      hosted.length === 0 && (study.callsModel.length === 0 || study.callsModel.some(({ runs }) =>
        runs !== "locally"
      )) && "the model may have been reached through a service",
    ],
    headline: hosted.length > 0 ? "names the model, and the runs are dated" : "names the checkpoint",
    reason: `The package names ${listOf(best.map(({ name }) => name))}` +
      (dates[0] ? `, and ${dates[0].entry.path} dates the runs.` : ", which can be run locally."),
    places: [...[...new Set([...hosted, ...best])].slice(0, 3), ...dates.slice(0, 2), ...vague],
  });
}

/** Docs also name the models of other work, so where code or results name any, those are the ones that count. */
function modelsUsed(names: readonly NamedModel[]): readonly NamedModel[] {
  const used = new Set(names.filter(({ entry }) => entry.role !== "doc").map(({ family }) => family));
  return used.size > 0 ? names.filter(({ family }) => used.has(family)) : names;
}
