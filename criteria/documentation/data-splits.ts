import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { hintsAt } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf } from "../facts/words.ts";
import { readingsOf } from "../facts/paper/text.ts";
import { unsaid } from "../unsaid.ts";

export const dataSplits: PaperCriterion = {
  id: "data-splits",
  topic: "Documentation",
  subtopic: "Data",
  scope: "paper",
  question: "Does the paper say how data were divided for fitting and evaluation?",
  additional_information: "Results on held-out data depend on how the data were divided.",
  input_needed: "The experimental setup.",
  detection_strategy:
    "Look for sizes, proportions or folds together with the rule of assignment, or for a named published split.",
  success_failure_conditions: {
    applies: "Not applicable when no model is evaluated on held-out data.",
    pass: "Sizes, proportions or fold count together with the assignment rule (random, stratified, temporal, by " +
      "project), or a named published split.",
    fail: '"We split the data"; percentages without a rule; a validation set is used but never defined.',
  },
  sources: ["pineau", "neurips", "acl"],
  detect,
  advise: () =>
    "Give the size of each split, or the number of folds, and the rule that assigned the data: at random, stratified, by time or by group. Or name the published split.",
};

const DIVIDES =
  /\b(?:split\w*|divid\w+|partition\w*|folds?|held.out|hold.?out|cross.?validat\w+|(?:train(?:ing)?|test(?:ing)?|validation) (?:data ?)?(?:sets?|data)|for (?:training|testing|validation))\b/i;
const SIZE =
  /\d ?%|\b\d{1,2} ?[:/] ?\d|\b(?:\d+|three|five|ten)[- ]?folds?\b|\b\d[\d,]{2,12}\b|\b\d+k\b|\b(?:half|thirds?|one)\b|\b0\.\d/i;
const RULE = anyOf(
  /\brandom(?:ly)?\b(?! (?:forest|seed|search|effect|initiali|noise|variable|crop))|\bstratif|\bshuffl|\bchronolog|\btemporal(?:ly)? (?:split|order)/,
  /\bby (?:project|patient|subject|participant|user|author|speaker|site|year|date|time)\b|\b(?:project|patient|subject|speaker)[- ](?:wise|level|independent)\b/,
  /\b(?:first|last|earliest|latest|most recent) (?:\d[\d,]{0,9} ?%?|\w+) ?(?:of|years?|months?|weeks?|days?|semesters?)\b|\b(?:from|in|before|after|until) (?:\w+ )?(?:19|20)\d\d\b/,
);
const ASSIGNS =
  /\b(?:split|divid|partition|fold|held|hold|assign|select|cho+s|sampled|reserv|for (?:training|testing)|train\w* (?:and|on))/i;
const LEAVE_OUT = /\bleave.(?:one|two|k|\d{1,4}).(?:\w{1,30}.)?out (?:cross|CV|valid|eval|proce|scheme|error)/i;
const PUBLISHED = anyOf(
  /\b(?:use|used|take|took) (?!\d|the (?:rest|remain)|it\b)\S{2,40} (?:\([^()]{0,60}\) |\[\d+\] )?as (?:our|the) (?:test|development|validation) set/,
  /\b(?:standard|official|original|predefined|pre-defined|default|published|provided|canonical|same) (?:[\w/-]+ ){0,3}(?:splits?|partitions?|(?:test|validation) sets?)\b/,
  /\b(?:splits?|partitions?) (?:\w+ ){0,2}(?:provided|proposed|defined|released|published) (?:by|in|with)\b|\bfollow\w* .{0,60}\bsplits?\b/,
);

function detect({ text, learning, sentences }: PaperFacts): Conclusion {
  const { heldOut, trains } = learning;
  if (heldOut.length === 0) {
    return notApplicable("No model seems to be evaluated on held-out data.", {
      doubts: [
        hintsAt("training or testing a model", [
          ...trains,
          ...text.own(/\b(?:training|held.out|cross.?validat|classifier|test set)/i),
        ]),
      ],
      places: trains,
    });
  }
  const dividing = text.ranked(text.own(DIVIDES), SIZE, RULE, /split|divid|fold|partition/i);
  const ruled = dividing.filter((sentence) =>
    RULE.test(sentence.text) && ASSIGNS.test(sentence.text) && text.near(sentence, SIZE)
  );
  const named = [...text.asserting(PUBLISHED), ...text.own(LEAVE_OUT)];
  const rules = sentences.ask("data-split", [
    ...readingsOf([...ruled, ...named]),
    ...readingsOf(
      dividing.filter(({ text }) => SIZE.test(text) && /\btrain|fold/i.test(text)),
      "gives no rule of assignment",
    ),
  ]);
  if (rules.yes.length > 0) {
    return pass({
      doubts: [
        !ruled.some(({ text }) => /\brandomly (?:split|divid|partition)/i.test(text) && SIZE.test(text)) &&
        "no one sentence gives both the sizes and the rule",
      ],
      headline: "says how data were divided; check that this covers each split",
      reason: ruled.length > 0 || named.length === 0
        ? "The paper gives the sizes of its splits and the rule of assignment."
        : "The paper names a published or an exhaustive split.",
      places: [...rules.places.slice(0, 4), ...dividing],
    });
  }
  return unsaid(rules, {
    headline: "evaluates on held-out data, but does not define the split",
    searched:
      `${text.name} for sizes or folds together with a rule (random, stratified, by time or by group), and for a published split`,
    lacks: "does not give both sizes and a rule",
    places: [...dividing.slice(0, 4), ...heldOut],
  });
}
