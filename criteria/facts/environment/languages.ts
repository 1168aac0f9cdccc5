/** The versions of Python, R and Julia that a package gives, and where they disagree. */
import { instructionsOf } from "../dry-run/containers.ts";
import { DOCKERFILE } from "../code/recipes.ts";
import { compareVersions } from "../programs/python/versions.ts";
import type { Entry, Place } from "../tree.ts";
import type { EnvironmentInputs, Obstacle } from "./obstacle.ts";

export interface LanguageVersion extends Place {
  language: string;
  /** The major and minor version. Patch releases seldom differ in what they run. */
  version: string;
  /** The docs allow later ones too. */
  orLater?: boolean;
}

const IN_DOCS =
  /(?<![\w./-])(Python|python|R|Julia|julia)[ `*(:=-]{0,4}(?:version[ :]{0,2}|v\.? ?)?(>=? ?|≥ ?)?([1-4]\.\d{1,2})(?!\d)(?:\.[\dx]{1,2})?(\+|[`*)]{0,3} ?(?:[-–,/]|or|and|to|through) ?(?:later|higher|newer|above|greater|up|\d))?/;
const IN_FILES: readonly (readonly [language: string, name: RegExp, version: RegExp])[] = [
  ["R", /^renv\.lock$/, /"R": ?\{\s*"Version": ?"(\d\.\d+)/],
  ["Julia", /^Manifest\.toml$/, /^julia_version = "(\d\.\d+)/m],
  ["Python", /\.ya?ml$/, /^[ \t]*- python ?==? ?(\d\.\d+)/m],
  ["Python", /^\.python-version$/, /^(\d\.\d+)/],
];
const IMAGES: Record<string, RegExp> = {
  Python: /(?:^|[ /])python:(\d\.\d+)/,
  R: /(?:r-base|rocker\/[\w-]+):(\d\.\d+)/,
  Julia: /(?:^|[ /])julia:(\d\.\d+)/,
};

/** The README's come first. `manifests` are those that a reader may install. */
export function languageVersions({ tree, docs }: EnvironmentInputs, manifests: readonly Entry[]): LanguageVersion[] {
  const inDocs = docs.find(IN_DOCS, { code: true, within: docs.readmes, most: 50 }).map((
    { entry, line, match, sentence },
  ) => ({
    entry,
    line,
    language: match[1]![0]!.toUpperCase() + match[1]!.slice(1),
    version: match[3]!,
    orLater: Boolean(match[2] ?? match[4]) || /at least|minimum/i.test(sentence),
  }));
  const inFiles = [...manifests, ...tree.settings(/^\.python-version$/).slice(0, 1)].flatMap(
    (entry): LanguageVersion[] => {
      if (DOCKERFILE.test(entry.name)) {
        const from = instructionsOf(entry, tree).findLast(({ verb }) => verb === "FROM");
        return Object.entries(IMAGES).flatMap(([language, image]) => {
          const version = image.exec(from?.text ?? "")?.[1];
          return version ? [{ entry, line: from!.line, language, version }] : [];
        });
      }
      return IN_FILES.filter(([, name]) => name.test(entry.name)).flatMap(([language, , pattern]) => {
        const [text, version] = pattern.exec(tree.content(entry)) ?? [];
        return version ? [{ ...tree.placeOf(entry, text!.split("\n").at(-1)!), language, version }] : [];
      });
    },
  );
  return [...inDocs, ...inFiles];
}

/** A package with several environments for one language may well mean them to differ. */
export function* disagreements(versions: readonly LanguageVersion[]): Generator<Obstacle> {
  for (
    const [language, all] of Map.groupBy(versions.filter(({ entry }) => entry.folder === ""), (each) => each.language)
  ) {
    const inDocs = all.filter(({ entry }) => entry.role === "doc");
    const inFiles = all.filter(({ entry }) => entry.role !== "doc");
    const kinds = new Set(inFiles.map(({ entry }) => DOCKERFILE.test(entry.name) || entry.ending));
    const said = inDocs.length > 0 ? inDocs : inFiles.slice(0, 1);
    const other = inFiles.find(({ version }) =>
      !said.some((each) => each.version === version || (each.orLater && compareVersions(version, each.version) > 0))
    );
    if (!other || kinds.size < inFiles.length) continue;
    yield {
      kind: "versions-disagree",
      subject: language,
      place: said[0]!,
      message: `gives ${language} ${said[0]!.version}, but ${other.entry.path} has ${language} ${other.version}`,
      fix: `Give the version of ${language} that made the paper's results in both places.`,
      certain: true,
      mayPass: true,
    };
  }
}
