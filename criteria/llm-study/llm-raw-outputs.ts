import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY, UNWEIGHED_REASON } from "../doubts.ts";
import { openingOf } from "../facts/data/data.ts";
import type { Hit } from "../facts/docs/docs.ts";
import type { Link } from "../facts/docs/links.ts";
import type { Mention } from "../facts/docs/mentions.ts";
import { LIST_ITEM } from "../facts/docs/passages.ts";
import type { Facts } from "../facts/facts.ts";
import { statementsOn } from "../facts/study/accounts.ts";
import { generatesText, modelSigns } from "../facts/study/packs.ts";
import { responsesIn } from "../facts/study/responses.ts";
import type { Place } from "../facts/tree.ts";
import { counted } from "../facts/words.ts";

export const llmRawOutputs: ArtifactCriterion = {
  id: "llm-raw-outputs",
  pack: "llm-study",
  topic: "Studies with Language Models",
  subtopic: "Studies with Language Models",
  scope: "artifact",
  question: "Are the model's unedited responses preserved?",
  additional_information: "A hosted model may be gone or changed, so its answers are the only evidence that lasts.",
  input_needed: "Files of responses or traces, and links to them.",
  detection_strategy: "Look for records that hold a model's full text beside the identifier of its input.",
  success_failure_conditions: {
    applies: "Not applicable when no language model generates text, or docs explain why responses are withheld.",
    pass:
      "Full responses, or agent traces, are shipped or directly linked for each model and can be matched to their inputs. With this pack on, raw-data ignores model responses.",
    fail: "Parsed labels or scores only; hand-picked examples; responses with no input identifier.",
  },
  sources: ["llm-se", "guide-llm"],
  rests_on: ["docs", "data", "files"],
  detect,
  advise: ({ docs }) =>
    `Ship or link each model's unedited responses with the identifier of each input, or say in ${docs.readmeName} why they are withheld.`,
};

const RESPONSES = /\b(?:responses|outputs|generations|predictions|completions|traces|trajectories|conversations)\b/i;
const UNEDITED =
  /\b(?:raw|full|original|unedited|LLMs?|(?:chat)?GPT\S{0,12})(?:'s?)? (?:\w+ )?(?:responses|answers|outputs|replies)\b/i;
const DEPOSIT = /zenodo|figshare|osf\.io|dataverse|drive\.google|dropbox|huggingface\.co\/datasets|\/releases\b/;
const SHARED_CHAT = /(?:chat\.openai\.com|chatgpt\.com|claude\.ai|g\.co\/gemini)\/share\//;
const WITHHELD = /\b(?:not|cannot|unable to) (?:be )?(?:includ|shar|releas|publish|provid|redistribut)|\bwithh[eo]ld/i;
const REASON = /\b(?:because|due to|owing to|since|privacy|licen[cs]\w+|terms|harmful|copyright\w*|confidential)\b/i;

function detect(facts: Facts): Conclusion {
  const { docs, data, links, mentions, study, tree } = facts;
  const signs = modelSigns(facts);
  if (signs.length === 0 || !generatesText(facts)) {
    return notApplicable("The package shows no text from a language model.", { doubts: [MAY_APPLY], places: signs });
  }
  const { tables, folders, named, logs, parsed } = responsesIn(facts);
  const spoken = statementsOn(docs, RESPONSES);
  const matched = tables.filter(({ matched }) => matched);
  const kept: Place[] = [
    ...matched.map(({ table, field }) => ({ ...openingOf(table), note: `has the model's text in "${field}"` })),
    ...folders.map((files) => ({ entry: files[0]!, note: `is one of ${counted(files.length, "such file")}` })),
    ...links.filter((link) => leadsToResponses(link, spoken)),
    ...[...named, ...logs].map((entry) => ({ entry })),
    ...mentions.filter(describesResponses),
  ];
  if (kept[0]) {
    return pass({
      // The service's own envelope shows that nothing was edited.
      doubts: [
        !matched.some(({ table }) => table.fields.includes("finish_reason") && table.rowCount >= 10) &&
        "the responses may be edited, or only a selection",
      ],
      headline: "seems to hold the model's responses",
      reason: `${kept[0].entry.path} holds or links responses.`,
      places: [...kept.slice(0, 4), ...signs.slice(0, 1)],
    });
  }
  const withheld = spoken.filter(({ sentence }) => WITHHELD.test(sentence) && REASON.test(sentence));
  if (withheld[0]) {
    return notApplicable("The docs explain why the responses are withheld.", {
      doubts: [UNWEIGHED_REASON],
      places: withheld,
    });
  }
  if (tables[0]) {
    const { table, field } = tables[0];
    return fail({
      doubts: ["the order of the rows may match them to their inputs"],
      problems: tables.map(({ table, field }) => ({
        kind: "unmatched-responses",
        subject: field,
        place: openingOf(table),
        message: `holds responses in "${field}", but not what they answer`,
        fix: "Add the prompt of each response, or the identifier of its input.",
        certain: false,
      })),
      headline: "holds responses, but not what they answer",
      reason: `${table.entry.path} has responses in "${field}", and no field with their inputs or an identifier.`,
      suggestion: `Add to ${table.entry.path} the prompt of each response, or the identifier of its input.`,
      places: [openingOf(table), ...signs.slice(0, 2)],
    });
  }
  return fail({
    doubts: [
      study.callsModel.length === 0 && "no code was seen to call a model",
      data.files.length + tree.withEnding("log", "out").length > 0 && "the data or the logs may hold the responses",
      spoken.length > 0 && "the docs speak of responses",
      links.some(({ target }) => DEPOSIT.test(target)) && "a linked deposit may hold them",
    ],
    byAbsence: true,
    headline: "shows that a model was prompted, but its responses are not shipped",
    reason: "Searched tables, folders of outputs, logs and links for a model's full text, and found none. " +
      "Parsed labels and scores do not count.",
    places: [...signs.slice(0, 2), ...parsed.slice(0, 2).map(openingOf), ...spoken.slice(0, 2)],
  });
}

function describesResponses({ sentence, files }: Mention): boolean {
  return files.some(({ role, file }) => role === "data" && file.size > 1000) && UNEDITED.test(sentence);
}

/** A list under the link may be what says that the deposit holds them. */
function leadsToResponses({ target, sentence, passage }: Link, spoken: readonly Hit[]): boolean {
  if (SHARED_CHAT.test(target)) return true;
  if (!DEPOSIT.test(target)) return false;
  const listed = spoken.filter((hit) =>
    hit.entry === passage.entry && hit.passage.section.startsWith(passage.section) && hit.passage.line > passage.line &&
    LIST_ITEM.test(hit.passage.text) && hit.passage.line < passage.endLine + 12
  );
  return RESPONSES.test(sentence) || listed.length > 0;
}
