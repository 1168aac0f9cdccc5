import { openingOf } from "../data/data.ts";
import type { Table } from "../data/tables.ts";
import type { Place } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { anyOf, countWords } from "../words.ts";
import { statementsOn } from "./accounts.ts";
import { modelNamesIn, namesModel } from "./model-names.ts";
import { filesNamed } from "./named.ts";
import type { StudyInputs } from "./study.ts";

const MODEL_HINT =
  /gpt|llm|language model|llama|claude|gemini|qwen|deepseek|mi[sx]tral|gemma|davinci|copilot|prompt|chain.of.thought/i;
const ANY_MODEL = /\b(?:LLMs?|GPT)\b|\b[Ll]arge [Ll]anguage [Mm]odels?\b/;
/** Only models are prompted in these ways. Vision has few-shot learning too, and diaries have prompts. */
const PROMPTING =
  /\bprompt(?:ing)? (?:engineering|techniques?|templates?|strateg(?:y|ies))\b|\bsystem prompts?\b|\bchain of thoughts?\b|\b(?:zero|one|few) shot prompt/;
const PUT_TO_WORK = anyOf(
  /\bprompt(?:s|ed|ing)?\b|\b(?:zero|one|few)[ -]shot\b|\bwe (?:\w+ )?(?:quer(?:y|ied)|asked|evaluated?|ran|used?)\b/,
  /\b(?:generated|produced|written|labell?ed|annotated|classified|judged|rated) (?:by|with|using)\b|-generated\b/,
  /\b(?:responses|outputs?|answers|completions|generations|predictions|annotations|ratings)\b/,
);
/** Help with the writing or the programming is no use of a model in the study. */
const ASSISTED =
  /\b(?:readme(?!\.)|proof-?read\w*|grammar|spelling|manuscript|disclosure|acknowledge?ments?|assist(?:ed|ance)|help of|polish\w*)\b/i;
/** People who talk about a model, and papers about one. */
const TALKED_ABOUT = /\b(?:survey|interview\w*|perceptions?|attitudes?|tweets|posts|et al|arxiv|literature)\b/i;
const API_FIELD = /^(?:finish reason|(?:prompt|completion) tokens|system fingerprint|system prompt|stop reason)$/;
const MODEL_FIELD = /\b(?:llm|gpt\w*|chat ?gpt)\b.{0,20}\b(?:response|output|answer|completion|label|prediction)s?$/;

/** Signs, short of code that calls one, that a language model was prompted: what it was sent or wrote, or the docs. */
export function tracesOfModel({ tree, docs, data }: StudyInputs): Place[] {
  const onModels = statementsOn(docs, MODEL_HINT).filter(({ sentence }) =>
    ANY_MODEL.test(sentence) || namesModel(sentence) || PROMPTING.test(spacedWords(sentence))
  );
  const mentions = onModels.filter(({ sentence, passage }) => !ASSISTED.test(`${passage.heading} ${sentence}`));
  const said = mentions.filter(({ sentence }) => PUT_TO_WORK.test(sentence) && !TALKED_ABOUT.test(sentence));
  const logs = data.tables.filter((table) => isModelLog(table, mentions.length > 0)).map(openingOf);
  const named = filesNamed(tree, MODEL_HINT);
  const prompts = named.filter(({ role, path }) => role !== "code" && /\bprompts?\b/.test(spacedWords(path)));
  const techniques = named.filter(({ path }) => PROMPTING.test(spacedWords(path)));
  const outputs = named.filter(({ role, path }) =>
    role !== "code" && (namesModel(path) || /\b(?:gpt|llms?)\b/.test(spacedWords(path))) &&
    !TALKED_ABOUT.test(spacedWords(path))
  );
  const kinds = [said, prompts, outputs].filter((signs) => signs.length > 0).length;
  const files = [...techniques.slice(0, 1), ...prompts.slice(0, 1), ...outputs.slice(0, 2)];
  // One sign alone may have another cause.
  const isShown = logs.length > 0 || kinds >= 2 || (said.length > 0 && mentions.length >= 2) ||
    techniques.length >= 2 ||
    (mentions.length >= 2 && files.length > 0) || (onModels.length > 0 && prompts.length >= 2);
  return isShown ? [...said.slice(0, 2), ...logs.slice(0, 2), ...files.map((entry) => ({ entry }))] : [];
}

function isModelLog({ fields, rows }: Table, isModelMentioned: boolean): boolean {
  if (!/prompt|llm|gpt|model|reason|fingerprint|claude|gemini|llama/i.test(fields.join(" "))) return false;
  const names = fields.slice(0, 100).map((field) => field.length < 40 ? spacedWords(field) : "");
  if (names.some((name) => API_FIELD.test(name) || MODEL_FIELD.test(name))) return true;
  const sample = (column: number): string[] => rows.slice(0, 20).map(({ cells }) => cells[column]?.slice(0, 300) ?? "");
  // A column that bears nothing but a model's name holds what it wrote. A survey's question about one has more words.
  const isWrittenByModel = (name: string, column: number): boolean =>
    name.split(" ").filter((word) => /^[a-z]{2}/.test(word)).length <= 2 && namesModel(fields[column]!.slice(0, 40)) &&
    sample(column).some((cell) => countWords(cell) >= 20);
  if (names.some(isWrittenByModel)) return true;
  const isScore = (name: string, column: number): boolean =>
    name !== "" && modelNamesIn(fields[column]!).some(({ exact }) => exact);
  if (names.filter(isScore).length >= 2) return true;
  const model = names.findIndex((name) => /^(?:model|llm|engine)(?: (?:name|id))?$/.test(name));
  if (model >= 0 && sample(model).some(namesModel)) return true;
  return isModelMentioned && names.includes("prompt") &&
    names.some((name) => /^(?:response|completion|output|answer|generation)$/.test(name));
}
