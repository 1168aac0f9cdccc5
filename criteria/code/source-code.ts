import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY } from "../doubts.ts";
import { commandsLike } from "../facts/code/code.ts";
import { surroundings } from "../facts/docs/docs.ts";
import type { Facts } from "../facts/facts.ts";
import { unreadAmong } from "../facts/gaps.ts";
import { baseName } from "../../core/package/names.ts";
import { emptySubmodules } from "../facts/submodules.ts";
import { anyOf, counted, listOf } from "../facts/words.ts";

export const sourceCode: ArtifactCriterion = {
  id: "source-code",
  topic: "Code and Environment",
  subtopic: "Code Availability & Management",
  scope: "artifact",
  question: "Is the authors' tool and analysis code included in source form?",
  additional_information: "Binaries and links can be neither inspected nor preserved with the package.",
  input_needed: "The authors' source files, shipped binaries, and what the docs say about code kept elsewhere.",
  detection_strategy: "Check that the software and analyses that the docs claim exist as readable source.",
  success_failure_conditions: {
    applies: "Not applicable when the package neither contains nor mentions software or computed results of its own.",
    pass: "Each tool, experiment or analysis the docs claim has readable source in the package. Spreadsheet formulas " +
      "count.",
    fail: "Only binaries, JARs or images; only a link to another repository; stubs; computed results without code. " +
      "Preparation code belongs to data-preprocessing; individual missing files to no-broken-references.",
  },
  sources: ["dcas", "aaai", "pwc", "eurosys", "joss"],
  rests_on: ["code"],
  detect,
  advise: ({ docs }) =>
    `Include the source of each tool and analysis that ${docs.readmeName} speaks of. A link to another repository is not preserved with the package.`,
};

const KEPT_ELSEWHERE = anyOf(
  /\b(?:our|the) (?:\w+ )?(?:source code|code|implementation|tool|system|prototype)\b[^.]{0,80}\b(?:is|are|can be) (?:\w+ )?(?:available|found|hosted|located|maintained|released) (?:\w+ )?(?:at|on|in|from|here)\b/,
  /\b(?:separate|another|different|main) (?:git(?:hub)? )?repo(?:sitory)?\b[^.]{0,60}\b(?:code|implementation|tool)\b|^\[(?:source )?code\]:/,
);
const CLAIMS_COMPUTATION =
  /\b(?:scripts?|source code|our (?:tool|implementation|pipeline|model|approach)|we (?:implemented|trained|computed|generated)|statistical (?:analysis|tests?)|regressions?|were generated|workflow)\b/i;
const PLOTS = /^(?:matplotlib|seaborn|ggplot2|plotly)/;

function detect({ code, tree, docs, study, data, recipes, commands }: Facts): Conclusion {
  const programs = tree.withEnding("jar", "exe", "whl", "class", "pyc").filter(({ file }) =>
    file.setAside !== "vendored" && file.setAside !== "generated"
  );
  if (!study.hasCode) {
    const formulas = data.files.find((entry) => entry.file.form === "workbook" && tree.text(entry)?.hasFormulas);
    const claims = docs.find(CLAIMS_COMPUTATION);
    if (formulas && programs.length === 0) {
      return pass({
        doubts: ["the formulas may not be the whole analysis"],
        headline: "holds the analysis as formulas",
        reason: `${formulas.path} computes its results with formulas.`,
        places: [{ entry: formulas }],
      });
    }
    if (programs.length === 0 && claims.length === 0 && !tree.withRole("figure").some(({ traits }) => traits.results)) {
      return notApplicable("The package neither holds nor mentions software or computed results of its own.", {
        doubts: [MAY_APPLY],
        places: docs.searched(),
      });
    }
    return fail({
      doubts: [programs.length === 0 && "the software that it speaks of may be other people's"],
      byAbsence: true,
      blocks: true,
      headline: programs.length > 0
        ? "is a compiled program with no source"
        : "speaks of software or computed results, but the package has no code",
      reason: `Searched for source files in any language and found none${
        programs.length > 0 ? `, only ${listOf(programs.map(({ path }) => path), 3)}` : ""
      }.`,
      places: [...programs.slice(0, 3).map((entry) => ({ entry })), ...claims.slice(0, 3)],
    });
  }
  const largest = code.sources.map(({ entry, lines }) => ({
    entry,
    length: lines.filter((line) => line.trim()).length,
  }))
    .sort((a, b) => b.length - a.length);
  const lines = largest.reduce((sum, { length }) => sum + length, 0);
  const elsewhere = docs.find(KEPT_ELSEWHERE, { within: docs.readmes }).filter((hit) =>
    /github\.com|gitlab|bitbucket/.test(hit.passage.text) &&
    !/\bthis repo|data|baseline|third.party/i.test(surroundings(hit))
  );
  const onlyPlots =
    code.sources.every(({ imports, language }) =>
      language === "shell" || imports.some(({ module }) => PLOTS.test(module))
    ) && lines < 600;
  const submodules = emptySubmodules(tree).filter(({ folder }) => !/data|third|extern|vendor|lib|deps/i.test(folder));
  const onlyScripts = code.sources.every(({ language }) => /shell|Python/.test(language));
  // An image that is built from a clone runs code that the package does not hold.
  const clones = study.trainsNetwork.length === 0 && lines < 800 ? commandsLike(recipes, /\bgit clone\b/) : [];
  const isStub = unreadAmong(tree, tree.withRole("code")).length === 0 &&
    code.sources.every(({ calls, commands, definitions }) =>
      calls.length + commands.length + definitions.length === 0
    ) && lines < 10;
  if (
    isStub || (elsewhere.length > 0 && onlyPlots) ||
    (submodules.length + clones.length > 0 && (lines < 400 || onlyScripts && lines < 1500)) ||
    submodules.some(({ folder }) =>
      docs.readmes[0]?.passages[0]?.text.toLowerCase().includes(baseName(folder).split(/[-_]/)[0]!.toLowerCase())
    )
  ) {
    return fail({
      doubts: [
        isStub
          ? "the code may work in a way that the rules do not recognise"
          : "what is linked may be other people's software",
      ],
      headline: isStub ? "is only a stub" : "points elsewhere for the main code",
      reason: isStub
        ? "The code files hold no working code."
        : `The package holds ${
          counted(lines, "line")
        } of scripts, and the software that they run or plot for is only linked.`,
      places: [...elsewhere, ...clones, ...submodules.slice(0, 1), { entry: largest[0]!.entry }],
    });
  }
  return pass({
    doubts: [
      elsewhere.length > 0 && "the docs say that some code is kept elsewhere",
      submodules.length > 0 && "a submodule is empty",
      commands.some(({ words, clonesPackage }) =>
        (words.includes("clone") && !clonesPackage) || words.some((word) => /\.whl$|^git\+/.test(word))
      ) && "the docs fetch other code, which may be the authors' own",
      onlyPlots && "the code may only plot the results",
      programs.length > 0 && "a compiled program may lack its source",
      lines <= 150 && "so little code may not be all of it",
    ],
    headline: "is among the source files; check that each tool and analysis that the docs claim is here",
    reason: `The package holds ${counted(tree.withRole("code").length, "source file")} in ${
      listOf(code.languages, 3)
    }.`,
    places: [
      ...largest.slice(0, 3).map(({ entry, length }) => ({ entry, note: `${counted(length, "line")} of code` })),
      ...elsewhere.slice(0, 2),
      ...docs.about(/\b(?:tool|implementation|source code)\b/i),
    ],
  });
}
