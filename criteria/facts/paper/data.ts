import { anyOf } from "../words.ts";
import type { PaperText, Sentence } from "./text.ts";

/** The data that a study uses, and the work of others that it builds on. */
export interface PaperData {
  /** Data are collected, generated or analysed. */
  used: readonly Sentence[];
  /** A number of units: "1,204 commits", "n = 40". */
  counts: readonly Sentence[];
  /** Datasets, models and research code of others, and content taken from sites. */
  reused: readonly Sentence[];
}

const DATA = anyOf(
  /\b(?:data ?sets?|corpus|corpora|databases?|cohort|benchmarks?|test set|training data|participants|respondents|specimens)\b/,
  /\b(?:our|the|these|survey|experimental|simulated|synthetic|observational) data\b(?! (?:structure|type|flow|race))|\b(?:our|the|final) samples?\b/,
  /\bwe (?:\w+ )?(?:collect|gather|mine|crawl|scrape|sample|survey|recruit|interview|record)(?:e?d)?\b/,
);
const UNITS =
  "(?:participants|respondents|responses|subjects|patients|people|persons|individuals|adults|children|students|users|developers|volunteers|women|men|households|firms|companies|countries|schools|universities|sites|plots|species|animals|mice|rats|cells|genes|genomes|reads|specimens|samples|observations|records|recordings|rows|instances|examples|cases|items|entries|pairs|points|images|videos|frames|scans|clips|utterances|speakers|documents|articles|papers|studies|books|texts|sentences|tokens|words|questions|queries|dialogues|tweets|posts|comments|reviews|messages|projects|repositories|apps|applications|programs|packages|libraries|commits|files|methods|functions|bugs|issues|requests|tests|tasks|problems|benchmarks|data ?sets|graphs|networks|nodes|sequences|series|signals|traces|trajectories|events|interviews|submissions|simulations|models|stars|galaxies|molecules|compounds|runs|trials|researchers|experts)";
const COUNT = new RegExp(
  `(?<![\\w.,[-])(?<!(?:table|figure|fig\\.|section|top|first|last|every|per) )(?:\\d{1,3}(?:[, ]\\d{3}){1,4}|\\d{2,9}|\\d{1,3}(?:\\.\\d{1,2})? ?(?:k|m|million|billion|thousand)|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|een)(?:-\\w+)?|twelve|eleven) (?:[a-z][\\w+#-]{0,30},? ){0,3}${UNITS}\\b|\\bn ?= ?\\d\\d|\\b(?:consist\\w* of|compris\\w+|contain\\w*|total of|collected|sample of) (?:about |over )?\\d[\\d,]{1,12} [a-z]|\\b\\d{1,3},\\d{3} (?:[a-z-]{1,30} ){0,2}[a-z]{3,30}s\\b|\\b(?:[3-9]|three|four|five|six|seven|eight|nine|ten) (?:participants|subjects|patients|interviewees|researchers|developers|experts)\\b`,
  "i",
);
const ASSET =
  /\b(?:data ?sets?|data (?:from|of|on)|corpus|corpora|databases?|benchmarks?|census|catalog(?:ue)?|pre-?trained|checkpoints?|embeddings|implementations?|source code|code ?base|baselines?|simulator|toolkit|tools?|solvers?|frameworks?)\b/i;
/** A name, told by its capitals or its domain, that stands for somebody's data. */
const NAMED_DATA =
  /(?<=[a-z,] )(?:[A-Z][\w-]{1,30}|[\w-]{1,30}\.[a-z]{2,3})\)? (?:[Dd]ata ?sets?|[Dd]atabase|[Cc]orpus|[Bb]enchmarks?)\b|\b(?:[Dd]ata(?: ?sets?)?|(?:sourced|obtained|downloaded|extracted|retrieved)) from (?:the )?(?!Eq|Fig|Tab|Sec|Exp|Study)[A-Z][\w-]|\b(?:data ?sets?|benchmarks?|corpus)(?: \w+){0,3} (?:\[\d|\(\w+ et al)/;
const TAKEN = anyOf(
  /\bwe (?:\w+ ){0,2}(?:use|reuse|employ|adopt|utili[sz]e|leverage|rel(?:y|ie)|obtain|download|t(?:ake|ook)|dr[ae]w|evaluate|train|test|compare|analy[sz]e|buil[dt]|appl(?:y|ie)|r[au]n|select|extend|experiment|conduct|consider)/,
  /\b(?:obtained|downloaded|taken|drawn|retrieved|extracted|sourced|come|comes|came|derived|collected) from\b|\b(?:provided|released|published|made available|collected) by\b|\b(?:is|are|was|were) (?:\w+ )?(?:used|evaluated|trained|based|built|implemented)\b|\bpublicly available\b|\busing\b/,
);
const GENERAL_LIBRARY =
  /\b(?:numpy|scipy|pandas|matplotlib|scikit-learn|sklearn|pytorch|tensorflow|keras|jax|ggplot2?|tidyverse|lme4|spss|stata|matlab|R (?:core|package|version)|packages?|agda|coq)\b/i;
const RELEASES = /\bwe (?:make|release|publish)\b(?! use)/i;
const WELL_KNOWN =
  /\b(?:ImageNet|CIFAR-?10{1,2}|MNIST|COCO|SQuAD|GLUE|WikiText|Penn Treebank|LibriSpeech|Defects4J|HumanEval|SWE-bench|MMLU|GSM8K|MIMIC|UK Biobank|UCI|OpenML|Kaggle|PhysioNet|GenBank|MuJoCo|OpenAI Gym|GloVe|[Ww]ord2[Vv]ec|ResNet-?\d+)\b/;
const SCRAPED =
  /\b(?:scrap(?:e|ed|ing)|crawl(?:ed)?|mined?|harvested|collect(?:ed)?|download(?:ed)?|gather(?:ed)?|extracted|retrieved)\b.{0,100}\b(?:github|gitlab|stack ?overflow|twitter|reddit|facebook|instagram|youtube|tiktok|weibo|wikipedia|google play|app store|web ?sites?|the web|forums?|social media|repositories)\b/i;

export function dataIn(text: PaperText): PaperData {
  const credited = text.own(ASSET, TAKEN).filter((sentence) =>
    (sentence.cites || /\[\^|https?:|publicly available|\b(?:obtained|downloaded) from\b/.test(sentence.text)) &&
    !GENERAL_LIBRARY.test(sentence.text) && !RELEASES.test(sentence.text) &&
    !/\b(?:our|all) (?:\w+ ){0,3}(?:is|are) (?:\w+ )?available\b/i.test(sentence.text) &&
    !/availab|open science/i.test(sentence.block.section)
  );
  // One cited tool is as likely to be a method that they describe as code that they run.
  const borrowed = credited.length >= 2
    ? credited
    : credited.filter(({ text }) => /data|corp|benchmark|pre-?trained/i.test(text));
  const named = text.own(NAMED_DATA).filter(({ text }) => !RELEASES.test(text));
  return {
    used: text.ranked([...text.own(DATA), ...text.own(WELL_KNOWN)], COUNT),
    counts: text.ranked(text.own(COUNT), DATA, /\b(?:total|final|contain|consist|compris|includ)/i),
    reused: text.ranked(
      [...borrowed, ...named, ...text.own(WELL_KNOWN), ...text.own(SCRAPED)],
      /data ?set|corpus|benchmark|pre-?trained/i,
    ),
  };
}
