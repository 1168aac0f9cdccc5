/** What stops pip on a list of requirements. */
import { distance } from "fastest-levenshtein";
import { BRINGS } from "../dependencies/brings.ts";
import { normalName } from "../dependencies/declared.ts";
import { STANDARD_LIBRARY } from "../dependencies/standard.ts";
import type { Docs } from "../docs/docs.ts";
import { isPlaceholderPath } from "../dry-run/machine-paths.ts";
import { ROOT } from "../dry-run/machine.ts";
import { cached } from "../lookups.ts";
import { isAbsolute, isAddress, joinPath } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { shorten } from "../words.ts";
import type { Install, Python } from "./installs.ts";
import { MEANT_ON_PYPI, NOT_FROM_PYPI, RETIRED_LATELY, STANDARD_ON_PYPI, SYSTEM_ON_PYPI } from "./known-names.ts";
import { type EnvironmentInputs, type Obstacle, onAuthorsDisk } from "./obstacle.ts";
import { allows, conflictsAmong, conflictsWithPython, type Wanted } from "./pins.ts";
import { linesOf, type Listed, pinOf, requirementOf } from "./requirements.ts";

/** The circumstances in which a list is installed. */
export interface PipContext extends EnvironmentInputs {
  install?: Install;
  python?: Python;
  /** Every version of Python that the package speaks of. */
  pythons: readonly Python[];
  /** Whether something else may have put a package there first, so that pip need not fetch it. */
  mayHave(name: string): boolean;
}

const STANDARD = new Set([...STANDARD_LIBRARY.Python].map(normalName));
const NAMES_AN_INDEX = /^(?:-[if]|--(?:(?:extra-)?index(?:-url)?|find-links|torch-backend))(?:=|$)/;
const MAX_INCLUDED = 20;
const MAX_COMPARED = 40;

export function* pipObstacles(given: readonly Listed[], context: PipContext): Generator<Obstacle> {
  const { tree, install } = context;
  const options = [...install?.setup.args ?? []];
  const wanted: Wanted[] = [];
  const included = new Set<Entry>(given.map(({ entry }) => entry));
  const lines = [...given];
  for (const listed of lines) {
    const requirement = requirementOf(listed.text);
    if (requirement.form === "invalid") yield unparsable(listed, requirement.isLegacy);
    else if (requirement.form === "location") yield* locationObstacles(listed, requirement, context);
    else if (requirement.form === "named") {
      // A marker may keep the line from applying at all.
      if (!requirement.hasMarker) wanted.push({ entry: listed.entry, line: listed.line, ...requirement });
    } else {
      const { option, value } = requirement;
      options.push(option);
      if (!/^(?:-[rc]|--requirement|--constraint)$/.test(option) || isAddress(value) || value.includes("$")) continue;
      const path = joinPath(listed.entry.folder, value.replace(/^file:|["']/g, ""));
      const list = tree.at(path);
      if (!list) yield absentPart(listed, path);
      else if (/^--?r/.test(option) && !included.has(list) && included.size < MAX_INCLUDED) {
        included.add(list);
        lines.push(...linesOf(list, tree));
      }
    }
  }
  const variables = [...install?.setup.context.environment.keys() ?? []];
  const hasIndex = options.some((word) => NAMES_AN_INDEX.test(word)) ||
    variables.some((name) => /^(?:PIP|UV)_/.test(name));
  const listed = new Set(wanted.map(({ name }) => name));
  const unlisted = context.dependencies.needs.filter(({ ecosystem, names }) =>
    ecosystem === "Python" && !names.some((name) => listed.has(normalName(name)))
  ).slice(0, MAX_COMPARED).map(({ name }) => normalName(name));
  for (const each of wanted) {
    const obstacle = nameObstacle(each) ?? (hasIndex ? undefined : localVersion(each, context)) ??
      otherSystem(each, context) ?? misspelling(each, unlisted, context);
    if (obstacle) yield { ...obstacle, certain: obstacle.certain && !context.mayHave(each.name) };
  }
  if (!options.some((word) => /^--(?:no-dep|use-deprecated)/.test(word))) yield* conflictsAmong(wanted);
  for (const obstacle of conflictsWithPython(wanted, context.python, context.pythons)) {
    yield { ...obstacle, certain: obstacle.certain && !context.mayHave(obstacle.subject) };
  }
}

function unparsable(place: Listed, isLegacy: boolean): Obstacle {
  const { text } = place;
  const [, name, version] = /^([\w.-]+)(?: ?= ?|\s+)(\d[\w.+]*)(?:=\w+)?$/.exec(text) ?? [];
  return {
    kind: "broken-manifest",
    subject: shorten(text),
    place,
    message: `has "${shorten(text)}", which pip ${isLegacy ? "24.1 and later " : ""}cannot read`,
    fix: name && name.toLowerCase() !== "python"
      ? `Write it as ${name}==${version}.`
      : "Give one package a line, as name==version, and make all else a comment.",
    certain: !isLegacy,
  };
}

export function absentPart({ entry, line }: Pick<Listed, "entry" | "line">, path: string): Obstacle {
  return {
    kind: "missing-manifest",
    subject: path,
    place: { entry, line },
    message: `needs ${shorten(path, 100)}, which is not in the package`,
    fix: `Add it to the package, or take it out of ${entry.path}.`,
    certain: true,
    absent: path,
  };
}

function* locationObstacles(
  place: Listed,
  { name, location }: { name?: string; location: string },
  { tree, dryRun, install }: PipContext,
): Generator<Obstacle> {
  if (/[$*{]/.test(location)) return;
  const path = location.replace(/^(?:git\+)?file:(?:\/\/)?/, "").split(/[#[ ]/, 1)[0]!;
  const subject = name ?? path.split(/[/\\]/).findLast(Boolean) ?? path;
  if (/^(?:git\+)?git:\/\/github\.com/.test(location) || /^(?:git\+)?(?:ssh:|git@)/.test(location)) {
    const needsKey = !location.includes("git://");
    yield {
      kind: "unreachable-requirement",
      subject,
      place,
      message: `fetches ${subject} ${needsKey ? "over SSH, which needs a key" : "by git://, which GitHub has closed"}`,
      fix: "Start its address with git+https://.",
      certain: !needsKey,
    };
  } else if (isAddress(path) || path.startsWith("git+")) return;
  else if (isAbsolute(path)) {
    if (dryRun.isInImage(path) || path.startsWith(ROOT)) return;
    const fix = `In ${place.entry.path}, write each such line as name==version, as \`pip list --format=freeze\` does.`;
    yield {
      ...onAuthorsDisk(place, subject, shorten(path), fix),
      certain: place.entry.role !== "doc" && !isPlaceholderPath(path),
    };
  } else if (place.entry !== install?.setup.entry) {
    // pip starts a path from the working folder, and conda from the list's own.
    const paths = [place.entry.folder, "", install?.setup.context.folder ?? ""].map((base) => joinPath(base, path));
    if (paths.some((each) => tree.has(each) || dryRun.shipped.has(each) || dryRun.shipped.isUnseen(each))) return;
    const mayBeFetched = dryRun.explanations.passagesNaming(subject).length > 0 || paths[0]!.startsWith("..") ||
      dryRun.events.some(({ action }) => action === "download");
    yield { ...absentPart(place, paths[0]!), certain: !mayBeFetched };
  }
}

function nameObstacle(wanted: Wanted): Obstacle | undefined {
  const { name, range } = wanted;
  const common = { kind: "uninstallable-name", subject: name, place: wanted, certain: true };
  const meant = MEANT_ON_PYPI.get(name);
  const stillInstalls = RETIRED_LATELY.has(name) && range !== "" &&
    (name === "sklearn" ? allows(range, "0.0") : !allows(range, "2.12.0"));
  if (meant && !stillInstalls) {
    return {
      ...common,
      message: `asks for ${name}, which pip cannot install; the package is named ${meant}`,
      fix: `Ask for ${meant} in place of ${name}.`,
      // An old Python gets an old release.
      certain: name !== "tensorflow-gpu",
    };
  }
  const isStandard = STANDARD.has(name) && !STANDARD_ON_PYPI.has(name);
  if (!isStandard && !NOT_FROM_PYPI.has(name)) return undefined;
  const origin = name === "python"
    ? "is no package"
    : NOT_FROM_PYPI.has(name)
    ? "came with the authors' system or conda"
    : "is part of Python";
  return {
    ...common,
    message: `asks for ${name}, which ${origin}, so pip cannot install it`,
    fix: `Take ${name} out.`,
  };
}

const namesAnIndex = cached(
  (docs: Docs) =>
    docs.find(/index-url|find-links|download\.pytorch\.org|\bPIP_[A-Z]/, { code: true, most: 1 }).length > 0,
  new WeakMap(),
);

/** PyPI takes no version with a `+`. Such builds lie on their makers' own index. */
function localVersion(wanted: Wanted, { docs }: PipContext): Obstacle | undefined {
  const { name, range } = wanted;
  const [release, build] = pinOf(range)?.split("+") ?? [];
  if (!build) return undefined;
  const index = /^torch(?:vision|audio)?$/.test(name) && /^(?:cu\d+|cpu|rocm[\d.]+)$/.test(build)
    ? `https://download.pytorch.org/whl/${build}`
    : "ADDRESS";
  return {
    kind: "uninstallable-name",
    subject: name,
    place: wanted,
    message: `pins ${name}${range}, a build that PyPI lacks, and names no other index`,
    fix: `Add \`--extra-index-url ${index}\`, or pin ${name}==${release}.`,
    certain: !namesAnIndex(docs),
  };
}

function otherSystem(wanted: Wanted, { docs }: PipContext): Obstacle | undefined {
  const system = SYSTEM_ON_PYPI.get(wanted.name);
  return system === undefined ? undefined : {
    ...forOneSystem(system, docs),
    subject: wanted.name,
    place: wanted,
    message: `asks for ${wanted.name}, which installs on ${system} alone`,
    fix: `Take it out, or add \`; sys_platform == "${system === "Windows" ? "win32" : "darwin"}"\` to its line.`,
  };
}

const SYSTEM_NAMES: Record<string, RegExp> = {
  Linux: /\b(?:linux|ubuntu|debian|centos|red ?hat|rhel)/i,
  macOS: /\b(?:mac(?: ?os|book)?|os ?x|apple)\b/i,
  Windows: /\bWindows\b|\b[Ww]in ?1[01]\b/,
};

const systemsNamed = cached(
  (docs: Docs) => Object.keys(SYSTEM_NAMES).filter((each) => docs.find(SYSTEM_NAMES[each]!, { most: 1 }).length > 0),
  new WeakMap(),
);

/** Reviewers mostly have Linux at hand, and can be expected to bring a system that the docs name. */
export function forOneSystem(
  system: string,
  docs: Docs,
): Pick<Obstacle, "kind" | "certain" | "mayPass" | "minor"> {
  const named = systemsNamed(docs);
  const isNamed = named.includes(system);
  return {
    kind: "one-system-export",
    certain: true,
    mayPass: isNamed || system === "Linux",
    minor: isNamed && named.length === 1,
  };
}

/** A name that nothing imports, one slip away from an import that the list lacks. */
function misspelling(
  wanted: Wanted,
  unlisted: readonly string[],
  { dependencies: { needs } }: PipContext,
): Obstacle | undefined {
  const { name } = wanted;
  const letters = (text: string): string => [...text].sort().join("");
  const meant = unlisted.find((other) =>
    other.length >= 5 && Math.abs(other.length - name.length) <= 1 &&
    distance(name, other) <= (letters(name) === letters(other) ? 2 : 1)
  );
  if (!meant || BRINGS.has(name) || /\d/.test(name + meant)) return undefined;
  if (needs.some(({ names }) => names.map(normalName).includes(name))) return undefined;
  return {
    kind: "misspelt-name",
    subject: name,
    place: wanted,
    message: `asks for ${name}, which nothing imports, while the code imports ${meant}`,
    fix: `If ${meant} is meant, correct the name.`,
    certain: false,
  };
}
