import { anyOf } from "../words.ts";
import { isDenied, type PaperText, type Sentence } from "./text.ts";

/** Whether the authors trained a model, or only ran one. */
export interface Learning {
  trains: readonly Sentence[];
  /** They say outright that nothing was trained. */
  trainsNothing: readonly Sentence[];
  /** They run models that others trained. */
  reuses: readonly Sentence[];
  /** A model is fitted on one part of the data and judged on another. */
  heldOut: readonly Sentence[];
}

const TRAINS = anyOf(
  /\bwe (?:\w+ ){0,2}(?:(?:re|pre)-?)?(?:train|fine-? ?tune)(?:e?d)?\b/,
  /\b(?:models?|networks?|classifiers?|agents?|polic(?:y|ies)|encoders?|decoders?|embeddings?|forests?|CNNs?|it) (?:\w+ )?(?:is|are|was|were) (?:\w+ )?(?:(?:re-?)?trained|fine-? ?tuned)\b/,
  /\b(?:train\w*|fine-?tun\w+)\b.{0,80}\b\d[\d,]{0,8}k? (?:epochs|episodes)\b|\b(?:adamw?|sgd|rmsprop) optimi[sz]er\b/,
  /\bour (?:re-?)?(?:trained|fine-?tuned) (?:\w+ )?(?:models?|networks?|weights)\b|\b(?:after|by) (?:re-?training|fine-?tuning) (?:the|our|it|them)\b/,
);
const TRAINING = /train|tun/i;
const TRAINS_PEOPLE =
  /\btrain(?:ed)? (?:\w+ ){0,2}(?:participants|annotators|raters|coders|students|interviewers|assistants|staff|animals|mice|rats)\b/i;
const NO_TRAINING = anyOf(
  /\bwe (?:did|do|need) not (?:\w+ )?(?:(?:re-?)?train|fine-? ?tune)\b|\bwe (?:neither|never) (?:(?:re-?)?train|fine-?tune)|\bwe (?:re-?)?train(?:ed)? (?:no|nothing)\b/,
  /\bno (?:\w+ )?(?:models?|networks?) (?:is|are|was|were) (?:(?:re-?)?trained|fine-?tuned)|\b(?:models?|networks?) (?:is|are|was|were) not (?:(?:re-?)?trained|fine-?tuned)/,
  /\b(?:without|(?:requires?|needs?|involves?|with|performs?|performed) no) (?:any )?(?:further |additional |model )?(?:(?:re-?)?training|fine-?tuning)\b(?! (?:data|set|examples))|\btraining-free\b/,
  /\b(?:instead of|rather than) (?:re-?training|training|fine-?tuning)\b/,
);
const REUSES = anyOf(
  /\b(?:use|used|using|reuse|reused|take|took|load|loaded|download|downloaded|evaluate|evaluated|run|ran|rely on|relied on)\b.{0,60}\b(?:pre-?trained|released|published|off-the-shelf|official|authors[’']) (?:[\w-]+ ){0,3}(?:models?|weights|checkpoints?|networks?|embeddings)\b/,
  /\b(?:models?|weights|checkpoints?) (?:\w+ ){0,2}(?:released|provided|published|shared|trained) by (?:the (?:original )?authors|\w+ et al)/,
);
const HELD_OUT = anyOf(
  /\b(?:test(?:ing)?|validation|dev(?:elopment)?|hold-?out|held-?out) (?:data ?)?(?:sets?|splits?|folds?|partitions?|data)\b/,
  /\bcross.?validat(?:ion|ed)|\bleave.(?:one|k|\w+).out\b|\bout-of-(?:sample|bag) (?:error|predict|perform|accura|forecast)|\btrain(?:ing)?(?:[/–-]| and |, )(?:test|val|dev)/,
  /\bfor training\b.{0,80}\bfor (?:testing|validation|evaluation)\b|\bheld.out\b/,
);

export function learningIn(text: PaperText): Learning {
  const trainsNothing = text.own(NO_TRAINING);
  const trains = text.own(TRAINS).filter((sentence) =>
    !TRAINS_PEOPLE.test(sentence.text) && !isDenied(TRAINING, sentence) && !trainsNothing.includes(sentence) &&
    // "The network was trained on ImageNet [3]" describes a model that they took.
    (sentence.firstPerson || !sentence.cites || /epoch|optimi[sz]er/i.test(sentence.text))
  );
  const divided = text.asserting(HELD_OUT);
  const fits = trains.length > 0 ||
    divided.some(({ text }) => /\btrain|fold\b|\bfit|\bmodel|\bclassif|\bpredict/i.test(text));
  return {
    trains: text.ranked(trains),
    trainsNothing,
    reuses: text.own(REUSES),
    // A trained model's accuracy is taken on some data, even if the paper does not say which.
    heldOut: text.ranked(
      fits && divided.length > 0 ? divided : trains.length > 0 ? text.own(/\b(?:accuracy|F1|AUC)\b/) : [],
    ),
  };
}
