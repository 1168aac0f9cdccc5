import { spacedWords } from "../../core/package/names.ts";
import { type ArtifactCriterion, type Conclusion, NO_CODE, pass } from "../detector.ts";
import type { Source } from "../facts/code/source.ts";
import type { DocumentedCommand } from "../facts/docs/commands.ts";
import { durationsIn } from "../facts/docs/durations.ts";
import type { Passage } from "../facts/docs/passages.ts";
import { type DocSentence, phraseOf, readingOf, sentenceWith } from "../facts/docs/sentences.ts";
import type { Facts } from "../facts/facts.ts";
import type { Reading } from "../facts/text/sentences.ts";
import { objectionTo } from "../facts/text/stance.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { isTest } from "../facts/tree.ts";
import { anyOf, shorten } from "../facts/words.ts";
import { unsaid } from "../unsaid.ts";

export const smokeTest: ArtifactCriterion = {
  id: "smoke-test",
  topic: "Data and Artifact Availability",
  subtopic: "Reproducibility Support",
  scope: "artifact",
  question: "Is there a quick way to check that the setup works?",
  additional_information: "A quick check separates a broken setup from a failed reproduction.",
  input_needed: "Documented tests, demos and reduced modes, test suites, and the stated run time.",
  detection_strategy:
    "Look for a documented quick check, for real tests that a standard runner finds, or for a whole run of at " +
    "most ten minutes.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass:
      "Docs name a test command, demo, minimal example with supplied input, or reduced-size mode; or a test suite " +
      "is wired to a standard runner; or the whole run is documented as taking at most ten minutes.",
    fail: "Only the full experiment; an example needing the reader's own data; empty template tests; test-set " +
      "evaluation scripts.",
  },
  sources: ["eurosys", "joss"],
  rests_on: ["docs", "code"],
  fixed_by: "Quick check",
  detect,
  advise: ({ docs, commands }) => {
    const run = commands.find(({ kind, entry, location }) =>
      kind === "run" && entry === docs.readme && location?.files.length
    );
    const example = run ? `, such as ${run.script} on a small sample,` : "";
    return `In ${docs.readmeName}, give a command that finishes in minutes${example} and say what it should print. If the whole run takes under ten minutes, just say so.`;
  },
};

const QUICK = anyOf(
  phrases(`
    smoke test*, smoketest*, sanity check*, sanity test*, kick the t*, kicking the t*, demo, toy, dry run, hello world,
    test run, trial run, self test, tutorial, in a hurry, short on time, short of time, impatient, try it out, test drive, a trial,
    selftest, light mode, debug mode, warm up run, just want to know, only want to see, just want to see`),
  /\b(?:minimal|small|tiny|simple|short|quick|fast|basic|brief|first|reduced|scaled.down|cut.down|smaller|shorter) (?:working )?(?:example|test|run|check|version|sample|subset|benchmark|experiment|input|mode|scale|try|look|trial)\b/,
  /\bcheck of (?:your|the) (?:env|install|set)|\b(?:check|verify|test|confirm|ensure|make sure|see (?:if|whether|that)|find out)\b.{0,30}\b(?:install(?:ation)?|set-? ?up|everything|works|working|functions|wired|installed (?:correctly|properly)|in order)\b/,
);
const QUICK_NAME = phrases(
  "demo, demos, example, examples, smoke, quick, quickstart, toy, tutorial, tutorials, sanity, tiny, selftest",
);
const QUICK_FLAG =
  /^--?(?:quick|fast|smoke|demo|toy|tiny|small|mini|short|subset|sample$|dry.?run|debug|limit)(?![a-z])/;
const TOY_INPUT = /(?:^|\/)(?:toy|tiny|demo)[\w-]{0,20}[/.]\w/i;
/** An argument that cuts a run short. */
const FEW =
  /\s--?(?:(?:max|n|num)[-_]?)?(?:rows|steps|epochs?|iter\w{0,6}|samples|examples|reps)[ =](?:[1-3]|10)(?![\d.e])/;
const TRIES_NOTHING = /^(?:echo|printf|true|ls|cat|pwd|cd|which|exit)$|^--(?:version|help)$/;
const MAX_MINUTES = 10;
/** A step that is done so soon serves as a check of the setup. */
const MAX_MINUTES_OF_A_STEP = 2;

function detect(facts: Facts): Conclusion {
  const { study, commands, docs, code, tree, sentences } = facts;
  if (!study.hasCode) return NO_CODE;
  const suites = code.sources.filter((source) => holdsTests(source, facts));
  const testCommands = commands.filter(({ kind }) => kind === "test");
  if (suites[0]) {
    return pass({
      doubts: [testCommands.length === 0 && "the docs do not say how to run the tests"],
      headline: testCommands[0]
        ? `gives the test command \`${shorten(testCommands[0].words.join(" "))}\``
        : "is a test that a standard runner finds",
      reason: `${suites[0].entry.path} holds real tests${
        testCommands.length > 0 ? ", and the docs say how to run them" : " that a standard runner finds"
      }.`,
      places: [...testCommands.slice(0, 1), ...suites.slice(0, 2).map(({ entry }) => ({ entry }))],
    });
  }
  const runnable = runnableIn(facts);
  const checks = sentences.ask("quick-check", readQuickChecks(facts, runnable));
  // Whoever reads a sentence as an offer, there must be something to run beside it.
  const sections = new Set(runnable.map(({ sentence }) => sectionOf(sentence)));
  const offered = checks.places.filter((sentence) => sections.has(sectionOf(sentence)));
  const durations = durationsIn(docs).filter(({ about }) => about === "run");
  const isShort = durations.length > 0 && durations.every(({ minutes }) => minutes <= MAX_MINUTES);
  if (offered[0] || isShort) {
    return pass({
      doubts: ["the check may be slow, or need the reader's own data"],
      headline: offered[0] ? "offers a quick check or example" : `says that the run takes ${durations[0]!.match[0]}`,
      reason: offered[0]
        ? `${offered[0].path} names a demo, a small example or a reduced run.`
        : "The whole run is documented as taking at most ten minutes.",
      places: offered[0] ? offered.slice(0, 4) : durations,
    });
  }
  return unsaid(checks, {
    doubts: [
      testCommands.length > 0 && "the docs give a command for tests",
      tree.withRole("code").some(isTest) && "a file is named as a test",
      commands.length >= 6 && "one of the many commands may be quick",
    ],
    headline: "offers no quick way to check the setup",
    searched: `for a test suite, and ${docs.scope} for a test command, a demo, a reduced mode or a whole run of at ` +
      "most ten minutes",
    lacks: "offers no quick command",
    places: docs.searched(),
  });
}

/** A command, a script or a hosted notebook that the docs name. */
interface Runnable {
  sentence: DocSentence;
  /** Its own name or arguments say that it is small. */
  isSmall: boolean;
  command?: DocumentedCommand;
  isSwitch?: boolean;
}

function runnableIn({ commands, mentions, links, docs }: Facts): Runnable[] {
  const tried = commands.filter(({ kind, words }) =>
    /^(?:run|test|other)$/.test(kind) && !words.some((word) => TRIES_NOTHING.test(word))
  );
  return [
    ...tried.map((command) => ({
      command,
      sentence: sentenceWith(command),
      isSmall: command.kind === "run" &&
        (QUICK_NAME.test(spacedWords(command.script ?? "")) ||
          command.arguments.some((word) => TOY_INPUT.test(word)) ||
          command.arguments.some((word) => QUICK_FLAG.test(word)) ||
          (FEW.test(command.words.join(" ")) && /\bprint|\bworks\b|\btry\b|\bcheck/i.test(sentenceWith(command).text))),
    })),
    ...mentions.filter(({ files }) => files.some(({ role }) => role === "code")).map((mention) => ({
      sentence: readingOf(mention).sentence,
      isSmall: mention.files.length < 5 && QUICK_NAME.test(spacedWords(mention.files[0]!.name)),
    })),
    // A switch, as in "set `quick <- TRUE`".
    ...docs.find(/`(?:--\w[^`]{0,30}|\w{1,30} ?(?:=|<-) ?\w{1,9})`/, { within: docs.readmes })
      .map((hit) => ({ sentence: readingOf(hit).sentence, isSmall: false, isSwitch: true })),
    ...links.filter(({ target, entry }) => entry === docs.readme && /colab\.research|mybinder/.test(target))
      .map((link) => ({ sentence: readingOf(link).sentence, isSmall: QUICK_NAME.test(link.sentence) })),
  ];
}

function readQuickChecks({ docs }: Facts, runnable: readonly Runnable[]): Reading<DocSentence>[] {
  const said = docs.find(QUICK, { code: true })
    .filter((hit) => hit.passage.kind !== "code" || /(?:^|\s)#/.test(phraseOf(hit).before)).map((hit) =>
      readingOf(hit, objectionTo(phraseOf(hit)))
    );
  const [offers, denials] = [true, false].map((answer) =>
    new Set<Passage | undefined>(said.filter(({ yes }) => yes === answer).map(({ sentence }) => sentence.passage))
  );
  const brief = new Set(
    durationsIn(docs).filter(({ about, minutes }) => about === "run" && minutes <= MAX_MINUTES_OF_A_STEP).map(
      sectionOf,
    ),
  );
  const quick = runnable.filter(({ sentence, isSmall, command, isSwitch }) => {
    const { passage, heading, kind, context } = sentence;
    const lead = kind === "code" || context !== "" || passage.text.length < 80 ? passage.lead : undefined;
    if (offers!.has(passage)) return true;
    if (isSwitch || denials!.has(passage) || denials!.has(lead)) return false;
    if (command?.kind === "other") return QUICK.test(heading);
    return isSmall || offers!.has(lead) || QUICK.test(heading) || (command && brief.has(sectionOf(command)));
  });
  return [
    ...quick.map(({ sentence }) => ({ sentence, yes: true })),
    ...said.filter(({ sentence }) => sentence.kind === "prose").map((reading) => ({
      ...reading,
      yes: false,
      lacks: reading.lacks ?? "gives nothing of the package to run",
    })),
  ];
}

function sectionOf({ passage }: { passage: Passage }): string {
  return `${passage.entry.path}\n${passage.section}`;
}

/** Tests that assert something, and that the language's usual runner would find. `test.py` often only scores a model. */
function holdsTests({ entry, language, lines, definitions, calls }: Source, { tree }: Facts): boolean {
  if (language === "Rust") return lines.some((line) => line.trim() === "#[test]");
  if (!isTest(entry) || /^Example\w*Test\./.test(entry.name)) return false;
  const asserts = lines.some((line) =>
    /^[^#/]*(?:\bassert|\bexpect[_(]|@test\b|\b(?:EXPECT|ASSERT)_|\bverify[A-Z])/.test(line)
  );
  if (language === "Python") {
    return (asserts || entry.traits.tests && calls.length > 3) &&
      definitions.some(({ name }) => name.startsWith("test_") || /^test[A-Z]/.test(name));
  }
  if (language === "Java") {
    return lines.some((line) => line.includes("@Test")) &&
      tree.settings(/^(?:pom\.xml|build\.gradle(?:\.kts)?)$/).length > 0;
  }
  return asserts && calls.length > 0;
}
