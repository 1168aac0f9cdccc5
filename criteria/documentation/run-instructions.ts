import { isMaster } from "../facts/dry-run/steps.ts";
import { type ArtifactCriterion, type Conclusion, fail, NO_CODE, pass } from "../detector.ts";
import { mayNotCover } from "../doubts.ts";
import { phraseOf, readingOf, sentenceOf, sentenceWith } from "../facts/docs/sentences.ts";
import { DOUBT, GONE, NEGATION } from "../facts/text/word-lists.ts";
import { objectionTo } from "../facts/text/stance.ts";
import { unsaid } from "../unsaid.ts";
import type { Facts } from "../facts/facts.ts";
import type { Place } from "../facts/tree.ts";
import { anyOf, counted, shorten } from "../facts/words.ts";
import { documentedCalls, type DocumentedCommand } from "../facts/docs/commands.ts";
import { entryPoints } from "../facts/dry-run/entry-points.ts";
import { commandToRun, isSetup } from "../facts/code/invocation.ts";

export const runInstructions: ArtifactCriterion = {
  id: "run-instructions",
  topic: "Documentation",
  subtopic: "Experimental & Methodological",
  scope: "artifact",
  question: "Do the docs tell a newcomer exactly what to run?",
  additional_information: "A newcomer should not have to read the code to learn where to start.",
  input_needed: "Commands in the docs, and sentences that tell the reader to run, open or knit a named file.",
  detection_strategy:
    "Parse the documented commands, set installation aside, and keep those that start the authors' code with " +
    "their arguments filled in.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass: "Literal commands or named files to execute, in order, with any build step and values or examples for " +
      'required arguments. "Open analysis.Rmd and knit" counts.',
    fail:
      'Installation steps only; "run the scripts"; file descriptions without an order; unexplained placeholders. A ' +
      "named script that is absent belongs to no-broken-references.",
  },
  sources: ["sigsoft-ae", "eurosys", "ssde", "neurips", "joss"],
  rests_on: ["docs"],
  fixed_by: "How to run",
  detect,
  advise: (facts) => {
    const [first, ...others] = entryPoints(facts);
    // Where nothing shows which script comes first, a guess would mislead.
    const steps = first && (!others[0] || isMaster(first.entry) || /^(?:step_?)?0*[01](?!\d)/i.test(first.entry.name))
      ? `, starting with \`${commandToRun(first.entry.path)}\`${
        others[1]
          ? ` and covering the ${counted(others.length, "other script")} that nothing calls`
          : others[0]
          ? ` and covering ${others[0].entry.path}`
          : ""
      }`
      : "";
    return `In ${facts.docs.readmeName}, add a "How to run" section with each command in order${steps}.`;
  },
};

const IN_ORDER = anyOf(
  /\b(?:run|execut\w+|knit)\b.{0,80}\b(?:in (?:the )?(?:\w+ )?(?:order(?! to)|sequence)|sequentially|consecutively)\b/,
  /\b(?:knit|render|run all(?: the)? cells)\b.{0,60}\b(?:r ?markdown|rmd|notebooks?|quarto)\b|\b(?:run|execute|open)\b.{0,30}\b(?:the|each|all) (?:jupyter )?notebooks?\b/,
);
const RUN_EACH = /\b(?:run|execute) (?:the|each)\b.{0,40}\bscripts?\b/i;
const PLACEHOLDER = /<[^<>]+>|\[[A-Za-z_ -]+\]|(?<!\$)\{[A-Za-z_]+\}|path\/to|\bYOUR_|\bX{3,}/i;
/** Each takes a search of all the docs. */
const MAX_PLACEHOLDERS = 20;

function detect(facts: Facts): Conclusion {
  const { docs, study, commands, told } = facts;
  if (!study.hasCode) return NO_CODE;
  const runs = commands.filter(({ kind }) => kind === "run");
  const literal = runs.filter((command) => !hasPlaceholder(command));
  const prose = told.filter(({ written }) => !isSetup(written));
  if (literal[0]) {
    const ofOwnCode = literal.filter(({ location, module }) => location?.files.length || module);
    const [first = literal[0]] = ofOwnCode;
    return pass({
      doubts: [
        ofOwnCode.length === 0 && "no command was seen to start the package's own code",
        ofOwnCode.length > 0 && ofOwnCode.every(isWarnedOf) && "the words around the command may advise against it",
        literal.length * 2 <= runs.length && "many of the commands have placeholders",
      ],
      headline: `gives the command \`${shorten(first.words.join(" "))}\`; check that no step is missing`,
      reason: `The docs give ${counted(literal.length, "literal command")} to run, such as \`${
        shorten(first.words.join(" "))
      }\`.`,
      places: [first, ...literal.slice(0, 3)],
    });
  }
  if (runs[0] && prose.length === 0) return onlyPlaceholders(facts, runs);
  const steps = facts.sentences.ask(
    "run-step",
    [
      ...prose,
      ...docs.find(IN_ORDER),
      ...docs.find(RUN_EACH).filter(({ passage }) => /\beach\b|^\d+\./.test(passage.text)),
    ].map((hit) => readingOf(hit, objectionTo(phraseOf(hit)))),
  );
  const said = new Set(steps.places);
  const scripts = prose.filter((hit) => said.has(sentenceOf(hit)));
  const [step]: Place[] = [
    ...steps.places,
    ...documentedCalls(docs, facts.code),
    ...commands.filter(({ kind }) => kind === "test"),
  ];
  if (step) {
    return pass({
      doubts: [
        !scripts.some(({ sentence }) => /^\W*(?:\w+,? ){0,3}(?:run|execute|knit)\b/i.test(sentence)) &&
        "the words may not be an instruction to run it",
        entryPoints(facts).length > 3 && mayNotCover("script that must be run"),
      ],
      headline: scripts[0] ? `says to run ${scripts[0].written}` : "says in words what to run",
      reason: scripts[0]
        ? `${step.entry.path} tells the reader to run ${scripts[0].written}.`
        : `${step.entry.path} says what to run, though it names no script.`,
      places: [step, ...scripts.slice(0, 4)],
    });
  }
  const sections = docs.sections(/\b(?:run|usage|how to|reproduc|replicat|instructions|getting started|workflow)/i);
  const installs = commands.filter(({ kind }) => kind === "install" || kind === "build");
  return unsaid(steps, {
    headline: installs.length > 0
      ? "covers installation, but never says what to run"
      : docs.readme
      ? "never says what to run"
      : "no document says what to run",
    searched: `${docs.scope} for a command that starts the code, or a sentence that says to run a named file`,
    lacks: "gives no command, and names no file to run",
    places: sections.length > 0 ? sections : [...installs.slice(0, 1), ...docs.searched()],
  });
}

function isWarnedOf(command: DocumentedCommand): boolean {
  const { kind, text, context } = sentenceWith(command);
  return [NEGATION, GONE, DOUBT, /\bwould\b/].some((words) => words.test(kind === "code" ? context : text));
}

function placeholderIn(command: DocumentedCommand): string {
  return PLACEHOLDER.exec(command.arguments.join(" "))?.[0] ?? "";
}

function hasPlaceholder(command: DocumentedCommand): boolean {
  return placeholderIn(command) !== "" || /^\*\.\w+$/.test(command.script ?? "");
}

/** A placeholder is fine when the text around it says what to put there. */
function onlyPlaceholders({ docs }: Facts, runs: readonly DocumentedCommand[]): Conclusion {
  const isExplained = (command: DocumentedCommand): boolean => {
    const name = placeholderIn(command).replace(/\W+/g, " ").trim().replaceAll(" ", ".");
    return /path.to/i.test(name) ||
      docs.find(new RegExp(`\\b${name}\\b`, "i")).some(({ passage }) => passage !== command.passage);
  };
  if (runs.slice(0, MAX_PLACEHOLDERS).some(isExplained)) {
    return pass({
      doubts: ["the text may not say what to put for each placeholder"],
      headline: "gives commands with placeholders",
      reason: "The commands have placeholders, which the text around them explains.",
      places: runs,
    });
  }
  const command = runs[0]!;
  const placeholder = placeholderIn(command) || command.script;
  return fail({
    doubts: ["the placeholder's meaning may be plain to a reader"],
    headline: `leaves ${placeholder} unexplained`,
    reason: "Every documented command has a placeholder, and the docs give no value for it.",
    suggestion:
      `In ${command.entry.path}, give the command once more with the value of ${placeholder} that the paper used.`,
    places: runs,
  });
}
