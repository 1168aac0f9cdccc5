import { anyOf } from "../words.ts";
import type { PaperText, Sentence } from "./text.ts";

/** What a paper offers as new, and how it lays it out. */
export interface Method {
  /** It proposes an algorithm, model, tool or technique. */
  proposals: readonly Sentence[];
  /** Those that are a way of computing something, whose cost can grow. */
  algorithms: readonly Sentence[];
  /** The captions of pseudocode. */
  listings: readonly Sentence[];
  /** Numbered formulas. */
  equations: readonly Sentence[];
  /** So many formulas that it may derive something without saying so. */
  isMathematical: boolean;
}

const OFFERS =
  "(?:\\b(?:we|I|this (?:paper|work|article|study|letter|note)) (?:[\\w,]+ ){0,3}(?:propos|present|introduc|develop|design|devis|describ|contribut|deriv|formulat|buil[dt]|implement|extend|creat|construct|offer)\\w*|\\b(?:our|the) (?:proposed|novel|new)|\\b(?:an?|two|three) (?:novel|new))";
const PROCEDURE =
  "algorithms?|methods?|approach(?:es)?|techniques?|heuristics?|estimators?|architectures?|networks?|solvers?|schemes?|procedures?|approximations?|classifiers?|optimi[sz]ers?|layers?|loss|transformations?|analy[sz]er|decoder|encoder|data structure|semantics";
const THING =
  `${PROCEDURE}|models?|frameworks?|tools?|toolkit|systems?|pipelines?|workflows?|protocols?|mechanisms?|strateg(?:y|ies)|methodology|measures?|metrics?|index|library|package|software|language|calculus|extension|controller|simulat(?:or|ion)|solutions?|criteri(?:on|a)|representations?|formulation|plug-?in|prototype|platform|assistant|interface`;
const offered = (things: string, within: number): RegExp =>
  new RegExp(`${OFFERS}(?: [^ .;]{1,40}){0,${within}}? (?:${things})\\b`, "i");
const [PROPOSAL, OF_PROCEDURE] = [offered(THING, 9), offered(PROCEDURE, 6)];
/** Papers also "present" their own sections and the design of a study. */
const SIGNPOST = anyOf(
  /\b(?:in|section) (?:this |the (?:next|following) )?(?:sub)?section\b|\bin (?:§|sec)|\b(?:is|are) (?:organi[sz]ed|structured)\b/,
  /\b(?:present|describ|offer|contribut|design|creat)\w* (?:[\w-]+ ){0,4}(?:study|investigation|discussion|survey|results|findings|review|analysis|evaluation|comparison|evidence|experiments?|data ?set|corpus|overview|insights|guidelines|recommendations)\b/,
  /\b(?:mixed|qualitative|research|statistical)[- ]method/,
);
const IS_OURS =
  /\b(?:our|the proposed) (?:[\w-]+ )?(?:algorithm|method|approach|technique|model|framework|tool|system|architecture|estimator|pipeline|implementation)\b/i;

/** Whatever follows, these verbs offer something new. */
const INVENTS = anyOf(
  /\bwe (?:\w+ )?(?:propose|devise)\b(?! (?:that|to (?:study|investigate|examine)))/,
  /\b(?:new|novel|improved|modified|strengthened)\b.{0,100}\b(?:is|are) (?:\w+ )?(?:proposed|derived|developed|introduced|presented)\b/,
);

const MANY_FORMULAS = 8;

export function methodIn(text: PaperText): Method {
  const offers = text.own(PROPOSAL).filter(({ text, firstPerson, block }) =>
    !SIGNPOST.test(text) && (firstPerson || block.part === "abstract" || block.kind === "title" || /^•/.test(text))
  );
  const upFront = offers.filter(({ block, text }) =>
    block.part === "abstract" || /^(?:$|intro|conclu|summary)/i.test(block.section) ||
    /propos|novel|\bnew\b/i.test(text)
  );
  const listings = text.find(/^(?:Algorithm|ALGORITHM|Procedure) \d+(?:[:.]| +[A-Z]|$)/);
  const possessed = text.own(IS_OURS);
  const invented = text.own(INVENTS).filter(({ text }) => !SIGNPOST.test(text));
  const isShown = upFront.length + invented.length + listings.length > 0 || offers.length + possessed.length >= 4;
  const proposals = isShown ? [...new Set([...upFront, ...listings, ...invented, ...offers, ...possessed])] : [];
  const computing = possessed.filter(({ text }) =>
    /\b(?:our|proposed) (?:algorithm|method|model|estimator)\b/i.test(text)
  );
  const equations = text.sentences.filter(isFormula);
  return {
    proposals,
    algorithms: [
      ...[...upFront, ...invented].filter(({ text }) => OF_PROCEDURE.test(text)),
      ...listings,
      ...isShown && computing.length >= 4 ? computing : [],
    ],
    listings,
    equations,
    isMathematical: equations.length >= MANY_FORMULAS,
  };
}

function isFormula({ text, block }: Sentence): boolean {
  if (text.includes("$$")) return true;
  const isNumbered = /(?:^|\s)\((?:[A-Z]\.?)?\d{1,2}(?:\.\d{1,2})?[a-z]?\)$/.test(text);
  return block.kind === "display"
    ? isNumbered || /^[^=>#"'[]{1,60}[^=<>!]=[^="']/.test(text)
    : isNumbered && /[=≤≥]/.test(text);
}
