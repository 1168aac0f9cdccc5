import { type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { hintsAt } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import type { Sentence } from "../facts/paper/text.ts";
import { listOf } from "../facts/words.ts";

export const aiUseDisclosed: PaperCriterion = {
  id: "ai-use-disclosed",
  topic: "Ethical and Governance",
  subtopic: "Responsible Use of Models & Code",
  scope: "paper",
  question: "Does the paper say what role generative AI played in the research?",
  additional_information: "Readers need to know which parts of the research a generative model produced.",
  input_needed: "Method sections, acknowledgements and disclosure statements.",
  detection_strategy: "For each stated use of generative AI, look for the model's name and its task.",
  success_failure_conditions: {
    applies: "Not applicable when the paper shows no use of generative AI; never infer use from writing style.",
    pass: "Each use names the model or assistant and the task it performed. Versions and dates belong to " +
      "llm-version-and-date.",
    fail: '"AI tools were used"; generated data or labels with no model named; a model named with no role.',
  },
  sources: ["neurips", "acl", "llm-se"],
  exhaustive: true,
  detect,
  advise: () => "For each use of generative AI, name the model or assistant and the task that it performed.",
};

function detect({ text, languageModels }: PaperFacts): Conclusion {
  const { uses, assistance, generative, mentions } = languageModels;
  if (uses.length + assistance.length === 0) {
    return notApplicable("The paper shows no use of generative AI.", {
      doubts: [hintsAt("generative AI", mentions)],
      places: mentions,
    });
  }
  const naming = new Set(generative.map(({ sentence }) => sentence));
  const isNamed = (sentence: Sentence): boolean => text.around(sentence).some((near) => naming.has(near));
  const unnamed = [...generative.length > 0 ? [] : uses, ...assistance.some(isNamed) ? [] : assistance];
  if (unnamed.length > 0) {
    return fail({
      doubts: ["the model may have a name that the rules do not know"],
      byAbsence: true,
      headline: "reports a use of generative AI without naming the model",
      reason: `Searched ${text.name} for the name of the model or assistant behind this use, and found none.`,
      places: unnamed,
    });
  }
  const named = [...uses, ...assistance].filter((sentence) => naming.has(sentence));
  return pass({
    doubts: [
      (named.length < 2 ||
        !named.some(({ text }) =>
          /\b(?:we|were|was) (?:\w+ )?(?:use|prompt|evaluat|fine-?tun|train|ask|employ)/i.test(text)
        )) && "the model may be named without its task",
    ],
    headline: "names a model; check that each use has its model and its task",
    reason: `The paper says what it did with ${listOf(generative.flatMap(({ names }) => names), 3)}.`,
    places: [...named.slice(0, 4), ...naming, ...uses],
  });
}
