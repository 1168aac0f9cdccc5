import { openingOf } from "../data/data.ts";
import type { Table } from "../data/tables.ts";
import type { Place } from "../tree.ts";
import { anyOf, spacedWords, uniqueBy } from "../words.ts";
import { namesModel } from "./model-names.ts";
import { filesNamed } from "./named.ts";
import type { StudyInputs } from "./study.ts";

const MODEL_HINT = /gpt|llm|language model|llama|claude|gemini|qwen|deepseek|mi[sx]tral|gemma|davinci|copilot/i;
const ANY_MODEL = /\bLLMs?\b|\b[Ll]arge [Ll]anguage [Mm]odels?\b|\bCopilot\b/;
const PUT_TO_WORK = anyOf(
  /\bprompt(?:s|ed|ing)?\b|\b(?:zero|one|few)[ -]shot\b|\bwe (?:\w+ )?(?:quer(?:y|ied)|asked|evaluated?|ran|used?)\b/,
  /\b(?:generated|produced|written|labell?ed|annotated|classified|judged|rated) (?:by|with|using)\b|-generated\b/,
  /\b(?:responses|outputs?|answers|completions|generations|predictions)\b/,
);
/** Help with the writing or the programming is no use of a model in the study. */
const ASSISTED =
  /\b(?:readme|documentation|proof-?read\w*|grammar|spelling|manuscript|disclosure|acknowledge?ments?|assist(?:ed|ance)|help of|polish\w*)\b/i;
/** People who talk about a model, and papers about one. */
const TALKED_ABOUT = /\b(?:survey|interview\w*|perceptions?|attitudes?|tweets|posts|et al|arxiv|literature)\b/i;
const API_FIELD = /^(?:finish reason|(?:prompt|completion) tokens|system fingerprint|system prompt|stop reason)$/;
const MODEL_FIELD = /\b(?:llm|gpt\w*|chat ?gpt)\b.{0,20}\b(?:response|output|answer|completion|label|prediction)s?$/;

/** Signs, short of code that calls one, that a language model was prompted: what it was sent or wrote, or the docs. */
export function tracesOfModel({ tree, docs, data }: StudyInputs): Place[] {
  const mentions = uniqueBy(docs.find(MODEL_HINT).slice(0, 200), ({ sentence }) => sentence)
    .filter(({ sentence, passage }) =>
      (ANY_MODEL.test(sentence) || namesModel(sentence)) && !ASSISTED.test(`${passage.heading} ${sentence}`)
    );
  const said = mentions.filter(({ sentence }) => PUT_TO_WORK.test(sentence) && !TALKED_ABOUT.test(sentence));
  const logs = data.tables.filter((table) => isModelLog(table, mentions.length > 0)).map(openingOf);
  const prompts = filesNamed(tree, /prompt/i, /\bprompts?\b/).filter(({ role }) => role !== "code");
  const outputs = filesNamed(tree, MODEL_HINT).filter(({ role, path }) => role === "data" && namesModel(path));
  const kinds = [said, logs, prompts, outputs].filter((signs) => signs.length > 0).length;
  // Diaries have prompts too, and a file may bear a model's name for another reason.
  const isShown = logs.length > 0 || kinds >= 2 || (kinds === 1 && mentions.length >= 2 && said.length !== 1);
  return isShown
    ? [
      ...said.slice(0, 2),
      ...logs.slice(0, 2),
      ...[...prompts.slice(0, 1), ...outputs.slice(0, 2)].map((entry) => ({ entry })),
    ]
    : [];
}

function isModelLog({ fields, rows }: Table, isModelMentioned: boolean): boolean {
  if (!/prompt|llm|gpt|model|reason|fingerprint/i.test(fields.join(" "))) return false;
  const names = fields.slice(0, 100).filter(({ length }) => length < 40).map(spacedWords);
  if (names.some((name) => API_FIELD.test(name) || MODEL_FIELD.test(name))) return true;
  const model = fields.findIndex((field) => /^(?:model|llm|engine)(?:[ _]?(?:name|id))?$/i.test(field));
  if (model >= 0 && rows.slice(0, 20).some(({ cells }) => namesModel(cells[model]?.slice(0, 100) ?? ""))) return true;
  return isModelMentioned && names.includes("prompt") &&
    names.some((name) => /^(?:response|completion|output|answer|generation)$/.test(name));
}
