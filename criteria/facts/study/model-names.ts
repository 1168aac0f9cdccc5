import { anyOf } from "../words.ts";

/** A generative language model, as a text names it. */
export interface ModelName {
  name: string;
  /** `gpt`, `claude`, `llama`: what its sizes and versions have in common. */
  family: string;
  /** Only its maker serves it, so it can change behind its name. */
  hosted: boolean;
  /** It singles out one model: an identifier of an API, or a checkpoint with its size. */
  exact: boolean;
}

/** Claude is also a person, Gemini a telescope and a llama an animal, so such names count only with a version. */
const HOSTED = anyOf(
  /chat[ -]?gpt|copilot|instruct[ -]?gpt|gpt[ _-]?(?:35|[345](?!\d))|(?:text|code)-(?:davinci|curie|babbage|cushman|ada-001)|davinci-00\d|o[134]-(?:mini|preview|pro|20\d\d)/,
  /claude[ _-]?(?:v?[1-5](?!\d)|opus|sonnet|haiku|instant)|(?:opus|sonnet|haiku)[ _-]?[345](?!\d)|gemini[ _-]?(?:[1-3](?!\d)|pro\b|flash|ultra)/,
  /(?:text|chat|code)-bison|grok[ _-]?[1-4]|deepseek-(?:chat|reasoner)\b|mistral-(?:large|medium|small)-(?:latest|2\d{3})|qwen-(?:max|plus|turbo)/,
);
const OPEN = anyOf(
  /(?:code|tiny|open)[ _-]?llama|(?:meta-)?llama[ _-]?(?:v?[2-4](?!\d)|\d{1,3}b)|mi[sx]tral[ _-]?(?:\d{1,2}(?:x\d{1,2})?b|nemo|small|large|instruct)|codestral|devstral/,
  /(?:code)?qwen|qwq|deep[ _-]?seek|(?:code)?gemma[ _-]?(?:[1-3](?!\d)|\d{1,2}b)|phi-?[234](?:\.5)?[:-](?:mini|small|medium|\d{1,2}(?:\.\d)?b)|star[ _-]?coder|wizard(?:coder|lm)|chatglm/,
  /gpt-(?:j|neox?|oss)\b|flan-(?:t5|ul2)|smollm|internlm|(?:vicuna|falcon|opt|bloomz?|pythia|olmo2?|zephyr|yi|codegen2?|incoder|alpaca|mpt|granite[\d.-]{0,5}|baichuan2?)[ _:-]\d{1,3}(?:\.\d)?b\b/,
);
/** What may follow in an identifier, and the words that follow in prose: "Claude 3.5 Sonnet", "Llama 3 8B". */
const REST =
  /[\w.:-]{0,60}(?: (?:\d(?:\.\d)?|\d{1,3}(?:\.\d)?b|turbo|mini|nano|pro|flash|opus|sonnet|haiku|instruct|coder|chat)\b){0,4}/;
const NAME = new RegExp(`(?<![a-z\\d])(?:(?<hosted>${HOSTED.source})|${OPEN.source})${REST.source}`, "gi");
const FAMILY = /gpt|davinci|claude|gemini|llama|mi[sx]tral|qwen|deep.?seek|gemma|[a-z]+/g;
const EXACT_HOSTED = anyOf(
  /gpt[ _-]?(?:3\.?5[ _-]turbo|4o|4\.[15]|4[ _-](?:turbo|\d{4}|32k)|5)|-00\d|^o\d-|^deepseek|^grok|^mistral|^qwen/,
  /(?:opus|sonnet|haiku|instant)[ _-]?\d|\d[ _-](?:opus|sonnet|haiku|pro|flash)|^claude-2|^gemini-pro/,
);
const SIZE =
  /\d[bm](?![a-z])|(?:mini|small|medium|base|large|xx?l|lite|nemo|scout|maverick)\b|deep.?seek[ _-](?:r1|v[23])/i;
/** Encoders and speech models that bear a generative family's name. */
const NOT_GENERATIVE = /embed|rerank|tts|transcribe|whisper|image/i;

export function modelNamesIn(text: string): ModelName[] {
  const names: ModelName[] = [];
  NAME.lastIndex = 0;
  for (let match; (match = NAME.exec(text));) {
    const name = match[0].replace(/\.(?:[a-z]{1,5})$|[.:_-]$/, "");
    if (NOT_GENERATIVE.test(name)) continue;
    const hosted = match.groups!.hosted !== undefined;
    // In capitals, "GPT-4" is the product; in lower case it is what the API takes.
    const exact = hosted ? EXACT_HOSTED.test(name) || name === "gpt-4" : SIZE.test(name);
    names.push({ name, family: familyOf(name.toLowerCase()), hosted, exact });
  }
  return names;
}

export function namesModel(text: string): boolean {
  return modelNamesIn(text).length > 0;
}

function familyOf(name: string): string {
  if (/gpt(?!-[jno])|^text-ada|davinci|curie|babbage|cushman|^o\d/.test(name)) return "gpt";
  if (/opus|sonnet|haiku/.test(name)) return "claude";
  return name.replace(/^(?:meta-|code|tiny|open)[ _-]?(?=llama|qwen|gemma)|(?<=deep|star)[ _-]/, "").match(FAMILY)![0];
}
