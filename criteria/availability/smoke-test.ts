import { type ArtifactCriterion, type Conclusion, fail, NO_CODE, pass } from "../detector.ts";
import type { Source } from "../facts/code/source.ts";
import { surroundings } from "../facts/docs/docs.ts";
import { durationsIn } from "../facts/docs/durations.ts";
import type { Passage } from "../facts/docs/passages.ts";
import type { Facts } from "../facts/facts.ts";
import { isTest, type Place } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { anyOf, shorten } from "../facts/words.ts";
import type { DocumentedCommand } from "../facts/docs/commands.ts";
import { entryPoints } from "../facts/dry-run/entry-points.ts";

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
  advise: (facts) => {
    const [script] = entryPoints(facts);
    const example = script ? `, such as ${script.entry.path} on a small sample,` : "";
    return `In ${facts.docs.readmeName}, give a command that finishes in minutes${example} and say what it should print. If the whole run takes under ten minutes, just say so.`;
  },
};

const QUICK = anyOf(
  /\b(?:smoke.?test|sanity.?check|kick.the.tires|demo|toy|dry.run|(?:minimal|small|simple|short|quick|basic) (?:working )?(?:example|test|run|check|version|sample|subset|benchmark|experiment)|hello.world|test run|tutorial)\b/,
  /\b(?:check|verify|test|confirm|ensure|make sure)\b.{0,30}\b(?:installation|set-?up|everything|works|installed correctly)\b|\b(?:reduced|scaled.down|smaller|shorter) (?:\w+ )?(?:version|run|mode|experiment|size|scale)\b/,
);
const QUICK_FLAG = /^--?(?:quick|fast|smoke|demo|toy|tiny|small|dry.?run|debug|limit)(?![a-z])/;

function detect(facts: Facts): Conclusion {
  const { study, commands, docs, code, mentions, tree } = facts;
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
  const runs = commands.filter(({ kind }) => kind === "run");
  const demos = mentions.filter((mention) =>
    mention.files.some(({ role, name }) =>
      role === "code" &&
      (/\b(?:demo|example|tutorial|smoke|quick ?start)s?\d*\b/.test(spacedWords(name)) ||
        QUICK.test(surroundings(mention)))
    )
  );
  // What runs under such a heading may be a program that only an image or a build provides.
  const underHeading = commands.filter(({ kind, passage }) =>
    /^(?:other|test)$/.test(kind) && QUICK.test(passage.heading)
  );
  const tutorials = facts.links.filter(({ target, sentence, entry }) =>
    entry === docs.readme && /colab\.research|mybinder/.test(target) && /demo|tutorial|example/i.test(sentence)
  );
  const offered: Place[] = [...demos, ...underHeading.slice(0, 1), ...tutorials];
  const durations = durationsIn(docs).filter(({ about }) => about === "run");
  const isShort = durations.length > 0 && durations.every(({ minutes }) => minutes <= 10);
  // A step that is done within a minute or two serves as a check of the setup.
  const sectionOf = ({ passage }: { passage: Passage }): string => `${passage.entry.path}\n${passage.section}`;
  const briefSections = new Set(durations.filter(({ minutes }) => minutes <= 2).map(sectionOf));
  const quickRuns = [...runs.filter(isReduced), ...runs.filter((run) => briefSections.has(sectionOf(run)))];
  const [first]: Place[] = [...quickRuns, ...offered, ...(isShort ? durations : [])];
  if (first) {
    return pass({
      doubts: ["the check may be slow, or need the reader's own data"],
      headline: quickRuns.length + offered.length > 0
        ? "offers a quick check or example"
        : `says that the run takes ${durations[0]!.match[0]}`,
      reason: quickRuns.length + offered.length > 0
        ? `${first.entry.path} names a demo, a small example or a reduced run.`
        : "The whole run is documented as taking at most ten minutes.",
      places: [first, ...quickRuns.slice(0, 2), ...demos.slice(0, 2)],
    });
  }
  const hints = [
    ...testCommands,
    ...docs.find(QUICK),
    ...docs.find(/\b(?:quick ?start|examples?|tutorials?)\b/i).filter(({ passage }) => passage.kind === "heading"),
  ];
  return fail({
    doubts: [
      hints.length > 0 && "the docs speak of a test or an example",
      tree.withRole("code").some(isTest) && "a file is named as a test",
      durations.some(({ minutes }) => minutes <= 10) && "one step is said to be quick",
      runs.length >= 6 && "one of the many commands may be quick",
    ],
    byAbsence: true,
    headline: "offers no quick way to check the setup",
    reason:
      `Searched for a test suite, and ${docs.scope} for a test command, a demo, a reduced mode or a whole run of at most ten minutes, and found none.`,
    places: [...hints.slice(0, 3), ...docs.searched()],
  });
}

function isReduced({ passage, script = "", arguments: given }: DocumentedCommand): boolean {
  return QUICK.test(`${passage.heading} ${passage.lead?.text.slice(-300) ?? ""} ${passage.text}`) ||
    /\b(?:demo|example|smoke|quick|toy|tutorial)s?\d*\b/.test(spacedWords(script)) ||
    given.some((word) => QUICK_FLAG.test(word));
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
