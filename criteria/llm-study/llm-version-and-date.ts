import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { modelNamesIn } from "../facts/study/model-names.ts";
import { modelSigns } from "../facts/study/packs.ts";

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
  detect,
  advise: ({ docs }) =>
    `In ${docs.readmeName}, give each model's exact identifier, and for a hosted model the month of the runs.`,
};

function detect(facts: Facts): Conclusion {
  const { tree, docs, code, data } = facts;
  const signs = modelSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no use of a language model.", { settled: false });
  const entries = [...[...docs.guides, ...code.sources].map(({ entry }) => entry), ...tree.settings(/./).slice(0, 100)];
  const names = entries.flatMap((entry) =>
    tree.lines(entry).flatMap((text, index) => modelNamesIn(text).map((name) => ({ ...name, entry, line: index + 1 })))
  );
  const hosted = names.filter(({ hosted }) => hosted);
  const exact = (hosted[0] ? hosted : names).filter(({ exact }) => exact);
  const dates = [
    ...docs.find(/\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? (?:\d\d?,? )?202\d|\b202\d-\d\d/i)
      .filter(({ sentence }) => /\b(?:ran|run|queried|accessed|conducted|collected|generated)\b/i.test(sentence)),
    ...data.tables.filter(({ fields }) =>
      fields.some((field) => /^(?:created|timestamp)$/.test(field)) && fields.includes("model")
    )
      .map(({ entry }) => ({ entry })),
  ];
  if (exact[0] && (!hosted[0] || dates[0])) {
    const reason = `${exact[0].name} is an exact name.`;
    return pass({ settled: false, headline: "names the model", reason, places: [exact[0], ...dates] });
  }
  return fail({
    settled: false,
    byAbsence: true,
    headline: "shows a model, but not exactly which one or when it was run",
    reason: "Searched docs, code and configuration for an exact identifier and a date, and did not find both.",
    places: [...names.slice(0, 2), ...signs],
  });
}
