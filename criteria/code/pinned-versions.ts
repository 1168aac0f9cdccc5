import { type ArtifactCriterion, type Conclusion, type Defect, fail, notApplicable, pass } from "../detector.ts";
import { OTHER_WORDING } from "../doubts.ts";
import { type Declaration, normalName } from "../facts/dependencies/declared.ts";
import type { Facts } from "../facts/facts.ts";
import { counted, listOf } from "../facts/words.ts";

export const pinnedVersions: ArtifactCriterion = {
  id: "pinned-versions",
  topic: "Code and Environment",
  subtopic: "Code Availability & Management",
  scope: "artifact",
  question: "Are exact versions recorded for the declared dependencies?",
  additional_information: "Packages change, so the same list installs different software a year later.",
  input_needed: "Lockfiles, versions in manifests and docs, session information and prebuilt images.",
  detection_strategy: "Count the declared packages that have an exact version or that a lockfile covers.",
  success_failure_conditions: {
    applies: "Not applicable when no dependencies or language are declared.",
    pass: "A lockfile, dated repository snapshot, sessionInfo output or fixed prebuilt image; or at least 90% of " +
      "declared packages have an exact version, commit, date or vendored copy. With no packages, the language or " +
      "compiler version suffices.",
    fail:
      'Bare names; lower bounds or ranges without a lockfile; "latest"; only the interpreter pinned while packages ' +
      "float.",
  },
  sources: ["ssde", "aaai", "sysart", "eurosys"],
  rests_on: ["docs", "code", "settings"],
  exhaustive: true,
  detect,
  advise: ({ docs, code }) =>
    `In ${docs.readmeName}, give the exact version of ${
      listOf(code.languages, 3) || "the software"
    } and of each package that you used.`,
};

const ENOUGH = 0.9;
const HOW_TO_PIN: Record<string, string> = {
  Python: "`pip freeze` prints them",
  R: "`renv::snapshot()` or `sessionInfo()` records them",
  Julia: "ship Manifest.toml",
  Rust: "ship Cargo.lock",
  JavaScript: "ship package-lock.json",
  Stata: "ship the ado files, since SSC keeps no old versions",
};
/** The interpreter, and tools that only fetch or build. */
const NOT_A_PACKAGE =
  /^(?:python\d?|pip|r|base|r-base|setuptools|wheel|git|curl|wget|make|build-essential|ca-certificates|vim|nano|sudo|unzip|zip|locales|screen|tmux|less|htop|gnupg|tzdata)$/;

function detect({ dependencies: { declared, languages, needs }, docs, tree, study, recipes }: Facts): Conclusion {
  const sessions = [
    ...docs.find(/\b(?:other )?attached (?:base )?packages:/, { code: true }),
    ...tree.named("*session*info*").map((entry) => ({ entry })),
  ];
  const locked = new Set<string>([
    ...declared.filter(({ locked }) => locked).map(({ ecosystem }) => ecosystem),
    ...(sessions.length > 0 ? ["R"] : []),
  ]);
  // A build file often gives only the name of what the docs give with its version: "Boost 1.83".
  const stated = new Set(
    docs.find(
      /\b([a-z][\w+]{1,30})(?: (toolkit|library|sdk))? v?\d{1,3}\.\d{1,3}(?![\d.]*(?:\+| or | and (?:later|above|up)))/i,
      { within: docs.readmes },
    )
      .flatMap(({ match: [, name = "", noun = ""] }) => [name, name + noun].map(normalName)),
  );
  const isFixed = (same: Declaration[]): boolean =>
    same.some(({ exact, ecosystem, name }) =>
      exact || locked.has(ecosystem) || (!Object.hasOwn(HOW_TO_PIN, ecosystem) && stated.has(normalName(name))) ||
      (ecosystem === "Stata" && tree.referable.named(`${name}.ado`).length > 0)
    );
  const packages = [
    ...Map.groupBy(declared.filter(({ name }) => !NOT_A_PACKAGE.test(normalName(name))), ({ name }) => normalName(name))
      .values(),
  ];
  // Rocker's versioned images install R packages from a dated snapshot.
  const snapshot = recipes.find(({ lines }) => lines.some((line) => /^FROM\s+rocker\/[\w-]+:\d+\.\d/i.test(line)));
  if (snapshot) locked.add("R");
  const floating = packages.filter((same) => !isFixed(same)).map(([first]) => first!);
  // A system's packages come in the versions that its release has.
  const libraries = floating.filter(({ ecosystem }) => ecosystem !== "system");
  const [image] = docs.find(/\bdocker (?:pull|run)\b.{0,160}\b[\w-]+\/[\w.-]+(?::(?!latest)[\w.-]+|@sha256:\w+)/, {
    code: true,
  });
  if (image) {
    return pass({
      doubts: ["the image may be another project's, or its tag may move"],
      headline: "names a fixed prebuilt image",
      reason: `${image.entry.path} names a prebuilt image with a fixed tag.`,
      places: [image],
    });
  }
  if (packages.length === 0 && sessions.length === 0) {
    const [versioned] = [
      ...languages.filter(({ exact }) => exact).map(({ hit }) => hit),
      ...declared.filter(({ exact }) => exact),
    ];
    if (versioned && needs.length === 0) {
      return pass({
        doubts: ["the code may use packages that the rules do not trace"],
        headline: "gives the language's version, and declares no packages",
        reason: "No packages are declared, and the language has a version.",
        places: [versioned],
      });
    }
    if (versioned) {
      return fail({
        doubts: [OTHER_WORDING],
        problems: needs.map((need) => ({
          kind: "unpinned-version",
          subject: need.name,
          place: need,
          message: `uses ${need.name}, whose version is given nowhere`,
          fix: `In ${docs.readmeName} or a manifest, give the exact version that you used.`,
          certain: false,
        })),
        byAbsence: true,
        headline: "fixes only the language; its packages have no versions",
        reason: `The language has a version, but ${listOf(needs.map(({ name }) => name))} have none.`,
        places: [versioned, ...needs.slice(0, 2)],
      });
    }
    if (!languages[0]) {
      return notApplicable("No dependencies or language are declared.", {
        doubts: [study.hasCode && docs.guides.length > 0 && "the docs may name software that the rules do not know"],
      });
    }
    return fail({
      doubts: [OTHER_WORDING],
      byAbsence: true,
      headline: `names ${languages[0].language} without an exact version`,
      reason: `The only declared software is ${
        listOf(languages.map(({ language }) => language))
      }, with no exact version.`,
      places: languages.map(({ hit }) => hit),
    });
  }
  const share = packages.length === 0 ? 1 : 1 - floating.length / packages.length;
  const fixed = packages.length - floating.length;
  if (share >= ENOUGH) {
    const lockfile = declared.find(({ locked }) => locked);
    return pass({
      doubts: [
        packages.length <= 3 && "so short a list may be incomplete",
        !declared.some(({ entry, exact, locked }) =>
          entry.folder === "" && entry.role === "settings" && (exact || locked)
        ) &&
        new Set(declared.map(({ entry }) => entry.folder)).size > 1 && "only a subfolder's list fixes versions",
        floating.some(({ entry }) => entry.folder === "") && "the list at the root leaves some versions open",
        !declared.some(({ entry }) => entry.role === "settings") &&
        "the versions were read from text, and not from a manifest",
      ],
      problems: libraries.map((declaration) => unpinned(declaration, { certain: true, minor: true })),
      headline: lockfile ? "locks the versions" : `fixes ${fixed} of ${counted(packages.length, "package")}`,
      reason: sessions.length > 0 && packages.length === 0
        ? "Session information records the versions."
        : `${fixed} of ${
          counted(packages.length, "declared package")
        } have an exact version, or are locked or vendored.`,
      places: [
        ...(lockfile ? [lockfile] : []),
        ...sessions.slice(0, 1),
        ...(snapshot ? [tree.placeOf(snapshot.entry, /^FROM/i)] : []),
        ...declared.filter(({ exact }) => exact).slice(0, 2),
      ],
    });
  }
  const [first] = floating;
  const names = floating.map(({ name }) => name);
  const how = HOW_TO_PIN[first!.ecosystem];
  return fail({
    doubts: [
      share >= 0.6 && "most versions are fixed, and the rest may be given elsewhere",
      floating.length === 1 && "only one package lacks a version",
    ],
    problems: (libraries[0] ? libraries : floating).map((declaration) =>
      unpinned(declaration, { certain: share < 0.6 && floating.length > 1 })
    ),
    byAbsence: true,
    headline: `gives no exact version for ${listOf(names, 3)}`,
    reason: `Only ${fixed} of ${
      counted(packages.length, "declared package")
    } have an exact version, and 90% should. No lockfile covers ${listOf(names, 6)}.`,
    suggestion: `In ${first!.entry.path}, give the exact versions that you used for ${listOf(names, 8)}${
      how ? ` (${how})` : ""
    }.`,
    places: floating.map((declaration) => ({ ...declaration, note: `${declaration.name} has no exact version` })),
  });
}

function unpinned(declaration: Declaration, weight: Pick<Defect, "certain" | "minor">): Defect {
  const { name, ecosystem, entry } = declaration;
  const how = HOW_TO_PIN[ecosystem];
  return {
    kind: "unpinned-version",
    subject: name,
    place: declaration,
    message: `gives no exact version for ${name}`,
    fix: `In ${entry.path}, give the exact version that you used${how ? ` (${how})` : ""}.`,
    ...weight,
  };
}
