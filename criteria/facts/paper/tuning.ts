import { anyOf } from "../words.ts";
import type { LanguageModels } from "./language-models.ts";
import type { Learning } from "./learning.ts";
import type { PaperText, Sentence } from "./text.ts";

/** What a paper says of its algorithms' settings. */
export interface Tuning {
  /** Signs that something can be tuned, most telling first. Empty when they are too weak. */
  tunable: readonly Sentence[];
  /** It speaks of an algorithm or a simulation, which may have settings that it does not name. */
  runsAlgorithm: boolean;
  /** Any word of settings. */
  settings: readonly Sentence[];
  /** Several values were tried. */
  searched: readonly Sentence[];
  /** The authors say that they tuned nothing. */
  untuned: readonly Sentence[];
  /** Values are defaults, or come from other work. */
  inherited: readonly Sentence[];
}

const HYPERPARAMETER = anyOf(
  /\bhyper-? ?param|\b(?:learning|dropout|mutation|crossover|cooling) rate|\b(?:mini-?)?batch size|\bweight decay|\bdiscount factor|\btuning parameter|\bsimulated annealing/,
  /\b\d+ epochs\b|\bnumber of (?:epochs|trees|(?:hidden )?layers|hidden units|neighbou?rs|topics)\b|\bhidden (?:size|dimension)|\bbeam (?:size|width)/,
  /\b(?:regulari[sz]ation|penalty|smoothing) (?:parameter|strength|coefficient|weight)|\bsampling temperature|\btemperature (?:of |to |= ?|is |was )(?:set to )?[01](?:\.\d+)?(?![\d.]? ?(?:°|◦|K|C|\d))|\btop[-_ ]p\b/,
);
const SETTING =
  /\b(?:hyper-? ?)?parameters?\b|\b(?:thresholds?|settings|configurations?|step.?size|tolerance|window size|bandwidth|cut-?off|number of (?:iterations|clusters|components)|degrees of freedom|penalty)\b/i;
const GIVEN_VALUE = /\b(?:set|fixed?|cho+sen?|selected)\b.{0,60}(?:\b(?:to|at|as|of)|=) ?\d/i;
const SEARCH = anyOf(
  /\b(?:grid|random(?:i[sz]ed)?|hyper-? ?parameter|parameter|bayesian)[- ](?:search|sweep|tuning|optimi[sz]ation)|\boptuna\b|\bhyperopt\b/,
  /(?<!fine[- ]?)\btun(?:e|ed|ing)\b(?! (?:parameter|curve))/,
);
const TRIED = anyOf(
  /\bwe (?:\w+ )?(?:tr(?:y|ied)|var(?:y|ied)|swe(?:ep|pt)|search(?:ed)?|experiment(?:ed)? with|(?:test|explor|evaluat|consider|compar)(?:e?d|e)? (?:\w+ )?(?:different|several|various|multiple|a range|values))\b/,
  /\b(?:cho+sen?|select(?:ed)?|determined?|picked|set|optimi[sz]ed)\b.{0,80}\b(?:cross.?validat|validation|development set|empirically|experimentally|trial.and.error|(?:preliminary|pilot) (?:experiment|test|run|stud))|\b(?:empirically|experimentally) (?:cho|select|determin|set)/,
  /\b(?:is|are|was|were) (?:varied|swept|searched|tried)\b|\b(?:worked|works|performed) best\b/,
);
const UNTUNED = anyOf(
  /\b(?:not|never|without|no) (?:\w+ ){0,3}(?:(?:hyper-? ?)?parameter[- ])?(?<!fine[- ])(?:tun(?:e|ed|ing))\b/,
  /\b(?:not|without|no) (?:\w+ ){0,3}(?:hyper-? ?)?parameter[- ](?:search|optimi[sz]ation|sweep)|\bfixed (?:a priori|in advance|beforehand)/,
);
const INHERITED = anyOf(
  /(?<!non-?)\bdefault (?:[\w-]+ ){0,2}(?:(?:hyper-? ?)?param|settings?|values?|configurations?|options)|\b(?:their|its|the|library|package) defaults\b/,
  /\b(?:same|recommended|suggested|original|standard) (?:[\w-]+ ){0,2}(?:(?:hyper-? ?)?param\w+|settings?|values?|configurations?)\b.{0,60}(?:\b(?:as|from|in|of|by)\b.{0,40}(?:\[|et al|\d{4}\)|paper|work|authors))/,
  /\b(?:param\w+|settings?|values?|configurations?)\b.{0,60}\b(?:taken|adopted|borrowed|copied|take|recommended|suggested|reported|follow\w*) (?:\w+ )?(?:from|by|in|those)\b.{0,50}(?:\[|et al|\d{4}\)|paper|work|authors|literature)/,
  /\bfollow(?:ing|ed)?\b.{0,60}(?:\]|et al|\d{4}\)|prior work|previous work).{0,30}\bwe (?:set|use|fix)\b/,
);

export function tuningIn(text: PaperText, { trains }: Learning, { uses }: LanguageModels): Tuning {
  // A Bayesian model's "hyperparameters" are estimated, not tuned.
  const named = text.own(HYPERPARAMETER).filter(({ text }) => !/\b(?:hyper)?priors?\b|\bdrawn from\b/i.test(text));
  const general = text.own(SETTING);
  const settings = [...new Set([...named, ...general])];
  const untuned = text.own(UNTUNED);
  const searched = settings.filter((sentence) =>
    (SEARCH.test(sentence.text) || TRIED.test(sentence.text)) && !UNTUNED.test(sentence.text)
  );
  const valued = general.filter(({ text }) => GIVEN_VALUE.test(text));
  const runsAlgorithm = text.own(/\b(?:algorithm|simulat|solver|heuristic|classifier|optimi[sz])/i).length > 0;
  const inherited = text.own(INHERITED).filter((sentence) =>
    HYPERPARAMETER.test(sentence.text) || SETTING.test(sentence.text) || /default/i.test(sentence.text)
  );
  const defaults = inherited.filter(({ text }) => /\bdefault (?:\w+ )?(?:param|setting|option)/i.test(text));
  const prompted = uses.filter(({ text }) =>
    /\bwe (?:\w+ )?(?:prompt|quer|evaluat)|\bour (?:system|results)/i.test(text)
  );
  const isSet = named.length >= 2 ||
    named.some(({ text, firstPerson }) => firstPerson || /(?:\b(?:of|to|is|was)|=) \d|\d epochs/.test(text));
  const isTunable = isSet || trains.length + defaults.length + prompted.length > 0 ||
    (runsAlgorithm && searched.length + valued.length >= 2 &&
      [...searched, ...valued].some(({ firstPerson }) => firstPerson));
  return {
    tunable: isTunable
      ? [...new Set([...text.ranked(named, /\d/), ...searched, ...valued, ...trains, ...defaults, ...prompted])]
      : [],
    runsAlgorithm,
    settings: text.ranked(settings, HYPERPARAMETER, GIVEN_VALUE),
    searched: text.ranked(searched, SEARCH, HYPERPARAMETER),
    untuned,
    inherited: text.ranked(inherited, HYPERPARAMETER),
  };
}
