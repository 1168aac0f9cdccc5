import { anyOf } from "../words.ts";
import type { PaperText, Sentence } from "./text.ts";

/** A sentence that names language models. */
export interface Naming {
  sentence: Sentence;
  names: readonly string[];
}

/** What the authors did with language models and other generative AI. */
export interface LanguageModels {
  /** The study prompts or evaluates a generative model. Help with the writing is not among these. */
  uses: readonly Sentence[];
  /** Help with the paper's text or code. */
  assistance: readonly Sentence[];
  /** A model labels, judges or makes up the study's data. */
  labelling: readonly Sentence[];
  /** Generative models by name, in the authors' own sentences. */
  generative: readonly Naming[];
  /** Models with downloadable weights, encoders included. */
  open: readonly Naming[];
  hosted: readonly Naming[];
  /** Any word of generative AI, by whomever. */
  mentions: readonly Sentence[];
}

// Case tells Claude, Falcon and BLOOM from ordinary words; a version or size does the rest.
const HOSTED =
  /\b(?:Chat-?GPT|InstructGPT|(?:GPT|gpt)[- ]?(?:3(?:\.5)?|4(?:o|\.\d)?|5(?:\.\d)?)|(?:text|code)-davinci(?:-\d+)?|o[134]-(?:mini|preview)|OpenAI(?:[’']s)? (?:o[134]|Codex)|[Cc]laude(?:[- ](?:\d(?:\.\d)?|[Ss]onnet|[Oo]pus|[Hh]aiku|Code)|(?! [A-Z]))|[Gg]emini(?:[- ](?:\d(?:\.\d)?|Pro|Flash|Ultra))|Google (?:Gemini|Bard)|PaLM|(?:GitHub )?Copilot|Grok[- ]?\d)\b/g;
const OPEN_GENERATIVE =
  /\b(?:(?:Code ?|Tiny)?(?:LLaMA|LLaMa|Llama|LLAMA)(?:[- ]?\d(?:\.\d)?)?|llama-?\d|[Mm]i[sx]tral(?![- ](?:[Ll]arge|[Mm]edium))|Codestral|[Qq]wen[\d.]{0,3}|(?:Code)?Gemma|gemma-?\d|Deep[Ss]eek|deepseek|Phi-?[1-4]|Falcon-?\d+B|GPT-?(?:2|J|NeoX?)|(?:gpt|GPT)-(?:oss|OSS)|OPT-\d[\d.]{0,4}[BM]|BLOOMZ?|Pythia-\d+\w?|OLMo|StarCoder2?|SantaCoder|CodeGen2?|InCoder|WizardCoder|Vicuna|Alpaca|Zephyr-\d\w*|(?:Chat)?GLM-\d|InternLM|LLaVA|SmolLM2?|(?:Flan-|FLAN-|Code|m)T5|T5-(?:[Ss]mall|[Bb]ase|[Ll]arge|\d+B))(?![a-z])/g;
const OPEN_ENCODER = /\b(?:[A-Za-z]{0,12}BERTa?|XLNet|XLM-R|ELECTRA|ELMo|m?BART)\b/g;
const OTHER_GENERATOR = /\b(?:DALL[-·]?E|Midjourney|Stable Diffusion|DeepL Write|Grammarly)\b/g;
const GENERIC =
  /\bLLMs?\b|\b[Ll]arge [Ll]anguage [Mm]odels?\b|\b[Gg]enerative (?:AI|artificial intelligence)\b|\bGenAI\b|\bAI(?:-\w+)? (?:tools?|assistants?|assistance|technolog)|\b[Cc]hatbot\b/;
const USED = anyOf(
  /\bwe (?:\w+ ){0,2}(?:use|prompt|quer(?:y|ie)|ask|instruct|employ|evaluat|test|r[au]n|appl(?:y|ie)|compar|fine-?tun|train|select|cho+se|benchmark|leverag|utili[sz]|experiment|adopt|call|generat)\w*/,
  /\b(?:was|were|is|are) (?:\w+ )?(?:used|prompted|queried|asked|instructed|employed|evaluated|fine-?tuned|generated|labell?ed|annotated|produced|utili[sz]ed)\b/,
  /\bthe authors?(?:\(s\))? (?:\w+ )?(?:used|employed|utili[sz]ed)\b|\bwith (?:the )?(?:help|assistance|aid) (?:of|from)\b|\b(?:assisted|helped)\b|\bour (?:\w+ )?(?:prompts?|experiments?) /,
);
const WRITING =
  /\b(?:grammar|grammatical|spelling|proof-?read\w*|readability|polish\w*|copy-?edit\w*|wording|manuscript|(?:writing|preparation|drafting|editing) (?:of )?(?:this|the) (?:paper|work|article|text)|language editing|writing (?:process|assistance))\b/i;
/** The model was not used, or is only an event in the world. */
const DENIED =
  /\b(?:no|not|never|neither|without) (?:\w+ ){0,3}(?:use|used|using|employed|generative|LLMs?|AI|large language)\b|\b(?:release|launch|advent|arrival|rise) of\b/i;
/** A study that has none of these words is about the models' effect on the world, and runs none. */
const OPERATED =
  /\b(?:prompt\w*|quer(?:y|ied|ies)|fine-?tun\w+|API|temperature|tokens?|(?:zero|few)-shot|generated|responses|outputs?|annotat\w+|labell?ed|judge[ds]?|we (?:\w+ )?(?:use|evaluate|train)(?:e?d)?)\b/i;
const LABELS = anyOf(
  /\bLLMs?[- ]as[- ](?:an?[- ])?(?:judge|annotator|evaluator)|\bas (?:an? |the |our )?(?:automat\w+ )?(?:judge|annotator|rater|grader|labell?er|evaluator)s?\b/,
  /\bto (?:automatically )?(?:label|annotate|judge|grade|rate|score|code|categori[sz]e) (?:each|all|every|the|our|\d)/,
  /\b(?:labell?ed|annotated|judged|graded|rated|scored) (?:automatically )?(?:by|with|using)\b/,
  /\bto (?:generate|synthesi[sz]e|create|produce) (?:[\w,-]+ ){0,3}(?:synthetic|labels|annotations|training (?:data|examples)|data ?set)\b/,
);

export function languageModelsIn(text: PaperText): LanguageModels {
  const own = text.own();
  const namings = (...patterns: RegExp[]): Naming[] =>
    own.map((sentence) => ({ sentence, names: patterns.flatMap((pattern) => sentence.text.match(pattern) ?? []) }))
      .filter(({ names }) => names.length > 0);
  const generative = namings(HOSTED, OPEN_GENERATIVE, OTHER_GENERATOR);
  const spoken = [...new Set([...generative.map(({ sentence }) => sentence), ...text.own(GENERIC)])];
  const used = spoken.filter(({ text }) => USED.test(text) && !DENIED.test(text));
  const isAssistance = ({ text, block }: Sentence): boolean =>
    WRITING.test(text) || /acknowledg|declaration|disclosure|use of (?:\w+ )?(?:AI|LLM)/i.test(block.section);
  const inResearch = ({ sentence }: Naming): boolean => !isAssistance(sentence) && !DENIED.test(sentence.text);
  const named = generative.filter(inResearch).map(({ sentence }) => sentence);
  const inStudy = used.filter((sentence) => !isAssistance(sentence));
  // Results are often told with the model as their subject: "GPT-4o solves half of the tasks".
  const told = named.filter(({ cites }) => !cites).length >= 3 ? named : [];
  // One passive sentence about "LLMs" is as likely to be about the field.
  const isShown = inStudy.length + told.length >= 3 || inStudy.some(({ firstPerson }) => firstPerson) ||
    !new Set(inStudy).isDisjointFrom(new Set(named));
  const uses = isShown && text.own(OPERATED).length > 0 ? text.ranked([...inStudy, ...told], /prompt/i, USED) : [];
  return {
    uses,
    assistance: used.filter(isAssistance),
    labelling: uses.filter(({ text }) => LABELS.test(text)),
    generative,
    open: namings(OPEN_GENERATIVE, OPEN_ENCODER).filter(inResearch),
    hosted: namings(HOSTED).filter(inResearch),
    mentions: [...new Set([...spoken, ...text.find(GENERIC)])],
  };
}
