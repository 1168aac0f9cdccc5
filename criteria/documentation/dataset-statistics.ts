import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { MAY_APPLY, mayNotCover } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { nearestOf, unsaid } from "../unsaid.ts";

export const datasetStatistics: PaperCriterion = {
  id: "dataset-statistics",
  topic: "Documentation",
  subtopic: "Data",
  scope: "paper",
  question: "Does the paper report the size and make-up of its data?",
  additional_information: "Size and make-up decide how far results carry over to other data.",
  input_needed: "The data section and its summary tables.",
  detection_strategy: "For each dataset, look for a count of the units analysed and one further descriptor.",
  success_failure_conditions: {
    applies: "Not applicable when the study uses no data.",
    pass:
      "Each dataset or sample has a count of its units and one further descriptor, such as class balance, period, " +
      "language or demographics.",
    fail: 'Benchmarks are only named; "thousands of projects"; only the size before filtering is given.',
  },
  sources: ["pineau", "acl", "naacl"],
  detect,
  advise: () =>
    "For each dataset or sample, give the number of units that were analysed and their make-up, such as classes, period or demographics.",
};

const DESCRIPTOR =
  /\b(?:classes|categories|positive|negative|balanced?|aged?|years?|female|male|women|gender|languages?|English|countries|regions?|between|from|average|mean|median|rang(?:e|ing)|types?|domains?|each|per|features|attributes|groups?)\b|\d ?%/i;
const DESCRIBING_TABLE =
  /^Table\b.{0,80}\b(?:(?:data ?sets?|corpus|corpora|sample|descriptive) (?:statistics|characteristics|sizes?)|(?:statistics|characteristics|summary|overview|description|details) of (?:[\w-]+ ){0,4}(?:data|corp|bench|sample|participants|subjects)|demographic)/i;

function detect({ text, data }: PaperFacts): Conclusion {
  const { used, counts } = data;
  const tables = text.find(DESCRIBING_TABLE).filter(({ block }) => block.kind === "caption");
  const described = counts.filter((sentence) => text.near(sentence, DESCRIPTOR));
  if (used.length === 0 && described.length < 2) {
    return notApplicable("The study seems to use no data.", { doubts: [MAY_APPLY], places: counts });
  }
  if (tables.length + described.length > 0) {
    return pass({
      doubts: [(tables.length === 0 || described.length < 4) && mayNotCover("dataset")],
      headline: "counts and describes data; check that this covers each dataset",
      reason: `The paper gives the size and make-up of its data${tables.length > 0 ? ", with a table" : ""}.`,
      places: [...tables.slice(0, 1), ...described.slice(0, 4), ...used],
    });
  }
  return unsaid(nearestOf([...counts, ...used]), {
    headline: counts.length > 0
      ? "counts its data, but does not describe them"
      : "uses data, but does not give their size",
    searched: `${text.name} for a count of the data's units with one further descriptor, and for a table of them`,
    lacks: counts.length > 0 ? "does not describe what it counts" : "gives no count",
    places: [...counts, ...used],
  });
}
