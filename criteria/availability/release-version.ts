import { type ArtifactCriterion, type Conclusion, fail, pass } from "../detector.ts";
import { isReadme } from "../facts/docs/docs.ts";
import { OTHER_WORDING } from "../doubts.ts";
import type { Facts } from "../facts/facts.ts";
import { depthOf } from "../facts/tree.ts";
import { anyOf, shorten } from "../facts/words.ts";
import { mayBeSaid } from "../unsaid.ts";

export const releaseVersion: ArtifactCriterion = {
  id: "release-version",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "artifact",
  question: "Do the files identify which release of the package this is?",
  additional_information: "A version lets a reader tell whether they hold the files that the paper used.",
  input_needed: "Citation metadata, build manifests, changelogs, and version statements in the docs.",
  detection_strategy:
    "Read the version of the package itself from metadata or prose, and ignore those of its dependencies.",
  success_failure_conditions: {
    applies: "Always.",
    pass: "A version number, tag, commit hash or release date for the package itself appears in the docs, citation " +
      "metadata, build manifest or a changelog entry.",
    fail:
      'Only dependency versions, a copyright year or the paper\'s date; "latest"; a branch name; 0.0.0 or SNAPSHOT ' +
      "versions; a DOI alone.",
  },
  sources: ["fair4rs", "joss", "eurosys"],
  rests_on: ["docs", "settings"],
  at_deposit: true,
  detect,
  advise: ({ docs, tree }) =>
    `Add "Version 1.0.0 (<date>)" under the title of ${docs.readmeName}${
      tree.at("CITATION.cff") ? ", or a version field to CITATION.cff" : ""
    }, and tag that commit.`,
};

const VERSION_FIELD =
  /^\s{0,4}"?(?:version|date-released|softwareVersion)"?\s*(?::=|[:=])\s*["']?v?(\d[\w.+-]*)|^\s*(?:setup\(.*)?version\s*=\s*["'](\d[\w.+-]*)/i;
const NO_RELEASE = /^0(?:\.0)+$|SNAPSHOT/i;
const DATE =
  /(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?,? (?:\d\d?(?:st|nd|rd|th)?,? )?\d{4})/
    .source;
const STATED = anyOf(
  /\b(?:this|current|artifact|artefact|this package|repository|code|dataset) (?:is )?(?:version|release)\W{0,6}(?:is )?v?\d+\.\d+/,
  /^[\W_]*(?:version|release)[\s*_:]{1,6}v?\d+(?:\.\d+)*[\s*_]*(?:$|[,(–-]|\. )/,
  new RegExp(
    `(?:^[\\W_]*(?:date|released?|version)|\\b(?:this version|last (?:updated?|modified|revised)|release date|released on|creation date|date created|created on))[\\s*_:(]{1,6}(?:on )?${DATE}|${DATE} version\\b`,
  ),
  /\bthis is (?:version |release |v)\d+\.\d+|\b(?:version |release |v)\d+\.\d[\d.]{0,8} of (?:the|this|our) (?:replication )?(?:package|artifact|artefact|repository|code)\b/,
  /\b(?:archived|deposited)\b.{0,120}\((?:version |release |v)\d+\.\d+/,
  /\b(?:git tag|tagged(?: as)?|release tag)\W{1,4}v?\d[\w.]*|shields\.io\/badge\/(?:version|release)-v?\d/,
  /\b(?:artifacts?|artefacts?|this (?:repo\w*|package))\b.{0,120}\/releases\/tag\/\S+/,
);
/** Whatever its words, a release has a date or a number. */
const MAY_DATE = new RegExp(`${DATE}|\\bv\\d|\\d\\.\\d of (?:the|this|our)\\b|\\b\\d\\d?\\. \\w{3,9} \\d{4}`, "i");
const LOG_ENTRY = new RegExp(`^[\\W_]{0,40}(?:[\\w.]{1,60} )?(?:v?\\d+\\.\\d+|${DATE})`, "i");

function detect({ docs, tree }: Facts): Conclusion {
  const manifests = [
    ...tree.settings(
      /^(?:codemeta\.json|\.zenodo\.json|DESCRIPTION|pyproject\.toml|setup\.cfg|Cargo\.toml|Project\.toml|package\.json|build\.(?:gradle|sbt)|pom\.xml|.*\.cabal)$/,
    ),
    ...tree.named("CITATION.cff"),
    ...tree.named("setup.py"),
  ];
  const declared = manifests.filter(({ role }) => role !== "aside").flatMap((entry) => {
    const lines = tree.lines(entry);
    const index = entry.name === "pom.xml"
      ? ownMavenVersion(lines)
      : lines.findIndex((line) => VERSION_FIELD.test(line));
    const [, plain, quoted] = VERSION_FIELD.exec(lines[index] ?? "") ?? /(\d[\w.+-]*)/.exec(lines[index] ?? "") ?? [];
    const version = plain ?? quoted;
    return version && !NO_RELEASE.test(version) ? [{ entry, line: index + 1, version }] : [];
  });
  const atRoot = declared.filter(({ entry }) => entry.folder === "");
  const rootDocs = docs.guides.filter(({ entry }) =>
    entry.folder === "" && entry.role === "doc" && (entry.file.form === "text" || isReadme(entry))
  );
  const cited = docs.find(/^version\s*=\s*\{?v?\d[\w.]*/, { code: true, within: rootDocs }).filter(({ passage }) =>
    /cit/i.test(passage.section)
  );
  const stated = [...cited, ...docs.find(STATED, { within: rootDocs })].filter(({ passage }) =>
    !/requir|depend|software|data|source/i.test(passage.section)
  );
  const logged = docs.find(LOG_ENTRY, {
    within: rootDocs,
  })
    .filter(({ entry, passage }) =>
      /^(?:change|news|history|release)/i.test(entry.name) ||
      /\b(?:change ?log|history|releases?|versions|news|updates)\b/i.test(passage.section)
    );
  const inVersionFile = tree.entries.filter(({ path }) => /^VERSION(?:\.txt)?$/i.test(path)).flatMap((entry) => {
    const { line } = tree.placeOf(entry, /\d/);
    const version = line && tree.lines(entry)[line - 1]!.trim();
    return version && !NO_RELEASE.test(version) ? [{ entry, line, version }] : [];
  });
  // A lone component is the package; one of several is not.
  const ofComponent = declared.length === 1 && depthOf(declared[0]!.entry) === 1 ? declared : [];
  const inProse = [...stated, ...logged].map((hit) => ({ ...hit, version: hit.match[0].replace(/^\W+/, "") }));
  const [first] = [...atRoot, ...inProse, ...inVersionFile, ...ofComponent];
  if (first) {
    const version = shorten(first.version);
    return pass({
      doubts: [atRoot.length === 0 && "the version may be of something other than the package"],
      headline: `gives the release as "${version}"`,
      reason: `${first.entry.path} identifies this release ("${version}").`,
      places: [first, ...stated.slice(0, 2)],
    });
  }
  const nearMisses = [
    ...declared,
    ...docs.find(/\/releases\/tag\/\S+|\bcommit\W{1,4}[\da-f]{7,40}\b/, { within: rootDocs }),
  ];
  return fail({
    doubts: [
      nearMisses.length > 0 && "a version that is given may be the package's own",
      docs.find(MAY_DATE, { within: rootDocs, most: 1 }).length > 0 ? OTHER_WORDING : mayBeSaid(
        docs,
        "release, released, tagged, edition, revision, snapshot, frozen, camera ready, this version, this is version",
      ),
    ],
    byAbsence: true,
    headline: nearMisses.length > 0
      ? "gives a version, but seemingly not of the package as a whole"
      : "gives no version or release date for the package",
    reason:
      `Searched ${docs.scope}, citation metadata, manifests and changelogs for a version, tag, commit or release date of the package itself, and found none.`,
    places: nearMisses.length > 0 ? nearMisses.slice(0, 3) : docs.searched(),
  });
}

/** The project's own `<version>` comes before its dependencies, and outside its `<parent>`. */
function ownMavenVersion(lines: readonly string[]): number {
  let inParent = false;
  for (const [index, line] of lines.entries()) {
    if (/<(?:dependencies|build)>/.test(line)) break;
    if (/<\/?parent>/.test(line)) inParent = line.includes("<parent>") && !line.includes("</parent>");
    else if (!inParent && /^\s*<version>/.test(line)) return index;
  }
  return -1;
}
