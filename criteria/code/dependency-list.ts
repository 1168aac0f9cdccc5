import { type ArtifactCriterion, type Conclusion, type Defect, fail, NO_CODE, pass } from "../detector.ts";
import { OTHER_WORDING } from "../doubts.ts";
import { type Declaration, normalName } from "../facts/dependencies/declared.ts";
import { BRINGS } from "../facts/dependencies/brings.ts";
import type { Need } from "../facts/dependencies/needs.ts";
import { isSetup } from "../facts/code/invocation.ts";
import { isMaster } from "../facts/dry-run/steps.ts";
import { isInside } from "../facts/paths.ts";
import type { Facts } from "../facts/facts.ts";
import { counted, listOf } from "../facts/words.ts";
import { mayBeSaid } from "../unsaid.ts";

export const dependencyList: ArtifactCriterion = {
  id: "dependency-list",
  topic: "Code and Environment",
  subtopic: "Code Availability & Management",
  scope: "artifact",
  question: "Is the software that the code needs declared?",
  additional_information: "One undeclared package is enough to stop a run on a clean machine.",
  input_needed: "The workflow's imports; manifests, container recipes, install scripts and lists in the docs.",
  detection_strategy:
    "Compare each third-party import with the declared packages and what they pull in, language by language.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass:
      "A manifest, build file, container recipe, install script or docs list covers every third-party package the " +
      "workflow imports; packages pulled in by listed ones count. With no such packages, naming the language " +
      "suffices. Versions are not judged.",
    fail:
      'Imports or library calls only; a list ending in "etc."; an imported package undeclared; one of two languages ' +
      "uncovered.",
  },
  sources: ["pwc", "ssde", "eurosys", "joss", "fair4rs"],
  rests_on: ["docs", "code", "settings"],
  exhaustive: true,
  stops_runs: true,
  fixed_by: "manifest",
  detect,
  advise: ({ docs, code }) =>
    `In ${docs.readmeName}, name ${
      listOf(code.languages, 3)
    } and every package that the code loads, each with the version that you used.`,
};

const USUAL_MANIFEST: Record<string, string> = {
  Python: "requirements.txt",
  R: "renv.lock (run `renv::snapshot()`)",
  Julia: "Project.toml",
  Java: "pom.xml",
  JavaScript: "package.json",
  Rust: "Cargo.toml",
};
/** Languages whose imports are read, so that finding none means that there are none. */
const TRACED = /^(?:Python|R|Stata|MATLAB|Julia|Java|JavaScript|C\/C\+\+|Rust|shell)$/;

function detect(facts: Facts): Conclusion {
  const { study, dependencies: { needs, declared, undeclared, languages }, docs, code, tree, dryRun } = facts;
  if (!study.hasCode) return NO_CODE;
  const [first] = undeclared;
  // Nearly every scientific Python library brings these, and what an unfamiliar one brings cannot be looked up offline.
  // What pandas loads by itself comes with many libraries, and with Anaconda.
  const mayComeAlong = undeclared.every(({ by }) => by) ||
    undeclared.every(({ name, by }) => by || /^(?:numpy|scipy|pandas)$/.test(name)) &&
      declared.some(({ name, ecosystem }) =>
        ecosystem === "Python" && !/^(?:python|pip)$/.test(name) && !BRINGS.has(normalName(name)) &&
        !/^(?:numpy|tqdm|pyyaml|pillow)$/.test(name)
      );
  const kinOf = (need: Need): Declaration[] => declared.filter(({ ecosystem }) => ecosystem === need.ecosystem);
  // The nearest list, and never an analysis script that happens to install one thing.
  const listFor = (need: Need): string | undefined => {
    const isAbove = ({ entry }: Declaration): boolean => isInside(need.entry.path, entry.folder);
    const kin = kinOf(need).sort((a, b) =>
      Number(isAbove(b)) - Number(isAbove(a)) || (isAbove(a) ? b.entry.folder.length - a.entry.folder.length : 0)
    );
    const isList = (declaration: Declaration): boolean => {
      const { entry } = declaration;
      if (entry.role === "doc") return isAbove(declaration);
      return entry.role !== "code" || entry === need.entry || isSetup(entry.name) || isMaster(entry);
    };
    return (kin.find(({ entry, locked }) => entry.role === "settings" && !locked) ?? kin.find(isList))?.entry.path;
  };
  const messageOn = (need: Need, list = listFor(need)): string =>
    `${verbFor(need)} ${need.name}${need.by ? ` for ${need.by}` : ""}, which ${
      list ? `${list} lacks` : "nothing declares"
    }`;
  const problemWith = (need: Need, certain: boolean): Defect => ({
    kind: "undeclared-dependency",
    subject: need.name,
    place: need,
    message: messageOn(need),
    fix: `List ${need.name} in ${listFor(need) ?? USUAL_MANIFEST[need.ecosystem] ?? docs.readmeName}${
      need.mayBeOwn ? ", or add it to the package if it is a file of your own" : ""
    }.`,
    certain,
    step: dryRun.runs.find(({ step, loads }) => step?.number && loads.some(({ loaded }) => loaded === need.entry))?.step
      ?.number,
  });
  if (first && mayComeAlong) {
    const names = listOf(undeclared.map(({ name }) => name));
    return pass({
      doubts: ["what a declared library pulls in cannot be looked up offline"],
      problems: undeclared.map((need) => ({ ...problemWith(need, false), minor: true })),
      headline: `${verbFor(first)} ${names}, which is not declared but may come with a declared package`,
      reason: `Every import is declared but ${names}, which a declared scientific library probably pulls in.`,
      suggestion: `Declare ${names} too, so that the list does not rely on another package's.`,
      places: [...undeclared, ...declared.slice(0, 1)],
    });
  }
  if (first) {
    const [kin, list] = [kinOf(first), listFor(first)];
    const names = undeclared.map(({ name }) => name);
    const imported = undeclared.filter(({ ecosystem, by }) =>
      !by && /^(?:Python|R|Julia|JavaScript|Stata)$/.test(ecosystem)
    );
    const ofFirst = listOf(
      undeclared.filter(({ ecosystem }) => ecosystem === first.ecosystem).map(({ name }) => name),
      12,
    );
    const others = undeclared.filter(({ ecosystem }) => ecosystem !== first.ecosystem).map(({ name }) => name);
    // One or two may come with a listed package, in a way that is not known here.
    const certain = (imported.length > 2 && (kin.length < 3 || first.ecosystem === "R")) ||
      (imported.length > 0 && kin.every(({ name }) => BRINGS.has(normalName(name)) || name === "numpy"));
    return fail({
      byAbsence: true,
      doubts: [
        !certain &&
        (imported.length > 0 ? "it may come with a package that is declared" : "it may be declared under another name"),
        certain && undeclared.length <= 20 && undeclared.every(({ name, names }) =>
          mayBeSaid(
            docs,
            name,
            ...names.filter((each) => !each.includes("*")),
          )
        ) && OTHER_WORDING,
      ],
      problems: undeclared.map((need) => problemWith(need, certain && imported.includes(need))),
      headline: messageOn(first) + (names.length > 1 ? ` (and ${names.length - 1} more)` : ""),
      reason: `The workflow uses ${counted(needs.length, "third-party package")}, and ${undeclared.length} ${
        undeclared.length === 1 ? "is" : "are"
      } in no manifest, install script or list in the docs: ${listOf(names, 8)}.`,
      suggestion: `List ${ofFirst} in ${list ?? USUAL_MANIFEST[first.ecosystem] ?? docs.readmeName}.${
        others.length > 0 ? ` Declare ${listOf(others, 8)} too.` : ""
      }`,
      places: [
        ...undeclared.slice(0, 4).map((need) => ({ ...need, note: `uses ${need.name}, which is not declared` })),
        ...kin.slice(0, 1).map((declaration) => ({
          ...declaration,
          note: `declares ${listOf(kin.map(({ name }) => name), 12)}`,
        })),
      ],
    });
  }
  const buildFiles = tree.settings(
    /^(?:CMakeLists\.txt|Cargo\.toml|pom\.xml|build\.gradle|package\.json|dune-project|.*\.(?:cabal|opam))$|dockerfile/i,
  ).map((entry) => ({ entry }));
  const evidence = [
    ...declared.filter(({ line }) => line).slice(0, 2),
    ...declared.slice(0, 1),
    ...languages.map(({ hit }) => hit),
    ...buildFiles,
  ];
  if (evidence.length === 0) {
    return fail({
      doubts: [OTHER_WORDING],
      byAbsence: true,
      headline: `does not say that the code needs ${code.languages[0]}`,
      reason:
        `The code uses no third-party package that could be traced, but ${docs.scope} does not name its language either.`,
      places: docs.searched(),
    });
  }
  return pass({
    doubts: [
      !TRACED.test(code.languages[0]!)
        ? `the rules do not trace what ${code.languages[0]} code imports`
        : needs.length <= 2 && "so few packages were traced that some may have been missed",
      !declared.some(({ entry }) => entry.role === "settings") &&
      "the list was read from text, and not from a manifest",
    ],
    headline: needs.length > 0
      ? `declares ${needs[2] ? "all" : "the"} ${counted(needs.length, "package")} that the workflow uses`
      : "names the software; no third-party package was traced",
    reason: needs.length > 0
      ? `Each third-party package that the workflow uses is declared, or comes with one that is: ${
        listOf(needs.map(({ name }) => name), 6)
      }.`
      : "No third-party package was traced in the workflow, and its language is named.",
    places: evidence,
  });
}

function verbFor({ ecosystem, by }: Need): string {
  return ecosystem === "R" ? "loads" : by || /Stata|MATLAB|system/.test(ecosystem) ? "needs" : "imports";
}
