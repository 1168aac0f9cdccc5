import { type ArtifactCriterion, type Conclusion, notApplicable, pass } from "../detector.ts";
import { brokenReferences } from "../facts/docs/broken-references.ts";
import type { Facts } from "../facts/facts.ts";
import { baseName } from "../../core/package/names.ts";
import { isAddress } from "../facts/paths.ts";
import { counted, listOf, uniqueBy } from "../facts/words.ts";
import { emptySubmodules } from "../facts/submodules.ts";
import { failWith, type PlacedDefect, runProblemsOf } from "../run-problems.ts";

export const noBrokenReferences: ArtifactCriterion = {
  id: "no-broken-references",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Do the files that the docs and workflow refer to exist?",
  additional_information:
    "A renamed script stops a reviewer at the first command. Letter case matters on Linux even where it did not " +
    "on the author's machine.",
  input_needed:
    "Relative links, documented commands, file names in the docs, local imports and includes, symlinks and " +
    "submodules.",
  detection_strategy:
    "Resolve each reference from its working folder, and excuse those that a step produces or that the docs " +
    "declare external.",
  success_failure_conditions: {
    applies: "Not applicable when nothing refers to a local file.",
    pass:
      "Every literally named local script, module, configuration, document or relative link resolves, is produced " +
      "by a step, or is declared external or omitted.",
    fail:
      "A renamed or missing script; wrong letter case; an empty submodule; a dangling symlink. Ignore placeholders " +
      "and comments. Missing datasets, weights and absolute paths belong to their own criteria.",
  },
  sources: ["acm", "eurosys", "dcas"],
  rests_on: ["docs", "code", "settings", "files"],
  exhaustive: true,
  stops_runs: true,
  run_problems: ["missing-script", "missing-module", "missing-function", "missing-file", "wrong-case", "wrong-folder"],
  fixed_by: "paths",
  detect,
  advise: ({ docs }) =>
    `Check that every file that ${docs.readmeName} and the scripts name is in the package, under exactly that name.`,
};

const NEAR_LINES = 6;

function detect(facts: Facts): Conclusion {
  const { links, mentions, dryRun, accesses } = facts;
  const submodules = emptySubmodules(facts.tree).map(({ folder }) => baseName(folder));
  // A passage that speaks of an empty submodule most likely names that submodule's files.
  const isOfSubmodule = ({ place: { entry, line = 1 } }: PlacedDefect): boolean =>
    entry.role === "doc" &&
    facts.tree.lines(entry).slice(Math.max(0, line - NEAR_LINES), line + NEAR_LINES).some((text) =>
      submodules.some((name) => text.includes(`\`${name}`))
    );
  const all = [...runProblemsOf(noBrokenReferences.id, facts), ...brokenReferences(facts)].filter((problem) =>
    !isOfSubmodule(problem)
  );
  // Prose names the same absent script that a command runs, or names it many times.
  const problems = uniqueBy(
    all.sort((a, b) => Number(a.minor ?? false) - Number(b.minor ?? false) || Number(b.certain) - Number(a.certain)),
    ({ subject, place }) => `${baseName(subject)} ${place.entry.role === "doc" || place.entry.path}`,
  );
  const broken = problems.filter(({ minor }) => !minor);
  if (broken.length > 0) {
    return failWith(problems, {
      reason: `${counted(broken.length, "reference does", "references do")} not resolve: ${
        listOf(broken.map(({ subject, place }) => `${subject} in ${place.entry.path}`))
      }.`,
    });
  }
  const resolved = [
    ...links.filter(({ target }) => !isAddress(target) && !target.startsWith("#")),
    ...mentions.filter(({ files, folder }) => files.length > 0 || folder !== undefined),
    ...uniqueBy(
      dryRun.runs.flatMap(({ loads }) => loads).filter(({ entry, loaded }) => entry !== loaded),
      ({ entry, line }) => `${line} ${entry.path}`,
    ),
  ];
  if (problems.length === 0 && resolved.length === 0 && accesses.length === 0) {
    return notApplicable("Nothing refers to a local file.", {
      doubts: ["the docs or the code may name files in a way that the rules do not follow"],
    });
  }
  // A file tree opens with the name of the package's own folder.
  const unresolved = mentions.filter(({ files, folder, written, passage }) =>
    files.length === 0 && folder === undefined && !(passage.kind === "code" && /^[^/]+\/$/.test(passage.text)) &&
    /\w{3}\/$|\.(?:py|r|sh|do|m|ipynb|md|pdf|ya?ml)$/i.test(written)
  );
  return pass({
    problems,
    doubts: ["prose and code can name a file in more ways than rules follow"],
    headline: unresolved[0]
      ? `names ${unresolved[0].written}, which is absent but may be an output or external`
      : "names only files that exist; check those that the code builds as it runs",
    reason: `Followed ${
      counted(resolved.length, "link, named file or import", "links, named files and imports")
    }, and each resolves, is produced by a step, or is declared external.`,
    places: [...unresolved.slice(0, 4), ...resolved.slice(0, 2)],
  });
}
